/// Which further views of its best model a [`Run`](crate::Run) should give.
///
/// ```
/// use mlval_report::Illustrated;
///
/// let mut run = mlval_run::Run::new("demo:iris").model("knn k=5");
/// run.views = mlval_run::ViewChoice::all();
/// let plots = run.validate()?.plots();
/// assert!(plots.iter().any(|plot| plot.name == "learning-curve"));
/// # Ok::<(), mlval_run::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ViewChoice {
    /// Columns that divide the rows into subgroups. They stay features unless they are dropped.
    pub by: Vec<String>,
    /// Scores against the number of training rows.
    pub learning_curve: bool,
    /// Scores against each setting that was searched.
    pub validation_curves: bool,
    /// Permutation importance on held-out rows.
    pub importance: bool,
    /// What only plots show: the predictions, the heat map and the folds.
    pub pictures: bool,
}

impl ViewChoice {
    /// All that a page shows, but for subgroups, which need a column.
    pub fn all() -> Self {
        Self {
            by: Vec::new(),
            learning_curve: true,
            validation_curves: true,
            importance: true,
            pictures: true,
        }
    }
}
