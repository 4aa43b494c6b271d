//! Results as one self-contained page.

mod command;
mod page;
mod score;
mod tune;
mod validate;
mod views;

use std::ffi::OsStr;

use crate::{Plot, Report};

/// A result that can be drawn.
///
/// ```
/// use mlval_report::{Illustrated, ValidateReport};
///
/// let page = ValidateReport::default().to_html(&["mlval", "validate", "my data.csv"]);
/// assert!(page.contains("mlval validate &#39;my data.csv&#39;"));
/// ```
pub trait Illustrated: Report {
    /// Every plot of the page, in its order.
    fn plots(&self) -> Vec<Plot>;

    /// One HTML file that has no script and loads nothing. `command` holds the words of the
    /// command that reproduces the result, if there is one.
    fn to_html(&self, command: &[impl AsRef<OsStr>]) -> String;
}

macro_rules! illustrate {
    ($($report:ty),*) => {$(
        impl Illustrated for $report {
            fn plots(&self) -> Vec<Plot> {
                self.page().into_plots()
            }

            fn to_html(&self, command: &[impl AsRef<OsStr>]) -> String {
                self.page().into_html(&command::quoted(command), &self.to_string())
            }
        }
    )*};
}
illustrate!(crate::ValidateReport, crate::TuneReport, crate::ScoreReport);
