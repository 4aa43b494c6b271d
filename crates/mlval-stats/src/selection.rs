//! How much the winner of a search owes to luck.

use mlval_metrics::Metric;
use mlval_split::derive_seed;
use rayon::prelude::*;

use crate::error::check_length;
use crate::resampling::{Response, Statistic, Units, deletions};
use crate::{Error, OutOfFold, Result};

const REPLICATES: usize = 1000;
/// Rows or groups are merged into this many pieces at most, which bounds the cost of a replicate.
const MOST_PIECES: usize = 256;
/// Deleting a piece moves a quantile smoothly only if the piece is large.
const PIECES_FOR_A_QUANTILE: usize = 20;
/// A piece also sways the fits that predict the others, so luck varies this much more than its own
/// predictions show. With 1 the correction falls short on noise; with 1.5 it overshoots on signal.
const SWAY_OVER_FITS: f64 = 1.25;
/// From this many units on, deleting a whole piece does what its units do one by one, and sooner.
const MANY_UNITS: usize = 40 * MOST_PIECES;
const LANES: usize = 8;

/// The independent pieces of some out-of-fold predictions, which all candidates share: blocks of time
/// where there are times, else groups, else rows with all their repeats.
pub struct Pieces {
    units: Units,
    /// The units merged into pieces, where there are many.
    merged: Option<Units>,
}

impl Pieces {
    /// From any one candidate's predictions.
    pub fn new(metric: &dyn Metric, oof: &OutOfFold<'_>) -> Result<Self> {
        Statistic::score(metric, &oof.sample)?;
        let rows = Units::rows(&oof.sample, oof.rows)?;
        let units = oof.units(&rows)?.pop().unwrap_or(rows);
        let units = match Response::of(metric, &oof.sample) {
            Response::Quantile => units.merged(&oof.sample, PIECES_FOR_A_QUANTILE),
            Response::Smooth | Response::Extreme => units,
        };
        units.check_several()?;
        let merged = (units.count >= MANY_UNITS).then(|| Units {
            of: units
                .of
                .iter()
                .map(|&u| piece_of(u as usize) as u32)
                .collect(),
            count: MOST_PIECES,
            kind: units.kind,
        });
        Ok(Self { units, merged })
    }
}

/// Units are merged by a hash, so that no order of the rows lines up with the pieces.
fn piece_of(unit: usize) -> usize {
    derive_seed(0, unit as u64) as usize % MOST_PIECES
}

/// How a candidate's estimate depends on each independent piece of the data. See [`selection_bias`].
///
/// ```
/// use mlval_metrics::{Sample, metric::Accuracy};
///
/// # let oof = mlval_stats::OutOfFold {
/// #     sample: Sample::classes(2, &[0, 1, 0, 1], &[0, 1, 1, 1]),
/// #     rows: &[0, 3, 1, 2],
/// #     groups: None,
/// #     times: None,
/// #     fold_scores: &[1.0, 0.5],
/// #     training_scores: &[],
/// #     folds_per_repeat: 2,
/// #     estimate: 0.75,
/// # };
/// let pieces = mlval_stats::Pieces::new(&Accuracy, &oof)?;
/// let only = mlval_stats::Influence::new(&Accuracy, &oof, &pieces)?;
/// // With one candidate there is no luck in the choice.
/// assert_eq!(mlval_stats::selection_bias(&[only], |_| 0, 0)?, 0.0);
/// # Ok::<(), mlval_stats::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Influence {
    estimate: f64,
    /// What one more copy of each piece would add to the score. These add up to zero.
    of_piece: Vec<f64>,
}

impl Influence {
    /// From one candidate's out-of-fold predictions, which are of the same rows as the `pieces`.
    pub fn new(metric: &dyn Metric, oof: &OutOfFold<'_>, pieces: &Pieces) -> Result<Self> {
        let statistic = Statistic::score(metric, &oof.sample)?;
        check_length("sample", oof.sample.len(), pieces.units.of.len())?;
        let merged = pieces.merged.as_ref();
        let scores = match merged.and_then(|merged| statistic.without_each_unit(merged)) {
            Some(scores) => scores.into_iter().map(Some).collect(),
            None => deletions(&statistic, &pieces.units, MOST_PIECES)?,
        };
        let units = scores.len();
        // A piece without which there is no score can tell nothing about its spread.
        let defined = || scores.iter().flatten();
        let mean = defined().sum::<f64>() / defined().count().max(1) as f64;
        let mut of_piece = vec![0.0; units.min(MOST_PIECES)];
        for (unit, score) in scores.iter().enumerate() {
            let change = score.map_or(0.0, |score| mean - score);
            let piece = match units {
                ..=MOST_PIECES => unit,
                _ => piece_of(unit),
            };
            of_piece[piece] += SWAY_OVER_FITS.sqrt() * change * (units - 1) as f64 / units as f64;
        }
        Ok(Self {
            estimate: oof.estimate,
            of_piece,
        })
    }

    /// The estimate, to first order, if the pieces had these weights.
    fn reweighted(&self, weights: &[f64]) -> f64 {
        // Separate sums, so that the loop is vectorised.
        let mut sums = [0.0; LANES];
        let (changes, weights) = (
            self.of_piece.as_chunks::<LANES>(),
            weights.as_chunks::<LANES>(),
        );
        for (changes, weights) in changes.0.iter().zip(weights.0) {
            (0..LANES).for_each(|lane| sums[lane] += changes[lane] * weights[lane]);
        }
        let rest = changes
            .1
            .iter()
            .zip(weights.1)
            .map(|(change, weight)| change * weight);
        self.estimate + sums.into_iter().chain(rest).sum::<f64>()
    }
}

