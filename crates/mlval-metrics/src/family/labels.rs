//! Metrics that are functions of the confusion matrix.

use super::tally::{Margin, Tally, record};
use crate::error::NO_WEIGHT;
use crate::support::{others, reweighting, sums, with_buffer};
use crate::view::Labels;
use crate::{Metric, Resampler, Result, Sample};

pub(crate) trait LabelMetric: Metric {
    /// The score of a matrix that holds some weight.
    fn of(&self, tally: &Tally<'_>) -> Result<f64>;

    /// Whether the score is a plain share of rows when there are this many classes.
    fn is_share(&self, _classes: usize) -> bool {
        false
    }
}

fn evaluate(metric: &impl LabelMetric, labels: &Labels<'_>, margins: &[Margin]) -> Result<f64> {
    let tally = Tally::new(margins, labels.positive);
    if tally.total() == 0.0 {
        Err(NO_WEIGHT)
    } else {
        metric.of(&tally)
    }
}

/// Scores rows that stand for their cells with these weights.
fn score_rows(
    metric: &impl LabelMetric,
    labels: &Labels<'_>,
    rows: impl Iterator<Item = (usize, f64)>,
) -> Result<f64> {
    with_buffer(labels.classes, |margins| {
        fill(margins, labels, rows);
        evaluate(metric, labels, margins)
    })
}

fn fill(margins: &mut [Margin], labels: &Labels<'_>, rows: impl Iterator<Item = (usize, f64)>) {
    rows.for_each(|(row, weight)| {
        record(margins, labels.truth[row], labels.predicted[row], weight)
    });
}

fn weighted_rows(sample: &Sample<'_>) -> impl Iterator<Item = (usize, f64)> {
    (0..sample.len()).map(|row| (row, sample.weight(row)))
}

/// The rows of each occupied cell.
fn cells(labels: &Labels<'_>) -> Vec<Vec<usize>> {
    let cell = |&row: &usize| (labels.truth[row], labels.predicted[row]);
    let mut rows: Vec<usize> = (0..labels.truth.len()).collect();
    rows.sort_by_key(cell);
    rows.chunk_by(|a, b| cell(a) == cell(b))
        .map(<[usize]>::to_vec)
        .collect()
}

pub(crate) fn score(metric: &impl LabelMetric, sample: &Sample<'_>) -> Result<f64> {
    score_rows(metric, &sample.labels_for(metric)?, weighted_rows(sample))
}

pub(crate) fn without_each_row(metric: &impl LabelMetric, sample: &Sample<'_>) -> Result<Vec<f64>> {
    let labels = sample.labels_for(metric)?;
    let mut margins = vec![Margin::default(); labels.classes];
    fill(&mut margins, &labels, weighted_rows(sample));
    if let Err(error) = evaluate(metric, &labels, &margins)
        && !error.is_undefined()
    {
        return Err(error);
    }
    let cell = |row: usize| (labels.truth[row] as usize, labels.predicted[row] as usize);

    let Some(weights) = sample.weights else {
        let mut scores = vec![f64::NAN; sample.len()];
        for rows in cells(&labels) {
            fill(&mut margins, &labels, [(rows[0], -1.0)].into_iter());
            let score = evaluate(metric, &labels, &margins).unwrap_or(f64::NAN);
            fill(&mut margins, &labels, [(rows[0], 1.0)].into_iter());
            rows.iter().for_each(|&row| scores[row] = score);
        }
        return Ok(scores);
    };

    let split = |row: usize| {
        if cell(row).0 == cell(row).1 {
            [weights[row], 0.0]
        } else {
            [0.0, weights[row]]
        }
    };
    let same_truth = others::summed_in_group(sample.len(), labels.classes, |row| {
        (cell(row).0, split(row))
    });
    let same_prediction = others::summed_in_group(sample.len(), labels.classes, |row| {
        (cell(row).1, split(row))
    });
    let without = |row: usize| {
        let (truth, predicted) = cell(row);
        let kept = (margins[truth], margins[predicted]);
        [margins[truth].hits, margins[truth].misses] = same_truth[row];
        margins[predicted].false_alarms = same_prediction[row][1];
        let score = evaluate(metric, &labels, &margins).unwrap_or(f64::NAN);
        (margins[truth], margins[predicted]) = kept;
        score
    };
    Ok((0..sample.len()).map(without).collect())
}

pub(crate) fn resampler<'a>(
    metric: &'a impl LabelMetric,
    sample: &Sample<'a>,
) -> Result<Resampler<'a>> {
    let labels = sample.labels_for(metric)?;
    let cells = cells(&labels);
    Ok(reweighting(sample, move |drawn| {
        let mass = |rows: &Vec<usize>| {
            (
                rows[0],
                sums(0..rows.len(), &|at| [drawn.weight(rows[at])])[0],
            )
        };
        score_rows(metric, &labels, cells.iter().map(mass))
    }))
}

/// A share scores one row alone as 1, as 0, or not at all.
pub(crate) fn trials(metric: &impl LabelMetric, sample: &Sample<'_>) -> Option<Vec<Option<bool>>> {
    let labels = sample
        .labels_for(metric)
        .ok()
        .filter(|labels| metric.is_share(labels.classes))?;
    let mut trials = vec![None; sample.len()];
    for rows in cells(&labels) {
        let trial = score_rows(metric, &labels, [(rows[0], 1.0)].into_iter())
            .ok()
            .map(|share| share == 1.0);
        rows.iter().for_each(|&row| trials[row] = trial);
    }
    Some(trials)
}
