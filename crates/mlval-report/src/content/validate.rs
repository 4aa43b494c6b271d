use serde::Serialize;

use crate::{Comparison, Named, Overview, Permutations, Recipe, Score};

/// The result of `mlval validate`.
///
/// ```
/// let report = mlval_run::Run::new("demo:iris").model("knn").validate()?;
/// assert_eq!(report.best.as_deref(), Some("knn"));
/// # Ok::<(), mlval_run::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct ValidateReport {
    /// What was read.
    #[serde(flatten)]
    pub overview: Overview,
    /// How the models were fitted.
    #[serde(flatten)]
    pub recipe: Recipe,
    /// More views of one model, if any were asked for.
    #[serde(flatten)]
    pub views: Option<crate::Views>,
    /// In the order given, with the baseline last.
    pub models: Vec<ModelScores>,
    /// The model with the best estimate of the first metric.
    pub best: Option<String>,
    /// Each pair of models, on the first metric.
    pub comparisons: Vec<Comparison>,
    /// Each model against chance, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub permutations: Option<Permutations>,
}

/// One model's results.
///
/// ```
/// let report = mlval_run::Run::new("demo:iris").model("knn k=500").validate()?;
/// assert!(report.models[0].failure.is_some());
/// # Ok::<(), mlval_run::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct ModelScores {
    /// As the user wrote it.
    pub name: String,
    /// By metric.
    pub scores: Named<ModelScore>,
    /// For a tuned model, the candidate that each fold chose.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub chosen: Vec<String>,
    /// Each fold's tuned threshold. One that calls no row positive is infinite, and null in JSON.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub thresholds: Vec<f64>,
    /// What its fits warned of, each with the number of folds.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    /// The first fit that failed, with its fold.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure: Option<String>,
}

/// One model's result on one metric.
///
/// ```
/// let report = mlval_run::Run::new("demo:iris").model("knn").validate()?;
/// assert_eq!(report.models[0].scores.get("accuracy").unwrap().folds.len(), 10);
/// # Ok::<(), mlval_run::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct ModelScore {
    /// On held-out rows.
    #[serde(flatten)]
    pub score: Score,
    /// On training rows.
    pub train: Option<f64>,
    /// Each fold's score, where it is defined.
    pub folds: Vec<Option<f64>>,
    /// Whether the estimate scores all held-out predictions together, and is no mean of folds.
    pub pooled: bool,
    /// On the final test set, after a fit on all rows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub test: Option<Score>,
}
