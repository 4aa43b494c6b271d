use std::path::{Path, PathBuf};
use std::sync::Arc;

use mlval_data::{CsvFile, Roles};
use mlval_search::{Calibration, Choose};

use crate::catalogue::SplitSpec;
use crate::{Input, Result};

/// A description of a run that fits models. Finish it with [`validate`](Self::validate) or
/// [`tune`](Self::tune).
///
/// The fields mirror the command line's flags, and the methods are shorthand for the common ones.
///
/// ```
/// let mut run = mlval_run::Run::new("demo:penguins").target("sex").model("tree depth=3").metric("f1");
/// run.roles.drop.push("year".to_owned());
/// assert_eq!(run.validate()?.overview.rows, 333);
/// # Ok::<(), mlval_run::Error>(())
/// ```
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Run {
    /// The rows.
    pub input: Input,
    /// The columns that are not features.
    pub roles: Roles,
    /// Models, such as `knn k=1..20`. With none, a default set runs.
    pub models: Vec<String>,
    /// Steps before every model but the baseline, such as `smote k=3`, in order.
    pub steps: Vec<String>,
    /// The curve that turns each model's scores into probabilities, if any.
    pub calibrate: Option<Calibration>,
    /// Whether to tune each model's decision threshold for the first metric.
    pub tune_threshold: bool,
    /// The split, such as `kfold k=5`. With none, ten folds that follow classes, groups and times.
    pub split: Option<String>,
    /// The split inside each fold, for searches, calibration and thresholds. With none, five folds.
    pub inner: Option<String>,
    /// How to search, such as `tpe trials=50`. With none, a grid.
    pub search: Option<String>,
    /// How a search picks its winner.
    pub choose: Choose,
    /// Metrics, of which the first is tuned for. With none, accuracy or RMSE.
    pub metrics: Vec<String>,
    /// Further views of the best model. By default there are none.
    pub views: crate::ViewChoice,
    /// Shares that the rows are weighted to match, such as `sex female=0.5 male=0.5`.
    pub population: Option<String>,
    /// A number of rows, or `max`, to draw with those shares instead of weighting.
    pub sample: Option<String>,
    /// A final test set, scored once after a fit on all rows.
    pub test: Option<Input>,
    /// A CSV file to write the out-of-fold predictions to.
    pub predictions: Option<PathBuf>,
    /// For `validate`: tests each model against chance on this many shuffles of the target.
    pub permutations: Option<usize>,
    /// Fixes the result.
    pub seed: u64,
    /// A folder that keeps finished work, so that the same run goes on where it stopped.
    pub journal: Option<PathBuf>,
    /// Called with the units of work done and their total, for each stage of the run.
    pub progress: Option<Arc<dyn Fn(usize, usize) + Send + Sync>>,
}

impl Run {
    /// A run with all defaults.
    pub fn new(input: impl Into<Input>) -> Self {
        Self {
            input: input.into(),
            ..Self::default()
        }
    }

    /// Sets the column to predict: a name, a number from 1, or `last`.
    #[must_use]
    pub fn target(mut self, column: &str) -> Self {
        self.roles.target = Some(column.to_owned());
        self
    }

    /// Adds a model.
    #[must_use]
    pub fn model(mut self, model: &str) -> Self {
        self.models.push(model.to_owned());
        self
    }

    /// Adds a step.
    #[must_use]
    pub fn step(mut self, step: &str) -> Self {
        self.steps.push(step.to_owned());
        self
    }

    /// Sets the split.
    #[must_use]
    pub fn split(mut self, split: &str) -> Self {
        self.split = Some(split.to_owned());
        self
    }

    /// Adds a metric.
    #[must_use]
    pub fn metric(mut self, metric: &str) -> Self {
        self.metrics.push(metric.to_owned());
        self
    }

    /// A file to write, which is none of the run's inputs.
    pub(crate) fn output(&self, path: &Path) -> Result<CsvFile> {
        let inputs = [&self.input].into_iter().chain(&self.test);
        Ok(CsvFile::new(path, inputs.map(|input| &input.source))?)
    }

    /// The roles, with the column that `split` takes its folds from.
    pub(crate) fn roles_with(&self, split: Option<&SplitSpec>) -> Roles {
        let mut roles = self.roles.clone();
        roles.fold = split.and_then(SplitSpec::column).or(roles.fold);
        roles
    }
}
