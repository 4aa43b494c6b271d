//! The splitters, one to a file.

mod auto;
mod backtest;
mod from_column;
mod from_fn;
mod holdout;
mod k_fold;
mod leave_one_out;

pub use auto::Auto;
pub use backtest::Backtest;
pub use from_column::FromColumn;
pub use from_fn::FromFn;
pub use holdout::Holdout;
pub use k_fold::KFold;
pub use leave_one_out::LeaveOneOut;

/// `word` where it applies, for building a description.
fn word_if(applies: bool, word: &str) -> &str {
    if applies { word } else { "" }
}
