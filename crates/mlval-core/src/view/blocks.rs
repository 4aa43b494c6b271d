use std::sync::Arc;

use mlval_split::Splits;

use super::Training;
use super::merge_tree::{Leaf, MergeTree, Statistic};
use super::moments::Moments;
use super::summary::{self, ColumnSummary};

/// Smaller data is summarised afresh in each fold, which is cheap and repeats a lone fit bit for bit.
const FEWEST_CELLS: usize = 1 << 18;
/// With more folds than this, sharing pays on data that is as many times smaller.
const USUAL_FOLDS: usize = 10;

/// Up to this width, moments that turn out not to be needed cost about what a summary does.
const WIDEST_FORESEEN: usize = 128;

/// Statistics of the test folds of a k-fold split.
///
/// A fold's training rows are the other test folds, so merging their statistics replaces k passes
/// over the data by one.
pub(crate) struct Blocks {
    all: Training,
    summaries: MergeTree<Vec<ColumnSummary>>,
    /// A leaf also has the summary that the same pass gave.
    moments: MergeTree<(Moments, Vec<ColumnSummary>)>,
    totals: MergeTree<Vec<f64>>,
    /// Whether summaries come from the pass for the moments, which a fit is expected to ask for.
    moments_foreseen: bool,
}

impl Blocks {
    /// `None` where sharing is impossible or would not pay.
    pub fn new(all: &Training, splits: &Splits, reads_moments: bool) -> Option<Arc<Self>> {
        let (width, folds) = (all.x().width(), splits.len() / splits.repeats());
        let visits = (all.rows() * width).saturating_mul(folds.max(USUAL_FOLDS));
        (splits.is_partition() && visits >= FEWEST_CELLS * USUAL_FOLDS).then(|| {
            let summaries = MergeTree::new(splits, 3 * width);
            let moments = MergeTree::new(splits, Moments::size(all).saturating_pow(2));
            Arc::new(Self {
                all: all.clone(),
                moments_foreseen: reads_moments
                    && all.has_numeric_target()
                    && width <= WIDEST_FORESEEN
                    && moments.has_leaves_of(&summaries)
                    && all.x().check_numeric().is_ok(),
                summaries,
                moments,
                totals: MergeTree::new(splits, all.target_totals([]).len()),
            })
        })
    }

    /// The summary of split `held_out`'s training rows, before any scaling.
    pub(super) fn summary(&self, held_out: usize) -> Vec<ColumnSummary> {
        (self.summaries).without(held_out, self, |rows| self.summarise(rows))
    }

    /// The moments of split `held_out`'s training rows, before any scaling.
    pub(super) fn moments(&self, held_out: usize) -> Moments {
        let direct = |rows: &[usize]| (Moments::in_parts(&self.all, rows), Vec::new());
        self.moments.without(held_out, self, direct).0
    }

    /// The [`Training::target_totals`] of split `held_out`'s training rows.
    pub(super) fn target_totals(&self, held_out: usize) -> Vec<f64> {
        let direct = |rows: &[usize]| self.all.target_totals(rows.iter().copied());
        self.totals.without(held_out, self, direct)
    }

    fn summarise(&self, rows: &[usize]) -> Vec<ColumnSummary> {
        summary::summarise(self.all.x(), self.all.weights(), rows)
    }
}

impl Statistic<Vec<ColumnSummary>> for Blocks {
    fn of_leaf(&self, leaf: Leaf, rows: &[usize]) -> Vec<ColumnSummary> {
        match self.moments_foreseen {
            true => self.moments.leaf(leaf, self).1.clone(),
            false => self.summarise(rows),
        }
    }

    fn merged(&self, parts: &[&Vec<ColumnSummary>]) -> Vec<ColumnSummary> {
        let mut merged = vec![ColumnSummary::default(); self.all.x().width()];
        (parts.iter()).for_each(|part| summary::merge(&mut merged, part));
        merged
    }
}

impl Statistic<(Moments, Vec<ColumnSummary>)> for Blocks {
    fn of_leaf(&self, _: Leaf, rows: &[usize]) -> (Moments, Vec<ColumnSummary>) {
        Moments::of_rows(&self.all, rows)
    }

    fn merged(&self, parts: &[&(Moments, Vec<ColumnSummary>)]) -> (Moments, Vec<ColumnSummary>) {
        let parts = parts.iter().map(|(moments, _)| moments);
        (Moments::merged(Moments::size(&self.all), parts), Vec::new())
    }
}

impl Statistic<Vec<f64>> for Blocks {
    fn of_leaf(&self, _: Leaf, rows: &[usize]) -> Vec<f64> {
        self.all.target_totals(rows.iter().copied())
    }

    fn merged(&self, parts: &[&Vec<f64>]) -> Vec<f64> {
        let mut totals = self.all.target_totals([]);
        for part in parts {
            totals.iter_mut().zip(*part).for_each(|(t, p)| *t += p);
        }
        totals
    }
}
