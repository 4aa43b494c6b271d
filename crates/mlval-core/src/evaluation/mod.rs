//! Stored out-of-fold predictions, and all that follows from them without another fit.

mod bootstrap;
mod comparison;
mod estimate;
mod instability;
mod scoring;
mod selection;
mod set;
mod training;

use std::fmt;
use std::sync::{Arc, OnceLock};

use mlval_data::{RowFacts, Task};
use mlval_metrics::{Metric, metric};
use mlval_split::Splits;

pub use comparison::Comparison;
pub use estimate::Estimate;
pub use set::Evaluations;

use crate::{Error, Note, Predictions, Result};

/// The metric to use when the user names none: accuracy for classes, RMSE for numbers.
///
/// ```
/// assert_eq!(mlval_core::default_metric(mlval_data::Task::Regression).info().name, "rmse");
/// ```
pub fn default_metric(task: Task) -> Arc<dyn Metric> {
    match task {
        Task::Regression => Arc::new(metric::Rmse),
        Task::Binary | Task::Multiclass => Arc::new(metric::Accuracy),
    }
}

/// One learner's predictions on every split. It prints as its estimate of the [`default_metric`].
///
/// ```
/// # use mlval_core::*;
/// # let learner = FnLearner::new("first", |_| Ok(|x: &Features| Ok(Predictions::from_labels(vec![0; x.rows()]))));
/// let evaluation = cross_validate(&learner, &mlval_data::demo::iris())?;
/// let accuracy = evaluation.estimate(&mlval_metrics::metric::Accuracy)?;
/// assert!((accuracy.value - 1.0 / 3.0).abs() < 1e-12);
/// assert_eq!(evaluation.predictions()?.rows(), evaluation.tested_rows().len());
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Evaluation {
    name: String,
    setting: Arc<Setting>,
    folds: Vec<Result<Fold>>,
    /// What a fit on all rows predicts for them, where the estimate needs it.
    apparent: Option<Result<Predictions>>,
}

/// What one fit left behind.
///
/// ```
/// # use mlval_core::*;
/// # let learner = FnLearner::new("first", |_| Ok(|x: &Features| Ok(Predictions::from_labels(vec![0; x.rows()]))));
/// let evaluation = cross_validate(&learner, &mlval_data::demo::iris())?;
/// let Fold { predictions, notes, .. } = evaluation.folds()[0].clone()?;
/// assert_eq!((predictions.rows(), notes.len()), (15, 0));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Fold {
    /// For the split's test rows, in their order.
    pub predictions: Predictions,
    /// What the fit reported.
    pub notes: Vec<Note>,
    /// For a sample of the training rows.
    pub(crate) training: Option<Predictions>,
    /// The number of columns that the learner saw, after any steps.
    pub(crate) features: usize,
}

/// What the evaluations of one run have in common.
pub(crate) struct Setting {
    facts: Arc<RowFacts>,
    splits: Splits,
    seed: u64,
    tested: Side,
    probed: Side,
}

/// The rows that were predicted in each fold: either its test rows or some of its training rows.
struct Side {
    /// Fold after fold.
    rows: Vec<usize>,
    by_fold: Vec<RowFacts>,
    pooled: OnceLock<RowFacts>,
}

impl Setting {
    pub fn new(facts: &Arc<RowFacts>, splits: Splits, probed: &[Vec<usize>], seed: u64) -> Self {
        let side = |folds: Vec<&[usize]>| Side {
            rows: folds.concat(),
            by_fold: folds.iter().map(|rows| facts.select(rows)).collect(),
            pooled: OnceLock::new(),
        };
        Self {
            facts: facts.clone(),
            tested: side((0..splits.len()).map(|i| splits.test(i)).collect()),
            probed: side(probed.iter().map(Vec::as_slice).collect()),
            splits,
            seed,
        }
    }

    fn pooled<'a>(&self, side: &'a Side) -> &'a RowFacts {
        side.pooled.get_or_init(|| self.facts.select(&side.rows))
    }
}

impl Evaluation {
    pub(crate) fn new(name: String, setting: Arc<Setting>, folds: Vec<Result<Fold>>) -> Self {
        Self {
            name,
            setting,
            folds,
            apparent: None,
        }
    }

    /// The learner's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The splits that were used.
    pub fn splits(&self) -> &Splits {
        &self.setting.splits
    }

    /// The result of each split.
    pub fn folds(&self) -> &[Result<Fold>] {
        &self.folds
    }

    /// The first fit that failed. A learner with a failed fit has no scores, since the folds that it
    /// managed may be the easy ones.
    pub fn failure(&self) -> Option<Error> {
        self.folds.iter().enumerate().find_map(|(index, fold)| {
            Some(Error::FailedFold {
                cause: Box::new(fold.as_ref().err()?.clone()),
                model: self.name.clone(),
                fold: index + 1,
                folds: self.folds.len(),
            })
        })
    }

    /// The out-of-fold predictions of all splits, end to end.
    pub fn predictions(&self) -> Result<Predictions> {
        Ok(self.tested()?.joined())
    }

    /// The row of the data set that each of the [`predictions`](Self::predictions) is for.
    pub fn tested_rows(&self) -> &[usize] {
        &self.setting.tested.rows
    }

    /// The truth, weight, group and time of each of the [`predictions`](Self::predictions).
    pub fn tested_facts(&self) -> &RowFacts {
        self.setting.pooled(&self.setting.tested)
    }
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.estimate(&default_metric(self.setting.facts.target.task())) {
            Ok(estimate) => write!(f, "{}: {estimate}", self.name),
            Err(failure @ Error::FailedFold { .. }) => write!(f, "{failure}"),
            Err(reason) => write!(f, "{}: {reason}", self.name),
        }
    }
}

impl fmt::Debug for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Evaluation")
            .field("name", &self.name)
            .field("splits", &self.splits().description())
            .finish_non_exhaustive()
    }
}
