use std::collections::BTreeMap;
use std::sync::Arc;

use mlval_core::{Evaluation, Evaluations, IntoLearner, Learner, Note, Steps};
use mlval_models::Baseline;
use mlval_report::{ModelScores, ValidateReport};

use super::setup::Setup;
use super::{chance, convert, findings, recipe};
use crate::journal::Share;
use crate::{Command, Error, Result, Run};

impl Run {
    /// How well will these models do on new data? A model with several candidates is tuned inside
    /// each fold. A failed fit is part of the report, and not an error, unless every
    /// model was refused for its size.
    pub fn validate(&self) -> Result<ValidateReport> {
        let setup = Setup::for_command(self, Command::Validate, Share::All)?;
        let learners = learners(&setup)?;
        let evaluations = setup.validation().run_all(learners.clone(), setup.data())?;
        check_sizes(&evaluations[..setup.models.len()])?;

        let mut models: Vec<ModelScores> = evaluations.iter().map(describe).collect();
        for metric in &setup.metrics {
            for (model, estimate) in models.iter_mut().zip(evaluations.estimates(metric)) {
                let score = convert::model_score(estimate);
                model.scores.0.push((metric.info().name, score));
            }
        }
        setup.add_test_scores(&learners, &mut models)?;
        let notes = setup.write_predictions(&evaluations)?;
        let metric = &setup.metrics[0];
        let comparisons = (evaluations
            .compare(&pairs(&evaluations), metric)
            .into_iter())
        .map(|test| convert::comparison(test, metric.info().direction))
        .collect();
        let findings = findings::of_validation(self, &setup, &learners, &evaluations)?;
        setup.finish(ValidateReport {
            best: (evaluations.best(metric).ok()).map(|best| models[best].name.clone()),
            views: setup.views_of_best(&learners, &evaluations),
            recipe: recipe::describe(&setup),
            models,
            comparisons,
            permutations: (self.permutations)
                .map(|count| chance::test(&setup, &learners, count))
                .transpose()?,
            overview: setup.overview_with(notes, findings),
        })
    }
}

pub(super) fn learners(setup: &Setup<'_>) -> Result<Vec<Arc<dyn Learner>>> {
    let mut learners = Vec::new();
    for (name, space) in &setup.models {
        let search = setup.search(space.clone())?;
        let learner = match space.only_candidate() {
            Some(only) => only.learner,
            None => setup.tuned(search).into_learner(),
        };
        learners.push(Steps::new().then(learner).named(name).into_learner());
    }
    learners.push(Baseline.into_learner());
    Ok(learners)
}

fn check_sizes(models: &[Evaluation]) -> Result<()> {
    let refusal = |evaluation: &Evaluation| match evaluation.failure()? {
        Error::FailedFold { cause, .. } if matches!(*cause, Error::TooLarge(_)) => Some(*cause),
        _ => None,
    };
    let refusals: Option<Vec<Error>> = models.iter().map(refusal).collect();
    refusals.into_iter().flatten().next().map_or(Ok(()), Err)
}

fn pairs(evaluations: &Evaluations) -> Vec<(usize, usize)> {
    let count = evaluations.len();
    (0..count)
        .flat_map(|a| (a + 1..count).map(move |b| (a, b)))
        .collect()
}

/// All but the scores.
fn describe(evaluation: &Evaluation) -> ModelScores {
    let (mut chosen, mut warned) = (Vec::new(), BTreeMap::new());
    for note in evaluation
        .folds()
        .iter()
        .flatten()
        .flat_map(|fold| &fold.notes)
    {
        match note {
            Note::Chose(name) => chosen.push(name.clone()),
            Note::Warning(warning) => *warned.entry(warning).or_insert(0) += 1,
            _ => {}
        }
    }
    let folds = evaluation.folds().len();
    let warning = |(warning, count)| format!("{warning} (in {count} of {folds} folds)");
    ModelScores {
        name: evaluation.name().to_owned(),
        chosen,
        thresholds: (evaluation.folds().iter().flatten())
            .filter_map(|fold| recipe::threshold(&fold.notes))
            .collect(),
        warnings: warned.into_iter().map(warning).collect(),
        failure: evaluation.failure().map(|failure| failure.to_string()),
        ..ModelScores::default()
    }
}
