//! Finds the best cut of one column in one node.
//!
//! Each node lays bins of its own between its lowest and highest rank. So nothing is sorted, the
//! bins grow finer on the way down, and any two distinct values can be parted in the end.

use std::array::from_fn;
use std::hint::select_unpredictable;

use mlval_core::vectorised;

use super::marks::Marked;
use crate::trees::impurity::{Criterion, Impurity};

const BINS: usize = 256;

/// One word marks which of so many bins hold rows.
const WORD: usize = u64::BITS as usize;

/// Smaller nodes take one word of bins, and never visit the empty ones.
const FEWEST_ROWS_FOR_ALL_BINS: usize = 192;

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
        vectorised!(self.search(node, ranks, span, min_leaf))
    }

    #[inline(always)]
    fn search(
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
            Criterion::Gini { places, .. } => {
                let (by_class, stride) = (
                    self.by_class.as_flattened_mut(),
                    self.totals.len() * CLASSES,
                );
                for ((bin, weight), &place) in rows.zip(places) {
                    self.sums[bin][0] += weight;
                    by_class[bin * stride + place as usize] += weight;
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
