use std::sync::{Arc, OnceLock};

use mlval_split::Splits;
use rayon::prelude::*;

use super::Training;
use super::moments::{MOST_PRODUCTS, Moments};
use super::summary::{self, ColumnSummary};

/// Smaller data is summarised afresh in each fold, which is cheap and repeats a lone fit bit for bit.
const FEWEST_CELLS: usize = 1 << 18;

/// Merging costs the square of the number of folds, and each fold holds a cell.
const MOST_SPLITS: usize = 128;

/// Up to this width, moments that turn out not to be needed cost about what a summary does.
const WIDEST_FORESEEN: usize = 128;

/// Statistics of each test fold of a k-fold split.
///
/// A fold's training rows are the other test folds, so merging their statistics replaces k passes
/// over the data by one.
pub(crate) struct Blocks {
    all: Training,
    splits: Splits,
    summaries: Vec<OnceLock<Vec<ColumnSummary>>>,
    moments: Vec<OnceLock<(Moments, Vec<ColumnSummary>)>>,
    /// Whether summaries come from the pass for the moments, which a fit is expected to ask for.
    moments_foreseen: bool,
}

impl Blocks {
    /// `None` where sharing is impossible or would not pay.
    pub fn new(all: &Training, splits: &Splits, reads_moments: bool) -> Option<Arc<Self>> {
        let pays = splits.is_partition()
            && splits.len() <= MOST_SPLITS
            && all.rows() * all.x().width() >= FEWEST_CELLS;
        pays.then(|| {
            Arc::new(Self {
                all: all.clone(),
                splits: splits.clone(),
                summaries: vec![OnceLock::new(); splits.len()],
                moments: vec![OnceLock::new(); splits.len()],
                moments_foreseen: reads_moments
                    && all.values().is_ok()
                    && all.x().width() <= WIDEST_FORESEEN
                    && all.x().check_numeric().is_ok(),
            })
        })
    }

    /// The summary of split `held_out`'s training rows, before any scaling.
    pub(super) fn summary(&self, held_out: usize) -> Vec<ColumnSummary> {
        let summarise = |block| self.summarise(block);
        let mut merged = vec![ColumnSummary::default(); self.all.x().width()];
        for part in self.training_parts(held_out, &self.summaries, summarise) {
            summary::merge(&mut merged, part);
        }
        merged
    }

    /// The moments of split `held_out`'s training rows, before any scaling; `None` if those of all
    /// blocks would take too much memory.
    pub(super) fn moments(&self, held_out: usize) -> Option<Moments> {
        let size = Moments::size(&self.all);
        let compute = |block| self.measure(block);
        (size * size <= MOST_PRODUCTS / self.splits.len()).then(|| {
            let parts = self.training_parts(held_out, &self.moments, compute);
            Moments::merged(size, parts.into_iter().map(|(moments, _)| moments))
        })
    }

    fn measure(&self, block: usize) -> (Moments, Vec<ColumnSummary>) {
        Moments::of_rows(&self.all, self.splits.test(block))
    }

    fn summarise(&self, block: usize) -> Vec<ColumnSummary> {
        if self.moments_foreseen {
            return self.moments[block]
                .get_or_init(|| self.measure(block))
                .1
                .clone();
        }
        summary::summarise(self.all.x(), self.all.weights(), self.splits.test(block))
    }

    /// A statistic of each block that split `held_out` trains on, in a fixed order.
    fn training_parts<'a, T: Send + Sync>(
        &self,
        held_out: usize,
        cells: &'a [OnceLock<T>],
        compute: impl Fn(usize) -> T + Sync,
    ) -> Vec<&'a T> {
        let folds = self.splits.len() / self.splits.repeats();
        let first = held_out / folds * folds;
        let part = |block: usize| cells[block].get_or_init(|| compute(block));
        // Neighbouring folds go round in opposite directions, so they seldom wait for one block.
        (1..folds).into_par_iter().for_each(|step| {
            let step = [step, folds - step][held_out % 2];
            part(first + (held_out + step) % folds);
        });
        let blocks = (first..first + folds).filter(|&block| block != held_out);
        blocks.map(part).collect()
    }
}
