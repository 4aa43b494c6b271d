//! Finds the best cut of one column in one node.

use std::array::from_fn;
use std::hint::select_unpredictable;
use std::ops::Range;

use mlval_core::vectorised;

use super::binning::{BINS, Binning, WORD, for_each_bin};
use super::marks::Marked;
use crate::trees::impurity::{Criterion, Impurity};

/// Classes are dealt with so many at a time.
const CLASSES: usize = 4;

/// The weights of some classes. Those past the node's last class are 0.
type Weights = [f64; CLASSES];

#[derive(Clone, Copy)]
pub(super) struct Cut {
    /// Comparable only within a node.
    pub gain: f64,
    /// Lower ranks go left.
    pub limit: u32,
}

/// Sums for each bin, which are all 0 between searches.
pub(super) struct Histogram {
    /// The weight and the residual.
    sums: [[f64; 2]; BINS],
    /// With three classes or more, the weight of each class that the node holds, bin after bin.
    by_class: Vec<Weights>,
    /// The weight of each class left of a cut, which is 0 between searches too.
    taken: Vec<Weights>,
    /// The weight of each class in the node.
    totals: Vec<Weights>,
}

impl Histogram {
    pub fn new() -> Self {
        Self {
            sums: [[0.0; 2]; BINS],
            by_class: Vec::new(),
            taken: Vec::new(),
            totals: Vec::new(),
        }
    }

