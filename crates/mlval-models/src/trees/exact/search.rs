//! Finds a node's best split.

use mlval_split::derive_seed;
use rayon::prelude::*;

use super::lane::{self, Cut, Lane};
use crate::trees::impurity::{Criterion, Impurity};

/// Gains this close, as a share, are tied: rounding must not decide between equal splits.
const TIE: f64 = 1e-12;

/// Smaller gains are tied too, as a share of 0 is no margin.
const NO_GAIN: f64 = 1e-140;

#[derive(Clone, Copy)]
struct Candidate {
    cut: Cut,
    column: u32,
    /// Comparable only within a node.
    gain: f64,
}

/// The best cut that leaves `min_leaf` rows on each side, even one that gains nothing.
pub(super) fn best(
    lanes: &[Lane<'_>],
    impurity: &Impurity,
    min_leaf: usize,
    seed: u64,
) -> Option<Cut> {
    let search = Search {
        impurity,
        min_leaf,
        seed,
    };
    let best = match lane::per_task(lanes) {
        None => search.among(lanes, 0),
        Some(count) => {
            let among = |(task, lanes)| search.among(lanes, task * count);
            let bests: Vec<_> = lanes.par_chunks(count).enumerate().map(among).collect();
            let bests = bests.into_iter().flatten();
            bests.reduce(|a, b| search.better(a, b))
        }
    };
    best.map(|best| best.cut)
}

struct Search<'a> {
    impurity: &'a Impurity,
    min_leaf: usize,
    seed: u64,
}

impl Search<'_> {
    /// The best cut of `lanes`, which are numbered from `first`.
    fn among(&self, lanes: &[Lane<'_>], first: usize) -> Option<Candidate> {
        let total = self.impurity.total;
        match &self.impurity.weights {
            None => self.weighed_by(lanes, first, |_| 1.0, |taken| total - taken),
            Some(weights) => {
                // Beside heavy rows, the weight of light ones can vanish in the subtraction.
                let rest = |taken: f64| (total - taken).max(total * f64::EPSILON);
                self.weighed_by(lanes, first, |row| weights[row], rest)
            }
        }
    }

    /// Defines each criterion's gain as a fraction, from running sums over the rows taken.
    fn weighed_by(
        &self,
        lanes: &[Lane<'_>],
        first: usize,
        weight: impl Fn(usize) -> f64,
        rest: impl Fn(f64) -> f64,
    ) -> Option<Candidate> {
        match self.impurity.criterion() {
            Criterion::SquaredError { residuals } => self.best_of(lanes, first, |lane, bar| {
                let (mut taken, mut sum) = (0.0, 0.0);
                self.sweep(lane, bar, |row| {
                    taken += weight(row);
                    sum += residuals[row];
                    (sum * sum, taken * rest(taken))
                })
            }),
            Criterion::Gini { places, totals } => {
                let all_squares: f64 = totals.iter().map(|total| total * total).sum();
                let mut by_class = vec![0.0; totals.len()];
                self.best_of(lanes, first, |lane, bar| {
                    by_class.fill(0.0);
                    // Sums of each class's squared weight, among the rows taken and the rest.
                    let (mut taken, mut squares, mut rest_squares) = (0.0, 0.0, all_squares);
                    self.sweep(lane, bar, |row| {
                        let (class, weight) = (places[row] as usize, weight(row));
                        let before = by_class[class];
                        by_class[class] = before + weight;
                        let growth = weight * (before + before + weight);
                        squares += growth;
                        rest_squares += growth - 2.0 * weight * totals[class];
                        taken += weight;
                        let rest = rest(taken);
                        // Rounding must not make the rest seem purer than pure.
                        let pure = rest * rest;
                        let capped = if rest_squares < pure {
                            rest_squares
                        } else {
                            pure
                        };
                        (squares * rest + capped * taken, taken * rest)
                    })
                })
            }
        }
    }

    fn best_of(
        &self,
        lanes: &[Lane<'_>],
        first: usize,
        mut sweep: impl FnMut(&Lane<'_>, f64) -> Option<(usize, f64)>,
    ) -> Option<Candidate> {
        let mut best: Option<Candidate> = None;
        for (index, lane) in (first..).zip(lanes) {
            let bar = best.map_or(f64::NEG_INFINITY, |best| best.gain * (1.0 - TIE));
            if let Some((taken, gain)) = sweep(lane, bar) {
                let found = Candidate {
                    cut: Cut { lane: index, taken },
                    column: lane.scale.column,
                    gain,
                };
                best = Some(best.map_or(found, |best| self.better(best, found)));
            }
        }
        best
    }

    /// Takes the lane's rows one by one. Returns how many the best cut takes and its gain, if that
    /// reaches `bar`.
    #[inline]
    fn sweep(
        &self,
        lane: &Lane<'_>,
        mut bar: f64,
        mut take: impl FnMut(usize) -> (f64, f64),
    ) -> Option<(usize, f64)> {
        let entries = &*lane.entries;
        let most = entries.len().min(self.impurity.rows() - self.min_leaf);
        let mut best = None;
        for (index, entry) in entries[..most].iter().enumerate() {
            let (numerator, denominator) = take(entry.row as usize);
            if numerator >= bar * denominator {
                let taken = index + 1;
                let parts_values = entries
                    .get(taken)
                    .is_none_or(|next| next.rank != entry.rank);
                if parts_values && taken >= self.min_leaf {
                    let gain = numerator / denominator;
                    best = Some((taken, gain));
                    // The lowest threshold wins a tie, and a descending lane meets it last.
                    bar = match lane.scale.descending {
                        true => gain * (1.0 - TIE),
                        false => gain * (1.0 + TIE) + NO_GAIN,
                    };
                }
            }
        }
        best
    }

    /// Tied columns draw lots. Within a column, the `earlier` lane has the lower thresholds.
    fn better(&self, earlier: Candidate, later: Candidate) -> Candidate {
        let lot = |candidate: Candidate| derive_seed(!self.seed, candidate.column.into());
        let wins = later.gain > earlier.gain * (1.0 + TIE)
            || (later.gain >= earlier.gain * (1.0 - TIE) && lot(later) > lot(earlier));
        if wins { later } else { earlier }
    }
}