/// The chosen candidate's estimate minus what the choosing can be expected to score on new rows.
///
/// This is bootstrap bias-corrected cross-validation (BBC-CV). A thousand times, `choose` picks a
/// candidate from their scores on a resample of the pieces, and the pick is scored on the pieces left
/// out. Scores on a resample are taken to first order, so the cost does not grow with the rows.
/// It cannot undo a search that proposed its candidates after seeing scores.
///
/// ```
/// use mlval_metrics::{Sample, metric::Accuracy};
/// use mlval_stats::{Influence, OutOfFold, Pieces, selection_bias};
///
/// // Each of four candidates is wrong on other rows, and the first is ahead by one row.
/// let (truth, rows) = (vec![0; 40], Vec::from_iter(0..40));
/// let influence = |candidate: usize| {
///     let predicted: Vec<u32> = (1..=40).map(|row| u32::from(row % 4 == candidate && row < 40)).collect();
///     let sample = Sample::classes(2, &truth, &predicted);
///     let estimate = if candidate == 0 { 0.775 } else { 0.75 };
///     let oof = OutOfFold { sample, rows: &rows, groups: None, times: None, fold_scores: &[], training_scores: &[], folds_per_repeat: 5, estimate };
///     Influence::new(&Accuracy, &oof, &Pieces::new(&Accuracy, &oof)?)
/// };
/// let candidates: Vec<Influence> = (0..4).map(influence).collect::<Result<_, _>>()?;
/// let highest = |scores: &[f64]| (0..4).max_by(|&a, &b| scores[a].total_cmp(&scores[b])).unwrap();
/// assert!(selection_bias(&candidates, highest, 0)? > 0.025);
/// # Ok::<(), mlval_stats::Error>(())
/// ```
pub fn selection_bias(
    candidates: &[Influence],
    choose: impl Fn(&[f64]) -> usize + Sync,
    seed: u64,
) -> Result<f64> {
    let invalid = |problem: &str| Error::Invalid(problem.to_owned());
    let pieces = candidates.first().map_or(0, |first| first.of_piece.len());
    if pieces == 0 || candidates.iter().any(|c| c.of_piece.len() != pieces) {
        return Err(invalid(
            "`candidates` must hold at least one, all scored on the same rows",
        ));
    }
    let pick = |weights: &[f64]| {
        let scores: Vec<f64> = candidates.iter().map(|c| c.reweighted(weights)).collect();
        let picked = candidates.get(choose(&scores));
        picked.ok_or_else(|| invalid("`choose` must return the place of a candidate"))
    };
    let winner = pick(&vec![0.0; pieces])?;
    let replicate = |index: usize| {
        let (drawn, left_out) = draw(pieces, derive_seed(seed, index as u64));
        // Measured against the winner on the same pieces, which cancels most of the draw's noise.
        Ok(winner.reweighted(&left_out) - pick(&drawn)?.reweighted(&left_out))
    };
    let losses: Vec<f64> = (0..REPLICATES)
        .into_par_iter()
        .map(replicate)
        .collect::<Result<_>>()?;
    Ok(losses.iter().sum::<f64>() / REPLICATES as f64)
}

/// The weights of a resample, and of the pieces that it left out; each adds up to `pieces`.
fn draw(pieces: usize, seed: u64) -> (Vec<f64>, Vec<f64>) {
    let mut drawn = vec![0.0; pieces];
    for turn in 0..pieces {
        drawn[(derive_seed(seed, turn as u64) % pieces as u64) as usize] += 1.0;
    }
    let absent = drawn.iter().filter(|&&count| count == 0.0).count();
    if absent == 0 {
        return draw(pieces, derive_seed(seed, u64::MAX));
    }
    let weight = |&count: &f64| {
        if count == 0.0 {
            pieces as f64 / absent as f64
        } else {
            0.0
        }
    };
    let left_out = drawn.iter().map(weight).collect();
    (drawn, left_out)
}

#[cfg(test)]
mod tests {
    use mlval_metrics::{Sample, metric::Rmse};

    use super::*;

    #[test]
    fn deleting_whole_pieces_equals_deleting_their_rows_to_first_order() {
        let rows = Vec::from_iter(0..MANY_UNITS);
        let error = |&row: &usize| (derive_seed(1, row as u64) % 100) as f64;
        let (truth, predicted) = (
            vec![0.0; rows.len()],
            Vec::from_iter(rows.iter().map(error)),
        );
        let oof = OutOfFold {
            sample: Sample::values(&truth, &predicted),
            rows: &rows,
            groups: None,
            times: None,
            fold_scores: &[],
            training_scores: &[],
            folds_per_repeat: 5,
            estimate: 0.0,
        };
        let mut pieces = Pieces::new(&Rmse, &oof).unwrap();
        let whole = Influence::new(&Rmse, &oof, &pieces).unwrap().of_piece;
        assert!(pieces.merged.take().is_some());
        let by_row = Influence::new(&Rmse, &oof, &pieces).unwrap().of_piece;
        let largest = by_row.iter().fold(0.0, |most, x| x.abs().max(most));
        assert!((whole.iter().zip(&by_row)).all(|(a, b)| (a - b).abs() < 0.003 * largest));
    }
}
