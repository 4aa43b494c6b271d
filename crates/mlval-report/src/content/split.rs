use serde::Serialize;

use crate::Overview;

/// The result of `mlval split`.
///
/// ```
/// # let folder = tempfile::tempdir().unwrap();
/// # let out = folder.path().join("folds.csv");
/// let report = mlval_run::Run::new("demo:iris").write_splits(out)?;
/// assert_eq!(report.columns, ["fold"]);
/// # Ok::<(), mlval_run::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct SplitReport {
    /// What was read. Without a target, the task is `none`.
    #[serde(flatten)]
    pub overview: Overview,
    /// How the rows were split, in words.
    pub split: String,
    /// The number of splits, over all repeats.
    pub splits: usize,
    /// The file that was written.
    pub out: String,
    /// Its columns that are not the input's.
    pub columns: Vec<String>,
}
