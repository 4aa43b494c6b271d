use serde::Serialize;

use crate::{Named, Overview, Recipe, Score};

/// The result of `mlval tune`.
///
/// ```
/// let report = mlval_run::Run::new("demo:iris").model("knn k=1..9").tune()?;
/// assert!(report.honest.estimate > report.baseline.estimate);
/// # Ok::<(), mlval_run::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct TuneReport {
    /// What was read.
    #[serde(flatten)]
    pub overview: Overview,
    /// How the models were fitted.
    #[serde(flatten)]
    pub recipe: Recipe,
    /// More views of one model, if any were asked for.
    #[serde(flatten)]
    pub views: Option<crate::Views>,
    /// The metric that was tuned for.
    pub metric: String,
    /// Every candidate, in the order tried.
    pub candidates: Vec<CandidateScore>,
    /// The winner. Its estimate is too good, because it was picked for it.
    pub best: CandidateScore,
    /// The winner's tuned threshold, when it is fitted on all rows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub threshold: Option<f64>,
    /// What to expect of the winner on new data.
    pub honest: Score,
    /// How the honest score was found, in words.
    pub honest_method: String,
    /// What a model that ignores the features scores.
    pub baseline: Score,
    /// The winner on the final test set, after a fit on all rows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub test: Option<Score>,
}

/// One candidate of a search.
///
/// ```
/// let report = mlval_run::Run::new("demo:iris").model("knn k=1..9").tune()?;
/// assert_eq!(report.candidates[2].name(), "knn k=3");
/// # Ok::<(), mlval_run::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct CandidateScore {
    /// The kind of model.
    pub model: String,
    /// Its settings.
    pub params: Named<serde_json::Value>,
    /// `None` if a fit failed or the score is undefined.
    pub estimate: Option<f64>,
    /// Its place by estimate, from 1.
    pub rank: Option<usize>,
    /// Why there is no estimate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

impl CandidateScore {
    /// The candidate as `--model` takes it, such as `knn k=5`.
    pub fn name(&self) -> String {
        let setting = |(name, value): (&str, &serde_json::Value)| match value.as_str() {
            Some(text) => format!(" {name}={text}"),
            None => format!(" {name}={value}"),
        };
        self.model.clone() + &self.params.iter().map(setting).collect::<String>()
    }
}
