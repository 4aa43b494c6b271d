use serde::Serialize;

/// What every result says about its input.
///
/// ```
/// let report = mlval_run::Run::new("demo:iris").model("knn").validate()?;
/// assert_eq!((report.overview.rows, &*report.overview.task), (150, "multiclass"));
/// # Ok::<(), mlval_run::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Overview {
    /// The file or demo that was read.
    pub data: String,
    /// `binary`, `multiclass` or `regression`.
    pub task: String,
    /// The rows that were used.
    pub rows: usize,
    /// The rows that were left out because they have no target.
    pub rows_without_target: usize,
    /// The column that is predicted.
    pub target: String,
    /// The classes, in the order of any table of them; none for regression.
    pub classes: Vec<String>,
    /// The positive class of a binary task.
    pub positive: Option<String>,
    /// The seed that fixes the result.
    pub seed: u64,
    /// What was changed or assumed on the way, such as labels that were merged.
    pub notes: Vec<String>,
    /// What is wrong with the result.
    pub findings: Vec<Finding>,
    /// How long the run took: the only field that may differ between two runs.
    pub seconds: f64,
}

/// Something that the user should know before trusting a result.
///
/// ```
/// let audit = mlval_run::Scoring::new("demo:hospital", "truth").positive("cancer").score("score");
/// let report = audit.run()?;
/// assert!(report.overview.findings.iter().any(|finding| finding.kind == "imbalance"));
/// # Ok::<(), mlval_run::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Finding {
    /// A short, stable name, such as `failed-fit`.
    pub kind: String,
    /// The evidence, and what to do next.
    pub message: String,
    /// The columns concerned.
    pub columns: Vec<String>,
}
