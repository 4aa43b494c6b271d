//! Hands each command's result to the review, and its findings to the report.

use std::sync::Arc;

use mlval_audit::Review;
use mlval_core::{Estimate, Evaluations, Learner};
use mlval_metrics::{Metric, Sample, metric::Accuracy};
use mlval_report::{Finding, ScoreReport};
use mlval_search::Tuning;

use super::setup::Setup;
use crate::{Result, Run};

pub(super) fn of_validation(
    run: &Run,
    setup: &Setup<'_>,
    learners: &[Arc<dyn Learner>],
    evaluations: &Evaluations,
) -> Result<Vec<Finding>> {
    let mut review = Review::new(setup.data(), evaluations).learners(learners);
    for (place, (_, space)) in setup.models.iter().enumerate() {
        // A space too large for a grid is searched by draws, which have no common edge.
        review = review.grid(place, space.grid().unwrap_or_default());
    }
    finish(run, setup, review)
}

pub(super) fn of_tuning(
    run: &Run,
    setup: &Setup<'_>,
    tuning: &Tuning,
    honest: &Result<Estimate>,
) -> Result<Vec<Finding>> {
    let honest = honest.as_ref().ok();
    finish(run, setup, Review::of_tuning(setup.data(), tuning, honest))
}

fn finish<'a>(run: &Run, setup: &'a Setup<'_>, review: Review<'a>) -> Result<Vec<Finding>> {
    let review = setup
        .test
        .iter()
        .fold(review, Review::test)
        .metric(setup.metrics[0].clone())
        .line_up(run.models.is_empty())
        .left_out(&setup.loaded.id_columns)
        .seed(run.seed);
    Ok(review.findings()?.into_iter().map(convert).collect())
}

/// `metric` is the one on which `report` compares the model with a constant answer.
pub(super) fn of_scoring(
    report: &ScoreReport,
    sample: &Sample<'_>,
    metric: &dyn Metric,
) -> Vec<Finding> {
    let accuracy = Accuracy.info().name;
    let imbalance = (report.all.scores.get(&accuracy))
        .and_then(|score| score.estimate)
        .and_then(|_| {
            mlval_audit::Finding::imbalance("the model", sample, &report.overview.classes)
        });
    let no_better = (report.against_baseline.as_ref()).and_then(|lead| {
        mlval_audit::Finding::no_better_than_baseline(metric, (lead.low, lead.high))
    });
    imbalance
        .into_iter()
        .chain(no_better)
        .map(convert)
        .collect()
}

fn convert(finding: mlval_audit::Finding) -> Finding {
    Finding {
        kind: finding.kind.to_owned(),
        message: finding.message,
        columns: finding.columns,
    }
}
