//! Finds the best cut of one column in one node.
//!
//! Each node lays bins of its own between its lowest and highest rank. So nothing is sorted, the
//! bins grow finer on the way down, and any two distinct values can be parted in the end.

use std::hint::select_unpredictable;

use super::ranks::RowSet;
use crate::trees::impurity::{Criterion, Impurity};

const BINS: usize = 256;

/// One word marks which of so many bins hold rows.
const WORD: usize = u64::BITS as usize;

/// Smaller nodes take one word of bins, and never visit the empty ones.
const FEWEST_ROWS_FOR_ALL_BINS: usize = 192;

#[derive(Clone, Copy)]
pub(super) struct Cut {
    /// Comparable only within a node.
    pub gain: f64,
    /// Lower ranks go left.
    pub limit: u32,
}

/// Maps a node's ranks onto bins, evenly and in order.
#[derive(Clone, Copy)]
struct Binning {
    lowest: u32,
    /// Bins to a rank, times 2³². At most one, so that few ranks get a bin each.
    slope: u64,
}

impl Binning {
    fn new((lowest, highest): (u32, u32), bins: usize) -> Self {
        let slope = ((bins as u64) << 32) / (u64::from(highest - lowest) + 1);
        let slope = slope.min(1 << 32);
        Self { lowest, slope }
    }

    #[inline]
    fn bin(self, rank: u32) -> usize {
        ((u64::from(rank - self.lowest) * self.slope) >> 32) as usize % BINS
    }

    fn first_rank(self, bin: usize) -> u32 {
        self.lowest + ((bin as u64) << 32).div_ceil(self.slope) as u32
    }
}

/// Sums for each bin, which are all 0 between searches.
pub(super) struct Histogram {
    /// The weight and the residual.
    sums: [[f64; 2]; BINS],
    /// With three classes or more, the weight of each class that the node holds, bin after bin.
    by_class: Vec<f64>,
    /// The weight of each class left of a cut.
    taken: Vec<f64>,
}

impl Histogram {
    pub fn new() -> Self {
        Self {
            sums: [[0.0; 2]; BINS],
            by_class: Vec::new(),
            taken: Vec::new(),
        }
    }

    /// The best cut of a node's `ranks`, which vary within `span`, that keeps `min_leaf` rows on
    /// each side. Of equal cuts, the lowest.
    pub fn best(
        &mut self,
        node: &Impurity,
        ranks: &[u32],
        span: (u32, u32),
        min_leaf: usize,
    ) -> Option<Cut> {
        let few = ranks.len() < FEWEST_ROWS_FOR_ALL_BINS;
        let binning = Binning::new(span, if few { WORD } else { BINS });
        let last = binning.bin(span.1);
        let mut filled = [0; BINS / WORD];
        if few {
            self.fill(node, ranks, binning, |bin| filled[0] |= 1 << (bin % WORD));
        } else {
            self.fill(node, ranks, binning, |_| ());
            for (bin, [weight, _]) in self.sums[..=last].iter().enumerate() {
                filled[bin / WORD] |= u64::from(*weight > 0.0) << (bin % WORD);
            }
        }
        let allowed = match min_leaf {
            1 => 0..last,
            _ => roomy_cuts(ranks, binning, last, min_leaf),
        };
        let (mut best, mut best_bin) = (f64::NEG_INFINITY, 0);
        self.drain(node, &filled[..=last / WORD], |bin, gain| {
            let gain = select_unpredictable(allowed.contains(&bin), gain, f64::NEG_INFINITY);
            best_bin = select_unpredictable(gain > best, bin, best_bin);
            best = if gain > best { gain } else { best };
        });
        (best >= 0.0).then(|| Cut {
            gain: best,
            limit: binning.first_rank(best_bin + 1),
        })
    }

    #[inline(always)]
    fn fill(
        &mut self,
        node: &Impurity,
        ranks: &[u32],
        binning: Binning,
        mut mark: impl FnMut(usize),
    ) {
        let rows = ranks.iter().map(|&rank| binning.bin(rank));
        let rows = rows.zip(weights(node));
        match node.criterion() {
            Criterion::SquaredError { residuals } => {
                for ((bin, weight), residual) in rows.zip(residuals) {
                    let sums = self.sums[bin];
                    self.sums[bin] = [sums[0] + weight, sums[1] + residual];
                    mark(bin);
                }
            }
            Criterion::Gini { places, totals } => {
                if self.by_class.len() < BINS * totals.len() {
                    self.by_class.resize(BINS * totals.len(), 0.0);
                }
                for ((bin, weight), &place) in rows.zip(places) {
                    self.sums[bin][0] += weight;
                    self.by_class[bin * totals.len() + place as usize] += weight;
                    mark(bin);
                }
            }
        }
    }

