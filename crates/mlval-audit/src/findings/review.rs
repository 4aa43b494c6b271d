use std::sync::Arc;

use mlval_core::{Estimate, Evaluation, Learner, default_metric};
use mlval_data::Dataset;
use mlval_metrics::Metric;
use mlval_search::{Candidate, Tuning};

use super::{Case, Finding, KINDS};
use crate::{Error, Result};

/// Looks over a finished run as a colleague would. It changes no result, and a seed fixes its own.
///
/// ```
/// use mlval_audit::Review;
/// use mlval_core::CrossValidation;
/// use mlval_data::generate::Classification;
///
/// let noisy = Classification::new(300, 5).flip(0.4).generate(0)?;
/// let evaluations = CrossValidation::default().run_all([mlval_models::Tree::new()], &noisy)?;
/// let findings = Review::new(&noisy, &evaluations).findings()?;
/// assert!(findings.iter().any(|finding| finding.kind == "overfit"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Review<'a> {
    pub(super) data: &'a Dataset,
    pub(super) evaluations: &'a [Evaluation],
    pub(super) metric: Arc<dyn Metric>,
    pub(super) learners: Vec<Arc<dyn Learner>>,
    pub(super) is_line_up: bool,
    pub(super) left_out: &'a [String],
    pub(super) test: Option<&'a Dataset>,
    pub(super) tuning: Option<&'a Tuning>,
    pub(super) honest: Option<&'a Estimate>,

    pub(super) grids: Vec<(usize, Vec<Candidate>)>,
    pub(super) seed: u64,
}

impl<'a> Review<'a> {
    /// Reviews `evaluations`, which ran on `data` with the same splits. One that is named
    /// `baseline` is the yardstick; without it, a baseline is run.
    pub fn new(data: &'a Dataset, evaluations: &'a [Evaluation]) -> Self {
        Self {
            data,
            evaluations,
            metric: default_metric(data.task()),
            learners: Vec::new(),
            is_line_up: false,
            left_out: &[],
            test: None,
            tuning: None,
            honest: None,
            grids: Vec::new(),
            seed: 0,
        }
    }

    /// Reviews the winner of a search. It was picked for its score, so it beats the baseline only
    /// if the interval of its `honest` estimate does too.
    pub fn of_tuning(data: &'a Dataset, tuning: &'a Tuning, honest: Option<&'a Estimate>) -> Self {
        Self {
            learners: vec![tuning.winner().learner.clone()],
            tuning: Some(tuning),
            honest,
            ..Self::new(data, &tuning.evaluations[tuning.best..=tuning.best])
        }
    }

    /// Sets the metric that the run is judged by, in place of accuracy or RMSE.
    pub fn metric(mut self, metric: impl Metric + 'static) -> Self {
        self.metric = Arc::new(metric);
        self
    }

    /// Gives the learner of each evaluation, in order, so that the best can be tried on a grouped
    /// split. Without them, a small forest stands in.
    pub fn learners(mut self, learners: &[Arc<dyn Learner>]) -> Self {
        self.learners = learners.to_vec();
        self
    }

    /// Says that the models are a default line-up and nobody's choice. A poor one is then no
    /// finding while another does well.
    pub fn line_up(mut self, is_line_up: bool) -> Self {
        self.is_line_up = is_line_up;
        self
    }

    /// Names the ids that loading left out: [`Loaded::id_columns`](mlval_data::Loaded::id_columns).
    pub fn left_out(mut self, id_columns: &'a [String]) -> Self {
        self.left_out = id_columns;
        self
    }

    /// Gives a final test set, with the same columns, to compare with the data.
    pub fn test(mut self, test: &'a Dataset) -> Self {
        self.test = Some(test);
        self
    }

    /// Gives the candidates among which the evaluation at `place` chose inside each fold.
    pub fn grid(mut self, place: usize, candidates: Vec<Candidate>) -> Self {
        self.grids.push((place, candidates));
        self
    }

    /// Sets the seed of samples and extra fits.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// At most one finding of each kind. It is an error if the parts do not belong together.
    pub fn findings(&self) -> Result<Vec<Finding>> {
        let rows = self.data.rows();
        if let Some(other) = self.evaluations.iter().find(|e| e.splits().rows() != rows) {
            return Err(Error::Invalid(format!(
                "`evaluations` ran on {} rows, but `data` has {rows}; give the data that they ran on",
                other.splits().rows()
            )));
        }
        let width = self.data.columns().len();
        if let Some(test) = self.test.filter(|test| test.columns().len() != width) {
            return Err(Error::Invalid(format!(
                "`test` has {} features, but `data` has {width}; read it with `Table::dataset_like`",
                test.columns().len()
            )));
        }
        let case = Case::new(self);
        let findings = KINDS
            .iter()
            .filter_map(|(kind, check)| Some(check(&case)?.of_kind(kind)));
        Ok(findings.collect())
    }
}
