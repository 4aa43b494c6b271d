use serde::Serialize;

/// A permutation test of each model that has a score, apart from the baseline.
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
