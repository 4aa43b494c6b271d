//! What a run does around every model: steps before it, calibration and a threshold after it.

use std::sync::Arc;

use mlval_core::Note;
use mlval_data::Task;
use mlval_metrics::Metric;
use mlval_report::Recipe;
use mlval_search::{Calibrated, Space, TunedThreshold};
use mlval_split::Splitter;

use super::setup::Setup;
use crate::catalogue::{Given, StepSpecs, weighs_classes};
use crate::{Error, Result, Run};

/// Wraps each candidate, and not the search, so that a search ranks what will be used. Whatever does
/// not suit the task or the metric is refused here, before any fit.
pub(super) fn wrap(
    run: &Run,
    mut space: Space,
    task: Task,
    metric: &Arc<dyn Metric>,
    inner: Option<&Arc<dyn Splitter>>,
) -> Result<Space> {
    if let Some(method) = run.calibrate {
        let inner = inner.cloned();
        space = space.map(move |learner| {
            (Calibrated::new(learner).method(method)).given(inner.clone(), Calibrated::inner)
        });
    }
    if run.tune_threshold {
        if task != Task::Binary {
            return Err(Error::Setting(format!(
                "--tune-threshold needs two classes, but the task is {task}; leave it out"
            )));
        }
        let (metric, inner) = (metric.clone(), inner.cloned());
        space = space.map(move |learner| {
            TunedThreshold::new(learner, metric.clone()).given(inner.clone(), TunedThreshold::inner)
        });
    }
    let weighted = weighs_classes(&space);
    let needing_classes = (StepSpecs::parse(&run.steps)?.needing_classes())
        .map(|step| format!("the step {step}"))
        .or(weighted.then(|| "class-weight=balanced".to_owned()))
        .or(run.calibrate.map(|_| "--calibrate".to_owned()));
    match needing_classes {
        Some(what) if task == Task::Regression => Err(Error::Setting(format!(
            "{what} needs classes, but the task is regression; leave it out, or use --task \
             classification if the target holds classes"
        ))),
        _ => Ok(space),
    }
}

pub(super) fn describe(setup: &Setup<'_>) -> Recipe {
    let (run, metric) = (setup.run, &setup.metrics[0]);
    Recipe {
        features: setup.features(),
        split: setup.splits.description().to_owned(),
        steps: run.steps.iter().map(|s| s.trim().to_owned()).collect(),
        calibration: run.calibrate.map(|method| method.to_string()),
        threshold_tuned_for: run.tune_threshold.then(|| metric.info().name),
    }
}

pub(super) fn threshold(notes: &[Note]) -> Option<f64> {
    notes.iter().find_map(|note| match note {
        Note::Threshold(threshold) => Some(*threshold),
        _ => None,
    })
}
