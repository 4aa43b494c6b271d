//! What every result can do.

use std::fmt;

use serde::Serialize;

use crate::terminal::{Screen, Text, steers};
use crate::{Listing, ScoreReport, SplitReport, TuneReport, ValidateReport};

/// The version of the JSON layout. Keys may be added without changing it.
const FORMAT: u32 = 1;

/// The result of a command. Printing it gives plain text for a terminal.
///
/// ```
/// use mlval_report::{Report, TuneReport};
///
/// let report = TuneReport::default();
/// assert!(report.to_json().contains(r#""format": 1"#));
/// assert!(report.to_coloured().contains('\u{1b}') && !report.to_string().contains('\u{1b}'));
/// ```
pub trait Report: fmt::Display + Serialize + Text {
    /// The result as one JSON object.
    fn to_json(&self) -> String {
        #[derive(Serialize)]
        struct Versioned<'a, T: ?Sized> {
            format: u32,
            #[serde(flatten)]
            content: &'a T,
        }
        let versioned = Versioned {
            format: FORMAT,
            content: self,
        };
        let json = serde_json::to_string_pretty(&versioned);
        harmless(json.expect("reports have only text as keys"))
    }

    /// The same text as printing gives, with ANSI styles on headers, findings and verdicts.
    fn to_coloured(&self) -> String {
        let mut text = String::new();
        (self.write(&mut Screen::coloured(&mut text))).expect("a string takes any text");
        text
    }
}

/// JSON escapes only the first 32 control characters, and a terminal obeys others too.
fn harmless(json: String) -> String {
    let is_left = |character| character != '\n' && steers(character);
    if !json.contains(is_left) {
        return json;
    }
    let escape = |character| match is_left(character) {
        true => format!("\\u{:04x}", u32::from(character)),
        false => character.to_string(),
    };
    json.chars().map(escape).collect()
}

macro_rules! reports {
    ($($report:ty),*) => {$(
        impl Report for $report {}

        impl fmt::Display for $report {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.write(&mut Screen::plain(f))
            }
        }
    )*};
}
reports!(
    ValidateReport,
    TuneReport,
    ScoreReport,
    SplitReport,
    Listing
);
