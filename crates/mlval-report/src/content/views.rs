use serde::Serialize;

use crate::{Pictures, Score, SubgroupScores};

/// More views of one model of a run. Each is absent unless it was asked for.
///
/// ```
/// let mut run = mlval_run::Run::new("demo:iris").model("knn");
/// run.views.importance = true;
/// let views = run.validate()?.views.unwrap();
/// assert!(views.model == "knn" && views.importance.is_some() && views.learning_curve.is_none());
/// # Ok::<(), mlval_run::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Views {
    /// The best model other than the baseline, or the winner of a search.
    #[serde(rename = "viewed_model")]
    pub model: String,
    /// The subgroups of each column in turn, worst first on the first metric.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<SubgroupScores>,
    /// Will more data help?
    #[serde(skip_serializing_if = "Option::is_none")]
    pub learning_curve: Option<LearningCurve>,
    /// One for each setting that was searched.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub validation_curves: Vec<ValidationCurve>,
    /// Which columns does the model rely on?
    #[serde(skip_serializing_if = "Option::is_none")]
    pub importance: Option<Importance>,
    /// Why a view is missing, or rests on part of the data.
    #[serde(rename = "view_notes", skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// What only plots show.
    #[serde(skip)]
    pub pictures: Pictures,
}

/// The scores at one point of a curve.
///
/// ```
/// let mut run = mlval_run::Run::new("demo:iris").model("knn");
/// run.views.learning_curve = true;
/// let views = run.validate()?.views.unwrap();
/// assert_eq!(views.learning_curve.unwrap().points.last().unwrap().at, 135);
/// # Ok::<(), mlval_run::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct CurvePoint<T> {
    /// The number of training rows, or the value of a setting.
    pub at: T,
    /// On held-out rows.
    #[serde(flatten)]
    pub score: Score,
    /// On training rows.
    pub train: Option<f64>,
}

/// Scores against the number of training rows.
///
/// ```
/// let mut run = mlval_run::Run::new("demo:iris").model("knn");
/// run.views.learning_curve = true;
/// let views = run.validate()?.views.unwrap();
/// let points = views.learning_curve.unwrap().points;
/// assert!(points[0].score.estimate < points[points.len() - 1].score.estimate);
/// # Ok::<(), mlval_run::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct LearningCurve {
    /// What is scored.
    pub metric: String,
    /// From few rows to all.
    pub points: Vec<CurvePoint<usize>>,
    /// The last score minus the one before it, with a paired interval.
    pub last_gain: Score,
    /// Whether that is an improvement beyond chance.
    pub still_improving: bool,
}

/// Scores against one setting.
///
/// ```
/// let mut run = mlval_run::Run::new("demo:iris").model("knn k=1..9");
/// run.views.validation_curves = true;
/// let views = run.tune()?.views.unwrap();
/// let curve = &views.validation_curves[0];
/// assert_eq!((&*curve.setting, curve.points.len()), ("k", 9));
/// # Ok::<(), mlval_run::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct ValidationCurve {
    /// What is scored.
    pub metric: String,
    /// The setting's name.
    pub setting: String,
    /// The winner's value of it.
    pub best: serde_json::Value,
    /// Whether all other settings are the winner's. After a random search they are not.
    pub others_fixed: bool,
    /// Numbers in ascending order, then words.
    pub points: Vec<CurvePoint<serde_json::Value>>,
}

/// Permutation importance on held-out rows.
///
/// ```
/// let mut run = mlval_run::Run::new("demo:iris").model("tree");
/// run.views.importance = true;
/// let views = run.validate()?.views.unwrap();
/// assert!(views.importance.unwrap().columns[0].column.starts_with("petal"));
/// # Ok::<(), mlval_run::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Importance {
    /// What is scored.
    pub metric: String,
    /// How many held-out predictions each score rests on.
    pub rows: usize,
    /// How often each column was shuffled.
    pub shuffles: usize,
    /// The largest loss first.
    pub columns: Vec<ColumnImportance>,
}

/// How much worse the score gets when one column is shuffled.
///
/// ```
/// let mut run = mlval_run::Run::new("demo:iris").model("knn");
/// run.views.importance = true;
/// let views = run.validate()?.views.unwrap();
/// let first = &views.importance.unwrap().columns[0];
/// assert!(first.least <= first.loss && first.loss <= first.most);
/// # Ok::<(), mlval_run::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct ColumnImportance {
    /// Its name in the data.
    pub column: String,
    /// The mean over the shuffles.
    pub loss: f64,
    /// The least of them.
    pub least: f64,
    /// The greatest of them.
    pub most: f64,
}
