//! Results as SVG. `canvas` wraps the plotting crate; `chart`, `intervals` and `grid` are the
//! three kinds of plot, and the other files say which of them shows what.

mod canvas;
mod chart;
mod curves;
mod folds;
mod grid;
mod intervals;
mod predictions;
mod scale;
mod scores;

pub(crate) use scores::{score_plot, subgroup_plots};

/// One plot, as a complete SVG document that refers to nothing outside itself.
///
/// ```
/// let pictures = mlval_report::Pictures { rows: 2, pairs: vec![(1.0, 1.5), (2.0, 1.8)], ..Default::default() };
/// let plots = pictures.prediction_plots();
/// assert_eq!(plots[1].name, "residuals");
/// assert!(plots[1].svg.starts_with("<svg"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plot {
    /// Its kind, such as `roc` or `learning-curve`. A result may have several of one kind.
    pub name: &'static str,
    /// A heading, as plain text.
    pub title: String,
    /// How to read it, as plain text.
    pub caption: String,
    /// The picture.
    pub svg: String,
}

impl Plot {
    fn new(
        name: &'static str,
        title: impl Into<String>,
        caption: impl Into<String>,
        svg: String,
    ) -> Self {
        Self {
            name,
            title: title.into(),
            caption: caption.into(),
            svg,
        }
    }
}
