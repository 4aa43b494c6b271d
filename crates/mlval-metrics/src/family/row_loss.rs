//! Metrics that are a mean over the rows.

use crate::error::{NO_WEIGHT, TOO_LARGE};
use crate::support::{add, others, reweighting, sums, weigh};
use crate::{Error, Float, Metric, Resampler, Result, Sample, Truth};

pub(crate) trait RowLoss: Metric {
    /// Why the mean can be NaN.
    const UNDEFINED: Error = TOO_LARGE;

    /// Checks the sample and gives the loss of a row, NaN where it has none.
    fn losses(&self, sample: &Sample<'_>) -> Result<impl Fn(usize) -> f64>;

    /// The score for a mean loss.
    fn finish(&self, mean: f64) -> f64 {
        mean
    }
}

#[inline]
fn terms(weight: f64, loss: f64) -> [f64; 2] {
    [weigh(weight, loss), weight]
}

fn mean<M: RowLoss>(metric: &M, [loss, weight]: [f64; 2]) -> Result<f64> {
    match loss / weight {
        _ if weight == 0.0 => Err(NO_WEIGHT),
        mean if mean.is_nan() => Err(M::UNDEFINED),
        mean if mean.is_infinite() => Err(TOO_LARGE),
        mean => Ok(metric.finish(mean)),
    }
}

fn mean_of_rows(
    metric: &impl RowLoss,
    rows: usize,
    weights: Option<&[f64]>,
    loss: impl Fn(usize) -> f64,
) -> Result<f64> {
    let totals = match weights {
        None => [sums(0..rows, &|row| [loss(row)])[0], rows as f64],
        Some(weights) => sums(0..rows, &|row| terms(weights[row], loss(row))),
    };
    mean(metric, totals)
}

pub(crate) fn score(metric: &impl RowLoss, sample: &Sample<'_>) -> Result<f64> {
    mean_of_rows(metric, sample.len(), sample.weights, metric.losses(sample)?)
}

/// [`score`] for the probabilities of `true`, which need no copy in the form of a [`Sample`].
pub(crate) fn score_probabilities(
    metric: &impl RowLoss,
    truth: Truth<'_, bool>,
    probabilities: &[impl Float],
    loss: impl Fn(bool, f64) -> f64,
) -> Result<f64> {
    truth.check_probabilities(probabilities)?;
    let loss = |row: usize| loss(truth.values[row], probabilities[row].into());
    mean_of_rows(metric, probabilities.len(), truth.weights, loss)
}

fn each_loss(metric: &impl RowLoss, sample: &Sample<'_>) -> Result<Vec<f64>> {
    Ok((0..sample.len()).map(metric.losses(sample)?).collect())
}

pub(crate) fn without_each_row(metric: &impl RowLoss, sample: &Sample<'_>) -> Result<Vec<f64>> {
    let losses = each_loss(metric, sample)?;
    let row = |row: usize| terms(sample.weight(row), losses[row]);
    Ok(without_each(metric, losses.len(), row))
}

pub(crate) fn without_each_group(
    metric: &impl RowLoss,
    sample: &Sample<'_>,
    of_row: &[u32],
    groups: usize,
) -> Option<Vec<f64>> {
    let (loss, mut totals) = (metric.losses(sample).ok()?, vec![[0.0; 2]; groups]);
    for (row, &group) in of_row.get(..sample.len())?.iter().enumerate() {
        let total = totals.get_mut(group as usize)?;
        *total = add(*total, terms(sample.weight(row), loss(row)));
    }
    Some(without_each(metric, groups, |group| totals[group]))
}

/// The score without each of `parts`, given each one's summed loss and weight.
fn without_each(metric: &impl RowLoss, parts: usize, part: impl Fn(usize) -> [f64; 2]) -> Vec<f64> {
    let others = others::summed(parts, part).into_iter();
    others
        .map(|sums| mean(metric, sums).unwrap_or(f64::NAN))
        .collect()
}

pub(crate) fn resampler<'a>(
    metric: &'a impl RowLoss,
    sample: &Sample<'a>,
) -> Result<Resampler<'a>> {
    let losses = each_loss(metric, sample)?;
    Ok(reweighting(sample, move |drawn| {
        mean(
            metric,
            sums(0..losses.len(), &|row| {
                terms(drawn.weight(row), losses[row])
            }),
        )
    }))
}

/// The mean is a share of rows if each row gives 0 or 1.
pub(crate) fn trials(metric: &impl RowLoss, sample: &Sample<'_>) -> Option<Vec<Option<bool>>> {
    let trial = |loss: f64| (loss == 0.0 || loss == 1.0).then_some(Some(loss == 1.0));
    each_loss(metric, sample)
        .ok()?
        .into_iter()
        .map(trial)
        .collect()
}
