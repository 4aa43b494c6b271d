//! Metrics that are functions of the confusion matrix.

use std::cell::OnceCell;

use super::cells::Cells;
use super::tally::{Margin, Removal, Tally, record};
use crate::error::NO_WEIGHT;
use crate::support::{others, pick, reweighting, sums, with_buffer};
use crate::view::Labels;
use crate::{Metric, Resampler, Result, Sample};

/// Up to this many classes, visiting them all is as fast as updating their sum.
const FEW_CLASSES: usize = 6;
/// A row with more than this share of the weight cannot be subtracted without losing digits.
const LIGHT: f64 = 0.01;

pub(crate) trait LabelMetric: Metric {
    /// Whether its terms in [`Tally::sum`] are linear in the true negatives, or ignore them. Then
    /// leaving a row out takes the same time for any number of classes.
    const IS_LINEAR: bool = false;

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

/// Scores cells, each given as its true class, its predicted class and its weight.
fn score_cells(
    metric: &impl LabelMetric,
    labels: &Labels<'_>,
    classes: usize,
    cells: impl Iterator<Item = (u32, u32, f64)>,
) -> Result<f64> {
    with_buffer(classes, |margins| {
        cells.for_each(|(truth, predicted, weight)| record(margins, truth, predicted, weight));
        evaluate(metric, labels, margins)
    })
}

fn fill(margins: &mut [Margin], labels: &Labels<'_>, rows: impl Iterator<Item = (usize, f64)>) {
    rows.for_each(|(row, weight)| {
        record(margins, labels.truth[row], labels.predicted[row], weight)
    });
}

fn fill_all(margins: &mut [Margin], labels: &Labels<'_>, weights: Option<&[f64]>) {
    let rows = 0..labels.truth.len();
    match weights {
        Some(weights) => fill(margins, labels, rows.zip(weights.iter().copied())),
        None if labels.classes != 2 => fill(margins, labels, rows.map(|row| (row, 1.0))),
        // Three sums of zeros and ones, which are vectorised, give the four cells.
        None => {
            let pairs = labels.truth.iter().zip(labels.predicted);
            let [truth, predicted, both] = pairs.fold([0_usize; 3], |[a, b, c], (&t, &p)| {
                [a + t as usize, b + p as usize, c + (t & p) as usize]
            });
            let neither = rows.len() + both - truth - predicted;
            for (cell, count) in (0..).zip([neither, predicted - both, truth - both, both]) {
                record(margins, cell / 2, cell % 2, count as f64);
            }
        }
    }
}

pub(crate) fn score(metric: &impl LabelMetric, sample: &Sample<'_>) -> Result<f64> {
    let labels = sample.labels_for(metric)?;
    with_buffer(labels.classes, |margins| {
        fill_all(margins, &labels, sample.weights);
        evaluate(metric, &labels, margins)
    })
}

pub(crate) fn without_each_row<M: LabelMetric>(
    metric: &M,
    sample: &Sample<'_>,
) -> Result<Vec<f64>> {
    let labels = sample.labels_for(metric)?;
    let mut margins = vec![Margin::default(); labels.classes];
    fill_all(&mut margins, &labels, sample.weights);
    let is_defined = match evaluate(metric, &labels, &margins) {
        Err(error) if !error.is_undefined() => return Err(error),
        score => score.is_ok(),
    };
    let cell = |row: usize| (labels.truth[row] as usize, labels.predicted[row] as usize);

    let (all, line) = (margins.clone(), OnceCell::new());
    let whole = Tally::new(&all, labels.positive);
    let can_update = M::IS_LINEAR && is_defined && labels.classes > FEW_CLASSES;
    let score_without = |row: usize, margins: &[Margin]| {
        let ((truth, predicted), weight) = (cell(row), sample.weight(row));
        let score = if can_update && weight <= LIGHT * whole.total() {
            let removal = Removal {
                whole: &whole,
                line: &line,
                truth,
                predicted,
                weight,
            };
            metric.of(&Tally::after(removal, margins))
        } else {
            evaluate(metric, &labels, margins)
        };
        score.unwrap_or(f64::NAN)
    };

    let Some(weights) = sample.weights else {
        return Ok(Cells::new(&labels).for_each_row(|row| {
            fill(&mut margins, &labels, [(row, -1.0)].into_iter());
            let score = score_without(row, &margins);
            fill(&mut margins, &labels, [(row, 1.0)].into_iter());
            score
        }));
    };

    let split = |row: usize| {
        let right = pick(cell(row).0 == cell(row).1, weights[row], 0.0);
        [right, weights[row] - right]
    };
    let same_truth = others::summed_in_group(sample.len(), labels.classes, |row| {
        (cell(row).0, split(row))
    });
    let same_prediction = others::summed_in_group(sample.len(), labels.classes, |row| {
        (cell(row).1, [split(row)[1]])
    });
    let without = |row: usize| {
        let (truth, predicted) = cell(row);
        let kept = (margins[truth], margins[predicted]);
        [margins[truth].hits, margins[truth].misses] = same_truth[row];
        margins[predicted].false_alarms = same_prediction[row][0];
        let score = score_without(row, &margins);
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
    let members = Cells::new(&labels).members();
    let pair = |rows: &Vec<usize>| [labels.truth[rows[0]], labels.predicted[rows[0]]];
    // Classes that no row has are skipped, since a small subgroup may lack most of them.
    let mut present: Vec<u32> = match labels.positive {
        Some(_) => vec![0, 1],
        None => members.iter().flat_map(pair).collect(),
    };
    present.sort_unstable();
    present.dedup();
    let place = |class| present.partition_point(|&other| other < class) as u32;
    let cells = Vec::from_iter(
        members
            .into_iter()
            .map(|rows| (pair(&rows).map(place), rows)),
    );
    Ok(reweighting(sample, move |drawn| {
        let weighed = cells.iter().map(|&([truth, predicted], ref rows)| {
            let [weight] = match rows[..] {
                [only] => [drawn.weight(only)],
                _ => sums(0..rows.len(), &|at| [drawn.weight(rows[at])]),
            };
            (truth, predicted, weight)
        });
        score_cells(metric, &labels, present.len(), weighed)
    }))
}

/// A share scores one row alone as 1, as 0, or not at all.
pub(crate) fn trials(metric: &impl LabelMetric, sample: &Sample<'_>) -> Option<Vec<Option<bool>>> {
    let labels = sample
        .labels_for(metric)
        .ok()
        .filter(|labels| metric.is_share(labels.classes))?;
    Some(Cells::new(&labels).for_each_row(|row| {
        let (truth, predicted) = (labels.truth[row], labels.predicted[row]);
        // With no positive class, all that tells one row from another is whether it is right.
        let cell = match labels.positive {
            Some(_) => (truth, predicted, 1.0),
            None => (0, u32::from(truth != predicted), 1.0),
        };
        let share = score_cells(metric, &labels, 2, [cell].into_iter());
        share.ok().map(|share| share == 1.0)
    }))
}
