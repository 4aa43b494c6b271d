//! The splitters, one to a file.

mod auto;
mod from_column;
mod from_fn;
mod latest;

pub use auto::Auto;
pub use from_column::FromColumn;
pub use from_fn::FromFn;

use mlval_registry::{Setting, register};

use crate::SplitterEntry;

register! {
    pub static SPLITTERS: [SplitterEntry] = [
        k_fold::KFold,
        holdout::Holdout,
        leave_one_out::LeaveOneOut,
        subsample::Subsample,
        bootstrap::{Bootstrap, BootstrapEstimate},
        backtest::Backtest,
    ];
}

const STRATIFY: Setting = Setting::new(
    "stratify",
    "spread the classes (true), or the quantiles of a numeric target (false)",
);

/// `word` where it applies, for building a description.
fn word_if(applies: bool, word: &str) -> &str {
    if applies { word } else { "" }
}

fn percent(share: f64) -> f64 {
    (share * 1e8).round() / 1e6
}
