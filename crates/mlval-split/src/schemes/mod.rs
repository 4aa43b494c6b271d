//! The splitters, one to a file.

mod auto;
mod backtest;
mod bootstrap;
mod from_column;
mod from_fn;
mod holdout;
mod k_fold;
mod latest;
mod leave_one_out;
mod subsample;

pub use auto::Auto;
pub use backtest::Backtest;
pub use bootstrap::{Bootstrap, BootstrapEstimate};
pub use from_column::FromColumn;
pub use from_fn::FromFn;
pub use holdout::Holdout;
pub use k_fold::KFold;
pub use leave_one_out::LeaveOneOut;
pub use subsample::Subsample;

/// `word` where it applies, for building a description.
fn word_if(applies: bool, word: &str) -> &str {
    if applies { word } else { "" }
}

fn percent(share: f64) -> f64 {
    (share * 1e8).round() / 1e6
}
