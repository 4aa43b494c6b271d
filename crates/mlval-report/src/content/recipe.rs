use serde::Serialize;

/// How the models of `validate` or `tune` were fitted. The baseline gets no steps, calibration or
/// threshold.
///
/// ```
/// let report = mlval_run::Run::new("demo:iris").model("knn").step("select k=2").validate()?;
/// assert_eq!(report.recipe.features.len(), 4);
/// assert_eq!(report.recipe.steps, ["select k=2"]);
/// # Ok::<(), mlval_run::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Recipe {
    /// The columns that the models saw.
    pub features: Vec<String>,
    /// How the rows were split, in words.
    pub split: String,
    /// The steps that the user asked for, in order and as written.
    pub steps: Vec<String>,
    /// `sigmoid` or `isotonic`, if scores were calibrated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub calibration: Option<String>,
    /// The metric that the decision threshold was tuned for, if it was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub threshold_tuned_for: Option<String>,
}