    /// Empties the `filled` bins in order, and reports the gain of a cut after each.
    #[inline(always)]
    fn drain(&mut self, node: &Impurity, filled: &[u64], mut report: impl FnMut(usize, f64)) {
        let (mut weight, mut residual) = (0.0, 0.0);
        match node.criterion() {
            Criterion::SquaredError { .. } => for_each_bin(filled, |bin| {
                let sums = std::mem::take(&mut self.sums[bin]);
                (weight, residual) = (weight + sums[0], residual + sums[1]);
                report(bin, gain(node, weight, residual * residual));
            }),
            Criterion::Gini { totals, .. } => {
                self.taken.clear();
                self.taken.resize(totals.len(), 0.0);
                for_each_bin(filled, |bin| {
                    weight += std::mem::take(&mut self.sums[bin][0]);
                    let by_class = &mut self.by_class[bin * totals.len()..];
                    for (taken, added) in self.taken.iter_mut().zip(by_class) {
                        *taken += std::mem::take(added);
                    }
                    report(bin, gini_gain(node, totals, weight, &self.taken));
                });
            }
        }
    }

    /// The gain of parting the node's rows at `places` from the others.
    pub fn gain_of(&mut self, node: &Impurity, places: &[u32]) -> f64 {
        let (weights, mut weight) = (weights(node), 0.0);
        let rows = places.iter().map(|&place| place as usize);
        match node.criterion() {
            Criterion::SquaredError { residuals } => {
                let mut residual = 0.0;
                for row in rows {
                    (weight, residual) = (weight + weights[row], residual + residuals[row]);
                }
                gain(node, weight, residual * residual)
            }
            Criterion::Gini { places, totals } => {
                self.taken.clear();
                self.taken.resize(totals.len(), 0.0);
                for row in rows {
                    weight += weights[row];
                    self.taken[places[row] as usize] += weights[row];
                }
                gini_gain(node, totals, weight, &self.taken)
            }
        }
    }
}

/// Writes the places among `rows` of those that are marked, and returns them.
pub(super) fn marked<'a>(marks: &RowSet, rows: &[u32], places: &'a mut [u32]) -> &'a [u32] {
    // Every place is written and only some are kept, which avoids an unpredictable branch.
    let mut count = 0;
    for (&row, place) in rows.iter().zip(0..) {
        places[count] = place;
        count += usize::from(marks.contains(row));
    }
    &places[..count]
}

/// How often each row was drawn. Sums of these are exact.
#[inline]
fn weights(node: &Impurity) -> &[f64] {
    node.weights.as_deref().unwrap_or_default()
}

/// From one side's weight and its squared sums of residuals.
#[inline]
fn gain(node: &Impurity, weight: f64, squares: f64) -> f64 {
    squares / (weight * (node.total - weight))
}

/// The Gini impurity is the summed squared error of one 0/1 target for each class.
#[inline]
fn gini_gain(node: &Impurity, totals: &[f64], weight: f64, taken: &[f64]) -> f64 {
    let residual = |(taken, total): (&f64, &f64)| taken * node.total - total * weight;
    let residuals = taken.iter().zip(totals).map(residual);
    gain(node, weight, residuals.map(|sum| sum * sum).sum())
}

#[inline(always)]
fn for_each_bin(filled: &[u64], mut visit: impl FnMut(usize)) {
    for (index, mut word) in filled.iter().copied().enumerate() {
        while word != 0 {
            visit((index * WORD + word.trailing_zeros() as usize) % BINS);
            word &= word - 1;
        }
    }
}

/// The bins after which a cut leaves `min_leaf` rows on each side.
fn roomy_cuts(
    ranks: &[u32],
    binning: Binning,
    last: usize,
    min_leaf: usize,
) -> std::ops::Range<usize> {
    let mut counts = [0u32; BINS];
    ranks.iter().for_each(|&r| counts[binning.bin(r)] += 1);
    let enough = || {
        let mut rows = 0;
        move |&count: &u32| {
            rows += count as usize;
            rows >= min_leaf
        }
    };
    let counts = &counts[..=last];
    let first = counts.iter().position(enough()).unwrap_or(last);
    first..counts.iter().rposition(enough()).unwrap_or(0)
}
