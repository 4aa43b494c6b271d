//! A statistic of all folds but one, merged from a few stored parts.

use std::ops::Range;

use mlval_split::Splits;
use rayon::prelude::*;

use super::shared::Shared;

/// How many nodes are merged into one on the level above.
const FAN: usize = 16;
/// Fewer rows than this are quicker to read again than to store and merge.
const FEWEST_ROWS_PER_LEAF: usize = 16;
/// The most numbers that the leaves of one tree hold between them: 128 MB.
pub(super) const MOST_NUMBERS: usize = 1 << 24;

/// A statistic of each leaf, which is a run of test folds, and of ever longer runs of leaves.
///
/// A fold's training rows are the rest of its own leaf and the siblings of each node above it. So
/// the cost of a fold grows with the logarithm of their number, and leave-one-out is not quadratic.
pub(super) struct MergeTree<T> {
    splits: Splits,
    /// In one repeat.
    folds: usize,
    folds_per_leaf: usize,
    /// For each repeat, the leaves and then each level above them.
    repeats: Vec<Vec<Vec<Shared<T>>>>,
}

/// What can be measured on rows, and merged.
pub(super) trait Statistic<T>: Sync {
    /// Of the `rows` of `leaf`. It must start no parallel work.
    fn of_leaf(&self, leaf: Leaf, rows: &[usize]) -> T;

    fn merged(&self, parts: &[&T]) -> T;
}

/// A leaf's repeat, and its place there.
#[derive(Clone, Copy)]
pub(super) struct Leaf(usize, usize);

impl<T: Send + Sync> MergeTree<T> {
    /// For a statistic that holds this many `numbers`, on `splits` that are a partition.
    pub fn new(splits: &Splits, numbers: usize) -> Self {
        let folds = splits.len() / splits.repeats();
        let affordable = MOST_NUMBERS / numbers.max(1) / splits.repeats();
        let leaves = affordable.min(splits.rows() / FEWEST_ROWS_PER_LEAF).max(1);
        let folds_per_leaf = folds.div_ceil(leaves);
        let above = |&nodes: &usize| (nodes > FAN).then(|| nodes.div_ceil(FAN));
        let levels = || std::iter::successors(Some(folds.div_ceil(folds_per_leaf)), above);

        let repeats = (0..splits.repeats()).map(|_| levels().map(Shared::many).collect());
        Self {
            splits: splits.clone(),
            folds,
            folds_per_leaf,
            repeats: repeats.collect(),
        }
    }

    pub fn has_leaves_of<U>(&self, other: &MergeTree<U>) -> bool {
        self.folds_per_leaf == other.folds_per_leaf
    }

    pub fn leaf(&self, Leaf(repeat, place): Leaf, statistic: &impl Statistic<T>) -> &T {
        self.node(repeat, 0, place, statistic)
    }

    /// The statistic of the training rows of split `held_out`, merged in a fixed order. `direct`
    /// measures those rows that no node covers.
    pub fn without(
        &self,
        held_out: usize,
        statistic: &impl Statistic<T>,
        direct: impl FnOnce(&[usize]) -> T,
    ) -> T {
        let (repeat, fold) = (held_out / self.folds, held_out % self.folds);
        let (levels, own) = (&self.repeats[repeat], fold / self.folds_per_leaf);
        let mut siblings = Vec::with_capacity(FAN * levels.len());
        let mut unread = Vec::new();
        for (level, nodes) in levels.iter().enumerate() {
            let span = FAN.pow(level as u32);
            for node in run(own / span / FAN, FAN, nodes.len()).filter(|&n| n != own / span) {
                siblings.push((level, node));
                if !nodes[node].is_made() {
                    unread.extend(run(node, span, levels[0].len()));
                }
            }
        }
        let unclaimed = unread
            .into_par_iter()
            .filter(|&leaf| levels[0][leaf].claim());
        unclaimed.for_each(|leaf| {
            self.leaf(Leaf(repeat, leaf), statistic);
        });

        let others = run(own, self.folds_per_leaf, self.folds).filter(|&other| other != fold);
        let rows = self.rows(repeat, others);
        let rest = (!rows.is_empty()).then(|| direct(&rows));
        let node = |(level, node)| self.node(repeat, level, node, statistic);
        statistic.merged(&Vec::from_iter(siblings.into_iter().map(node).chain(&rest)))
    }

    fn node(&self, repeat: usize, level: usize, place: usize, statistic: &impl Statistic<T>) -> &T {
        let levels = &self.repeats[repeat];
        levels[level][place].get_or_make(|| match level.checked_sub(1) {
            None => {
                let rows = self.rows(repeat, run(place, self.folds_per_leaf, self.folds));
                statistic.of_leaf(Leaf(repeat, place), &rows)
            }
            Some(below) => {
                let children = run(place, FAN, levels[below].len());
                let parts = children.map(|child| self.node(repeat, below, child, statistic));
                statistic.merged(&Vec::from_iter(parts))
            }
        })
    }

    fn rows(&self, repeat: usize, folds: impl Iterator<Item = usize>) -> Vec<usize> {
        let mut rows = Vec::new();
        folds.for_each(|fold| rows.extend(self.splits.test(repeat * self.folds + fold)));
        rows
    }
}

/// Run number `place`, when `0..count` is cut into runs of `length`.
fn run(place: usize, length: usize, count: usize) -> Range<usize> {
    place * length..count.min((place + 1) * length)
}
