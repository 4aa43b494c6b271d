//! The out-of-bag, .632 and .632+ estimates (Efron and Tibshirani, 1997), on the metric's own scale.

use mlval_data::{RowFacts, Target};
use mlval_metrics::{Direction, Metric, Needs, Outcomes, Sample};
use mlval_split::{BootstrapEstimate, derive_seed};

use super::scoring::finite;
use super::{Evaluation, Setting};
use crate::{Error, Predictions, Result};

/// About the share of rows that a bootstrap sample holds.
const IN_BAG: f64 = 0.632;
const LEFT_OUT: f64 = 0.368;
/// Beyond so many numbers, the pairs of a truth and a prediction are sampled.
const MOST_PAIRED_CELLS: usize = 1 << 20;

/// What an evaluation on bootstrap samples has beyond its folds.
pub(super) struct Resampled<'a> {
    estimate: BootstrapEstimate,
    setting: &'a Setting,
    apparent: Option<&'a Result<Predictions>>,
}

impl Evaluation {
    pub(crate) fn with_apparent(self, apparent: Option<Result<Predictions>>) -> Self {
        Self { apparent, ..self }
    }

    pub(super) fn resampled(&self) -> Option<Resampled<'_>> {
        Some(Resampled {
            estimate: self.splits().bootstrap_estimate()?,
            setting: &self.setting,
            apparent: self.apparent.as_ref(),
        })
    }
}

impl Resampled<'_> {
    /// Scores all out-of-bag predictions together. A row counts once, however often it was left out.
    pub fn pooled(&self, metric: &dyn Metric, predictions: &Predictions) -> Result<f64> {
        let Setting { facts, tested, .. } = self.setting;
        let mut times_left_out = vec![0.0; facts.len()];
        (tested.rows.iter()).for_each(|&row| times_left_out[row] += 1.0);
        let share = |&row: &usize| weight(facts, row) / times_left_out[row];
        let weights: Vec<f64> = tested.rows.iter().map(share).collect();
        let sample = predictions.beside(self.setting.pooled(tested))?;
        Ok(finite(metric.score(&sample.with_weights(&weights)))?)
    }

    /// The estimate that was asked for, given the out-of-bag score.
    pub fn estimate(&self, metric: &dyn Metric, out_of_bag: f64) -> Result<f64> {
        let Some(apparent) = self.apparent else {
            return Ok(out_of_bag);
        };
        let lacks = |what: &str, cause: &dyn std::fmt::Display| {
            Error::from(mlval_metrics::Error::undefined(format!(
                "the {} estimate needs {what} ({cause}); use the out-of-bag estimate, or k-fold",
                self.estimate
            )))
        };
        let facts = &self.setting.facts;
        let apparent = apparent
            .as_ref()
            .map_err(|cause| lacks("a fit on all rows", cause))?;
        let sample = apparent.beside(facts)?;
        let training = finite(metric.score(&sample))
            .map_err(|cause| lacks("a score on the training rows", &cause))?;
        let blend = LEFT_OUT * training + IN_BAG * out_of_bag;
        if self.estimate == BootstrapEstimate::Point632 {
            return Ok(blend);
        }
        let chance = no_information(metric, sample, facts, self.setting.seed)
            .map_err(|cause| lacks("a score for predictions that ignore the truth", &cause))?;
        let worse = match metric.info().direction {
            Direction::Lower => 1.0,
            Direction::Higher => -1.0,
        };
        let [overfit, most] = [out_of_bag, chance].map(|score| worse * (score - training));
        if overfit <= 0.0 || most <= 0.0 {
            return Ok(blend);
        }
        let rate = overfit.min(most) / most;
        let correction = overfit.min(most) * LEFT_OUT * IN_BAG * rate / (1.0 - LEFT_OUT * rate);
        Ok(blend + worse * correction)
    }
}

fn weight(facts: &RowFacts, row: usize) -> f64 {
    facts.weights.as_ref().map_or(1.0, |weights| weights[row])
}

/// The score of every prediction against every truth.
///
/// Where those pairs are too many, each prediction meets evenly spaced quantiles of the truth,
/// from a seeded start.
fn no_information(
    metric: &dyn Metric,
    mut sample: Sample<'_>,
    facts: &RowFacts,
    seed: u64,
) -> Result<f64> {
    let mut width = 1;
    if let Outcomes::Classes {
        scores, classes, ..
    } = &mut sample.outcomes
    {
        *scores = scores.filter(|_| metric.info().needs != Needs::Labels);
        width = scores.map_or(1, |_| *classes);
    }
    let truths = distinct_truths(facts);
    let total = truths.last().map_or(0.0, |truth| truth.up_to);
    let partners =
        (MOST_PAIRED_CELLS / (facts.len() * width)).clamp(2.min(truths.len()), truths.len());
    let (mut predicted, mut true_rows, mut weights) = (Vec::new(), Vec::new(), Vec::new());
    for row in 0..facts.len() {
        let start = (derive_seed(seed, row as u64) >> 11) as f64 / (1_u64 << 53) as f64;
        for partner in 0..partners {
            let (truth, share) = if partners == truths.len() {
                (&truths[partner], truths[partner].weight / total)
            } else {
                let quantile = total * (partner as f64 + start) / partners as f64;
                let place = truths.partition_point(|truth| truth.up_to <= quantile);
                (&truths[place.min(truths.len() - 1)], 1.0 / partners as f64)
            };
            predicted.push(row);
            true_rows.push(truth.row);
            weights.push(weight(facts, row) * share);
        }
    }
    let (pairs, paired_truth) = (sample.select(&predicted), facts.target.select(&true_rows));
    let mut pairs = pairs.view().with_weights(&weights);
    match (&mut pairs.outcomes, &paired_truth) {
        (Outcomes::Classes { truth, .. }, Target::Classes { codes, .. }) => *truth = codes,
        (Outcomes::Values { truth, .. }, Target::Values(values)) => *truth = values,
        _ => unreachable!("the sample was made from this target"),
    }
    Ok(finite(metric.score(&pairs))?)
}

/// One value of the target.
struct Truth {
    /// A row that has it.
    row: usize,
    weight: f64,
    /// Its weight and that of all smaller values.
    up_to: f64,
}

fn distinct_truths(facts: &RowFacts) -> Vec<Truth> {
    let value = |row: usize| match &facts.target {
        Target::Classes { codes, .. } => f64::from(codes[row]),
        Target::Values(values) => values[row],
    };
    let mut rows: Vec<usize> = (0..facts.len()).collect();
    rows.sort_by(|&a, &b| value(a).total_cmp(&value(b)));
    let mut up_to = 0.0;
    let truth = |equal: &[usize]| {
        let (row, weight) = (equal[0], equal.iter().map(|&row| weight(facts, row)).sum());
        up_to += weight;
        Truth { row, weight, up_to }
    };
    rows.chunk_by(|&a, &b| value(a) == value(b))
        .map(truth)
        .collect()
}
