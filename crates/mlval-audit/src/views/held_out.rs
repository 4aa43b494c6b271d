//! Some of an evaluation's out-of-fold predictions, scored and tested as the engine would.

use mlval_core::{Evaluation, Predictions, Result};
use mlval_data::RowFacts;
use mlval_metrics::{Metric, OwnedSample, Pooling};
use mlval_stats::{Difference, Interval, OutOfFold};

pub struct HeldOut<'a> {
    evaluation: &'a Evaluation,
    sample: OwnedSample,
    facts: RowFacts,
    rows: Vec<usize>,
    /// The split of each prediction, ascending.
    splits: Vec<usize>,
}

/// The split that each of an evaluation's predictions came from.
pub fn split_of_each(evaluation: &Evaluation) -> Vec<usize> {
    let splits = evaluation.splits();
    (0..splits.len())
        .flat_map(|split| std::iter::repeat_n(split, splits.test(split).len()))
        .collect()
}

impl<'a> HeldOut<'a> {
    pub fn all(evaluation: &'a Evaluation) -> Result<Self> {
        let (all, splits) = (evaluation.predictions()?, split_of_each(evaluation));
        Self::some(evaluation, &all, &splits, &Vec::from_iter(0..all.rows()))
    }

    /// `places` are ascending indices into `all` of the evaluation's predictions.
    pub fn some(
        evaluation: &'a Evaluation,
        all: &Predictions,
        splits: &[usize],
        places: &[usize],
    ) -> Result<Self> {
        let facts = evaluation.tested_facts();
        let pick = |from: &[usize]| places.iter().map(|&at| from[at]).collect();
        Ok(Self {
            evaluation,
            sample: all.beside(facts)?.select(places),
            facts: facts.select(places),
            rows: pick(evaluation.tested_rows()),
            splits: pick(splits),
        })
    }

    pub fn distinct_rows(&self) -> usize {
        let mut rows = self.rows.clone();
        rows.sort_unstable();
        rows.dedup();
        rows.len()
    }

    /// The score of all these predictions together; but the scores of different fits cannot be
    /// ranked together, so a ranking metric averages the folds that define it.
    pub fn score(&self, metric: &dyn Metric) -> Result<f64> {
        let sample = self.sample.view();
        if metric.info().pooling != Pooling::Never {
            return Ok(metric.score(&sample)?);
        }
        let places: Vec<usize> = (0..sample.len()).collect();
        let folds = places.chunk_by(|&a, &b| self.splits[a] == self.splits[b]);
        let scores: Vec<_> = (folds.map(|f| metric.score(&sample.select(f).view()))).collect();
        let defined: Vec<f64> = scores.iter().flatten().copied().collect();
        match scores.into_iter().find_map(|score| score.err()) {
            Some(reason) if defined.is_empty() => Err(reason.into()),
            _ => Ok(defined.iter().sum::<f64>() / defined.len() as f64),
        }
    }

    pub fn interval(
        &self,
        metric: &dyn Metric,
        score: f64,
        seed: u64,
    ) -> mlval_stats::Result<Interval> {
        let oof = self.out_of_fold(score);
        match self.evaluation.splits().len() {
            1 => mlval_stats::test_set_interval(metric, &oof.sample, oof.groups, seed),
            _ => mlval_stats::cross_validated_interval(metric, &oof),
        }
    }

    /// The paired test of these predictions against others for the same rows.
    pub fn lead_over(&self, other: &Self, metric: &dyn Metric, seed: u64) -> Result<Difference> {
        let a = self.out_of_fold(self.evaluation.score(metric)?);
        let b = other.out_of_fold(other.evaluation.score(metric)?);
        let splits = self.evaluation.splits();
        let trained: usize = (0..splits.len()).map(|at| splits.train_len(at)).sum();
        let test_to_train = self.rows.len() as f64 / trained as f64;
        Ok(match splits.len() {
            1 => mlval_stats::test_set_difference(metric, &a.sample, &b.sample, a.groups, seed)?,
            _ => mlval_stats::cross_validated_difference(metric, &a, &b, test_to_train)?,
        })
    }

    fn out_of_fold(&self, estimate: f64) -> OutOfFold<'_> {
        let splits = self.evaluation.splits();
        OutOfFold {
            sample: self.sample.view(),
            rows: &self.rows,
            groups: self.facts.groups.as_deref(),
            times: self.facts.times.as_deref(),
            fold_scores: &[],
            training_scores: &[],
            folds_per_repeat: splits.len() / splits.repeats(),
            estimate,
        }
    }
}
