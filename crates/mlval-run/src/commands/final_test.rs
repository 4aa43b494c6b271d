//! `--test FILE`: one more fit on all rows, scored once.

use std::collections::HashSet;
use std::sync::Arc;

use mlval_core::{Evaluations, Learner};
use mlval_data::{Dataset, Loaded, RowFacts};
use mlval_metrics::Metric;
use mlval_report::{ModelScores, Score};

use super::convert;
use super::population::Strata;
use super::setup::Setup;
use crate::{Error, Result, Run};

/// Reads the test set, before any fit, and adds what the user should know of it to `first`'s notes.
pub(super) fn load(run: &Run, first: &mut Loaded) -> Result<Option<Dataset>> {
    let Some(input) = &run.test else {
        return Ok(None);
    };
    let name = input.name();
    if input.source == run.input.source {
        return Err(Error::Setting(format!(
            "--test is {name}, which the models are fitted on; give a file of other rows"
        )));
    }
    let table = input.read()?;
    let mut test = table.dataset_like(first)?;
    if let Some(strata) = Strata::read(run, &table)? {
        // Test rows are too precious to drop.
        let weighing = Run {
            sample: None,
            ..run.clone()
        };
        (strata.apply(&weighing, &mut test))
            .map_err(|error| Error::Setting(format!("{name}: {error}")))?;
    }
    if test.rows_without_target > 0 {
        let count = test.rows_without_target;
        test.notes
            .push(format!("rows left out for lack of a target: {count}"));
    }
    test.notes
        .extend(leaks(first.dataset.facts(), test.dataset.facts()));
    first
        .notes
        .extend(test.notes.iter().map(|note| format!("{name}: {note}")));
    Ok(Some(test.dataset))
}

fn leaks(train: &RowFacts, test: &RowFacts) -> impl Iterator<Item = String> + use<> {
    let known: HashSet<&u32> = train.groups.iter().flatten().collect();
    let shared = test
        .groups
        .iter()
        .flatten()
        .filter(|group| known.contains(group));
    let latest = train
        .times
        .iter()
        .flatten()
        .copied()
        .fold(f64::MIN, f64::max);
    let early = test.times.iter().flatten().filter(|&&time| time <= latest);
    let rows = test.len();
    [
        (
            shared.count(),
            "are in a group that the training data has too",
        ),
        (early.count(), "are no later than the training data"),
    ]
    .into_iter()
    .filter(|&(count, _)| count > 0)
    .map(move |(count, how)| {
        format!("{count} of {rows} rows {how}, so the test score may be too good")
    })
}

impl Setup<'_> {
    /// Fills in the test score of each model and metric, if there is a test set.
    pub fn add_test_scores(
        &self,
        learners: &[Arc<dyn Learner>],
        models: &mut [ModelScores],
    ) -> Result<()> {
        let Some(tested) = self.tested(learners)? else {
            return Ok(());
        };
        for (place, metric) in self.metrics.iter().enumerate() {
            for (model, score) in models.iter_mut().zip(scores(&tested, metric)) {
                model.scores.0[place].1.test = Some(score);
            }
        }
        Ok(())
    }

    /// One learner's test score on the first metric, if there is a test set.
    pub fn test_score(&self, learner: &Arc<dyn Learner>) -> Result<Option<Score>> {
        let tested = self.tested(std::slice::from_ref(learner))?;
        Ok(tested.and_then(|tested| scores(&tested, &self.metrics[0]).next()))
    }

    fn tested(&self, learners: &[Arc<dyn Learner>]) -> Result<Option<Evaluations>> {
        let validation = self.validation().training_scores(false);
        let run = |test| validation.final_test(learners.iter().cloned(), self.data(), test);
        self.test.as_ref().map(run).transpose()
    }
}

fn scores(tested: &Evaluations, metric: &dyn Metric) -> impl Iterator<Item = Score> + use<> {
    let estimates = tested.estimates(metric).into_iter();
    estimates.map(|estimate| convert::model_score(estimate).score)
}
