use serde::Serialize;

/// A permutation test of each model that has a score, apart from the baseline.
///
/// ```
/// let mut run = mlval_run::Run::new("demo:iris").model("knn");
/// run.permutations = Some(19);
/// assert_eq!(run.validate()?.permutations.unwrap().count, 19);
/// # Ok::<(), mlval_run::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Permutations {
    /// How often the target was shuffled.
    pub count: usize,
    /// The metric's name.
    pub metric: String,
    /// In the order given.
    pub models: Vec<ChanceTest>,
}

/// One model against chance.
///
/// ```
/// let mut run = mlval_run::Run::new("demo:iris").model("knn");
/// run.permutations = Some(19);
/// let knn = &run.validate()?.permutations.unwrap().models[0];
/// assert_eq!((knn.as_good, knn.p), (0, 0.05));
/// # Ok::<(), mlval_run::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct ChanceTest {
    /// The model's name.
    pub model: String,
    /// Its score on the real target.
    pub estimate: f64,
    /// Its mean score on shuffled targets.
    pub chance: Option<f64>,
    /// The shuffles that scored at least as well, or had no score.
    pub as_good: usize,
    /// For this model alone: (1 + `as_good`)/(1 + shuffles).
    pub p: f64,
    /// With Holm's correction for the number of models.
    pub p_holm: f64,
    /// Whether it is better than chance, by `p_holm`.
    pub better: bool,
}
