use crate::Confusion;

/// The data of the plots that have no form as text or JSON, already thinned to what can be drawn.
///
/// ```
/// let mut run = mlval_run::Run::new("demo:diabetes").model("linear");
/// run.views.pictures = true;
/// let views = run.validate()?.views.unwrap();
/// assert_eq!(views.pictures.pairs.len(), 442);
/// # Ok::<(), mlval_run::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pictures {
    /// How many rows the predictions below come from.
    pub rows: usize,
    /// Of at most a dozen classes.
    pub confusion: Option<Confusion>,
    /// Whether its last row and column stand for all classes that are not listed.
    pub merged: bool,
    /// Of at most six classes.
    pub curves: Vec<ClassCurves>,
    /// True and predicted numbers.
    pub pairs: Vec<(f64, f64)>,
    /// A search over two settings or more.
    pub heat_map: Option<HeatMap>,
    /// How the rows were split.
    pub folds: Option<FoldMap>,
}

/// One class against the rest.
///
/// ```
/// let mut run = mlval_run::Run::new("demo:iris").model("knn");
/// run.views.pictures = true;
/// let views = run.validate()?.views.unwrap();
/// assert_eq!(views.pictures.curves[0].roc.last(), Some(&(1.0, 1.0)));
/// # Ok::<(), mlval_run::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ClassCurves {
    /// Its label.
    pub class: String,
    /// Its share of the rows.
    pub share: f64,
    /// False and true positive rates.
    pub roc: Vec<(f64, f64)>,
    /// Recall and precision.
    pub precision_recall: Vec<(f64, f64)>,
    /// Mean probability and observed share; empty for scores that are not probabilities.
    pub calibration: Vec<(f64, f64)>,
}

/// The best score at each pair of values of two settings.
///
/// ```
/// let mut run = mlval_run::Run::new("demo:iris").model("tree depth=1..3 min-leaf=1,5");
/// run.views.pictures = true;
/// let views = run.tune()?.views.unwrap();
/// let map = views.pictures.heat_map.unwrap();
/// assert_eq!((&*map.rows.0, map.cells.len()), ("depth", 3));
/// # Ok::<(), mlval_run::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct HeatMap {
    /// What is scored.
    pub metric: String,
    /// Which end of the scale is good.
    pub higher_is_better: bool,
    /// The setting of the rows, and each row's lowest and highest value.
    pub rows: (String, Vec<[serde_json::Value; 2]>),
    /// The same for the columns.
    pub columns: (String, Vec<[serde_json::Value; 2]>),
    /// Row by row; `None` where no candidate has a score.
    pub cells: Vec<Vec<Option<f64>>>,
    /// The winner's row and column.
    pub best: (usize, usize),
}

/// The roles of some rows in the first splits.
///
/// ```
/// let mut run = mlval_run::Run::new("demo:iris").model("knn");
/// run.views.pictures = true;
/// let views = run.validate()?.views.unwrap();
/// assert_eq!(views.pictures.folds.unwrap().splits, 10);
/// # Ok::<(), mlval_run::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FoldMap {
    /// For each split that is shown, each shown row's role; `None` if it has none.
    pub roles: Vec<Vec<Option<RowRole>>>,
    /// How the rows are ordered, such as `by time`.
    pub order: String,
    /// How many splits there are in all.
    pub splits: usize,
    /// How many rows there are in all.
    pub rows: usize,
}

/// What a split does with a row.
///
/// ```
/// let mut run = mlval_run::Run::new("demo:iris").model("knn");
/// run.views.pictures = true;
/// let views = run.validate()?.views.unwrap();
/// let first_split = &views.pictures.folds.unwrap().roles[0];
/// assert!(first_split.contains(&Some(mlval_report::RowRole::Test)));
/// # Ok::<(), mlval_run::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowRole {
    /// Fits on it.
    Train,
    /// Chooses between candidates on it.
    Valid,
    /// Scores on it.
    Test,
}