    /// Moves on to another node.
    pub fn enter(&mut self, node: &Impurity) {
        if let Criterion::Gini { totals, .. } = node.criterion() {
            let parts = totals.len().div_ceil(CLASSES);
            self.totals.clear();
            self.totals.resize(parts, [0.0; CLASSES]);
            self.totals.as_flattened_mut()[..totals.len()].copy_from_slice(totals);
            self.taken.resize(parts, [0.0; CLASSES]);
            if self.by_class.len() < BINS * parts {
                self.by_class.resize(BINS * parts, [0.0; CLASSES]);
            }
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
        vectorised!({
            let ranks = &ranks[..weights(node).len()];
            let (binning, mut filled) = (Binning::new(span, ranks.len()), [0; BINS / WORD]);
            let rows = ranks.iter().map(|&rank| binning.bin(rank)).enumerate();
            // Few rows mark their bins as they go. After many, it is quicker to look.
            if ranks.len() < BINS && binning.last < WORD {
                self.fill(node, rows, |bin| filled[0] |= 1 << (bin % WORD));
            } else {
                self.fill(node, rows, |_| ());
                for (bin, [weight, _]) in self.sums[..=binning.last].iter().enumerate() {
                    filled[bin / WORD] |= u64::from(*weight > 0.0) << (bin % WORD);
                }
            }
            let allowed = binning.roomy_cuts(ranks.iter().map(|&rank| (rank, 1)), min_leaf);
            self.choose(node, binning, &filled, allowed)
        })
    }

    /// [`best`](Self::best), from the places and ranks of the rows that lack the `common` rank.
    /// There are rows of both kinds.
    pub fn best_of_listed(
        &mut self,
        node: &Impurity,
        listed: &[(u32, u32)],
        common: u32,
        min_leaf: usize,
    ) -> Option<Cut> {
        let ranks = || listed.iter().map(|&(_, rank)| rank);
        let span = (
            ranks().fold(common, u32::min),
            ranks().fold(common, u32::max),
        );
        let (binning, mut filled) = (Binning::new(span, node.rows()), [0; BINS / WORD]);
        let rows = listed
            .iter()
            .map(|&(place, rank)| (place as usize, binning.bin(rank)));
        self.fill(node, rows, |bin| filled[bin / WORD] |= 1 << (bin % WORD));

        // The common rank's bin holds what the others leave of the node, whose residuals sum to 0.
        let own = binning.bin(common);
        let parts = match node.criterion() {
            Criterion::SquaredError { .. } => 0,
            Criterion::Gini { .. } => self.totals.len(),
        };
        self.sums[own] = [node.total, 0.0];
        self.by_class[own * parts..][..parts].copy_from_slice(&self.totals[..parts]);
        filled[own / WORD] &= !(1 << (own % WORD));
        for_each_bin(&filled, |bin| {
            self.sums[own] = from_fn(|at| self.sums[own][at] - self.sums[bin][at]);
            for part in 0..parts {
                let [all, other] = [own, bin].map(|bin| self.by_class[bin * parts + part]);
                self.by_class[own * parts + part] = from_fn(|class| all[class] - other[class]);
            }
        });
        filled[own / WORD] |= 1 << (own % WORD);
        let counts = ranks()
            .map(|rank| (rank, 1))
            .chain([(common, node.rows() - listed.len())]);
        self.choose(node, binning, &filled, binning.roomy_cuts(counts, min_leaf))
    }

    /// The best cut after one of the `allowed` bins.
    #[inline(always)]
    fn choose(
        &mut self,
        node: &Impurity,
        binning: Binning,
        filled: &[u64],
        allowed: Range<usize>,
    ) -> Option<Cut> {
        let (mut best, mut best_bin) = (f64::NEG_INFINITY, 0);
        self.drain(node, &filled[..=binning.last / WORD], |bin, gain| {
            let gain = select_unpredictable(allowed.contains(&bin), gain, f64::NEG_INFINITY);
            best_bin = select_unpredictable(gain > best, bin, best_bin);
            best = if gain > best { gain } else { best };
        });
        (best >= 0.0).then(|| Cut {
            gain: best,
            limit: binning.first_rank(best_bin + 1),
        })
    }

    /// Adds the node's row at each place to the bin beside it.
    #[inline(always)]
    fn fill(
        &mut self,
        node: &Impurity,
        rows: impl Iterator<Item = (usize, usize)>,
        mut mark: impl FnMut(usize),
    ) {
        let weights = weights(node);
        match node.criterion() {
            Criterion::SquaredError { residuals } => {
                let residuals = &residuals[..weights.len()];
                for (place, bin) in rows {
                    let sums = self.sums[bin];
                    self.sums[bin] = [sums[0] + weights[place], sums[1] + residuals[place]];
                    mark(bin);
                }
            }
            Criterion::Gini {
                places: classes, ..
            } => {
                let classes = &classes[..weights.len()];
                let (by_class, stride) = (
                    self.by_class.as_flattened_mut(),
                    self.totals.len() * CLASSES,
                );
                for (place, bin) in rows {
                    self.sums[bin][0] += weights[place];
                    by_class[bin * stride + classes[place] as usize] += weights[place];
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
            Criterion::SquaredError { .. } => for_each_bin(
                filled,
                #[inline(always)]
                |bin| {
                    let sums = std::mem::take(&mut self.sums[bin]);
                    (weight, residual) = (weight + sums[0], residual + sums[1]);
                    report(bin, gain(node, weight, residual * residual));
                },
            ),
            Criterion::Gini { .. } => {
                let (taken, totals, by_class) = (
                    &mut self.taken[..],
                    &self.totals[..],
                    &mut self.by_class[..],
                );
                for_each_bin(
                    filled,
                    #[inline(always)]
                    |bin| {
                        weight += std::mem::take(&mut self.sums[bin][0]);
                        let added = by_class[bin * totals.len()..].iter_mut();
                        let mut squares = [0.0; CLASSES];
                        for ((taken, added), totals) in taken.iter_mut().zip(added).zip(totals) {
                            let (before, added) = (*taken, std::mem::take(added));
                            *taken = from_fn(|class| before[class] + added[class]);
                            add_squares(node, weight, *taken, *totals, &mut squares);
                        }
                        report(bin, gini_gain(node, weight, squares));
                    },
                );
                taken.fill([0.0; CLASSES]);
            }
        }
    }

    /// The gain of parting the node's `marked` rows from the others. `spare` has room for them.
    pub fn gain_of(&mut self, node: &Impurity, marked: Marked<'_>, spare: &mut [u32]) -> f64 {
        let weights = weights(node);
        match node.criterion() {
            Criterion::SquaredError { residuals } => {
                let [weight, residual] = marked.sums([weights, residuals]);
                gain(node, weight, residual * residual)
            }
            Criterion::Gini { places, .. } => {
                let (mut weight, mut squares) = (0.0, [0.0; CLASSES]);
                for row in marked.places(spare).iter().map(|&row| row as usize) {
                    weight += weights[row];
                    self.taken.as_flattened_mut()[places[row] as usize] += weights[row];
                }
                for (taken, &totals) in self.taken.iter_mut().zip(&self.totals) {
                    add_squares(node, weight, std::mem::take(taken), totals, &mut squares);
                }
                gini_gain(node, weight, squares)
            }
        }
    }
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
#[inline(always)]
fn add_squares(
    node: &Impurity,
    weight: f64,
    taken: Weights,
    totals: Weights,
    squares: &mut Weights,
) {
    for class in 0..CLASSES {
        let residual = taken[class] * node.total - totals[class] * weight;
        squares[class] += residual * residual;
    }
}

#[inline(always)]
fn gini_gain(node: &Impurity, weight: f64, squares: Weights) -> f64 {
    gain(
        node,
        weight,
        (squares[0] + squares[2]) + (squares[1] + squares[3]),
    )
}
