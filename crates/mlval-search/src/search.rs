use std::sync::Arc;

use mlval_core::{CrossValidation, Evaluations, Learner, Result, Training, default_metric};
use mlval_data::Dataset;
use mlval_metrics::Metric;

use crate::{Candidate, Space};

/// A way to pick the best candidate of a [`Space`].
///
/// ```
/// use mlval_core::CrossValidation;
/// use mlval_search::Search;
///
/// let search = Search::grid([1, 5, 130].map(mlval_models::Knn::new)).metric(mlval_metrics::metric::F1);
/// let tuning = search.run(&CrossValidation::default(), &mlval_data::demo::iris())?;
/// assert_ne!(tuning.winner().learner.name(), "knn k=130");
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Search {
    /// Built once, since a nested search runs in every fold.
    candidates: Result<Arc<[Candidate]>>,
    metric: Option<Arc<dyn Metric>>,
}

/// What a [`Search`] found.
#[non_exhaustive]
pub struct Tuning {
    /// All that were tried.
    pub candidates: Arc<[Candidate]>,
    /// Each candidate's out-of-fold predictions.
    pub evaluations: Evaluations,
    /// Each candidate's score. The winner's is too good, since it was picked for it.
    pub scores: Vec<Result<f64>>,
    /// The winner's place. A failed fit or an undefined score never wins.
    pub best: usize,
}

impl Search {
    /// Tries every candidate of the space's [grid](Space::grid).
    pub fn grid(space: impl Into<Space>) -> Self {
        Self {
            candidates: space.into().grid().map(Arc::from),
            metric: None,
        }
    }

    /// Sets the metric to tune for, instead of accuracy or RMSE.
    #[must_use]
    pub fn metric(mut self, metric: impl Metric + 'static) -> Self {
        self.metric = Some(Arc::new(metric));
        self
    }

    /// Scores the candidates on the splits of `validation`. It is an error if none has a score.
    pub fn run(&self, validation: &CrossValidation, data: &Dataset) -> Result<Tuning> {
        self.run_on(validation, &data.into())
    }

    pub(crate) fn candidates(&self) -> Result<Arc<[Candidate]>> {
        self.candidates.clone()
    }

    pub(crate) fn run_on(&self, validation: &CrossValidation, rows: &Training) -> Result<Tuning> {
        let candidates = self.candidates()?;
        let metric = (self.metric.clone()).unwrap_or_else(|| default_metric(rows.target().task()));
        let learners: Vec<&dyn Learner> = candidates.iter().map(|c| c.learner.as_ref()).collect();
        let validation = validation.clone().training_scores(false);
        let evaluations = validation.run_on(&learners, rows)?;
        let scores = evaluations.scores(&metric);
        Ok(Tuning {
            best: Evaluations::best_of(&scores, &metric)?,
            candidates,
            evaluations,
            scores,
        })
    }
}

impl Tuning {
    /// The best candidate.
    pub fn winner(&self) -> &Candidate {
        &self.candidates[self.best]
    }
}
