//! What is wrong with a result, in words: one file for each kind, and one line in [`KINDS`].

mod kinds;
mod review;
mod support;

use std::fmt;

use kinds::*;
pub use review::Review;
use support::case::Case;

type Check = fn(&Case<'_>) -> Option<Evidence>;

/// Faults of the data come first, since they explain faults of the models.
const KINDS: [(&str, Check); 12] = [
    ("target-leak", target_leak::check),
    ("id-column", id_column::check),
    ("possible-groups", possible_groups::check),
    ("time-order", time_order::check),
    ("duplicate-rows", duplicate_rows::check),
    ("shift", shift::check),
    (imbalance::KIND, imbalance::check),
    ("test-better-than-train", test_better_than_train::check),
    (
        no_better_than_baseline::KIND,
        no_better_than_baseline::check,
    ),
    ("overfit", overfit::check),
    ("underfit", underfit::check),
    ("grid-edge", grid_edge::check),
];

/// Something to know before trusting a result. A [`Review`] finds them.
///
/// ```
/// use mlval_metrics::Sample;
///
/// let truth: Vec<u32> = (0..100).map(|row| u32::from(row < 3)).collect();
/// let names = ["well".to_owned(), "ill".to_owned()];
/// let sample = Sample::classes(2, &truth, &[0; 100]);
/// let finding = mlval_audit::Finding::imbalance("the test", &sample, &names).unwrap();
/// assert!(finding.to_string().starts_with("imbalance: 97.0% of the rows are `well`"));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// A short, stable name, such as `target-leak`.
    pub kind: &'static str,
    /// The evidence, and what to do next.
    pub message: String,
    /// The columns concerned.
    pub columns: Vec<String>,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.kind, self.message)
    }
}

/// A finding that has yet to be given its kind.
struct Evidence {
    message: String,
    columns: Vec<String>,
}

impl From<String> for Evidence {
    fn from(message: String) -> Self {
        let columns = Vec::new();
        Self { message, columns }
    }
}

impl Evidence {
    fn of_kind(self, kind: &'static str) -> Finding {
        Finding {
            kind,
            message: self.message,
            columns: self.columns,
        }
    }
}
