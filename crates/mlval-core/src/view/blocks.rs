use std::sync::{Arc, OnceLock};

use mlval_split::Splits;
use rayon::prelude::*;

use super::Training;
use super::summary::{self, ColumnSummary};

/// Smaller data is summarised afresh in each fold, which is cheap and repeats a lone fit bit for bit.
const FEWEST_CELLS: usize = 1 << 18;

/// Merging costs the square of the number of folds, and each fold holds a cell.
const MOST_SPLITS: usize = 128;

/// Statistics of each test fold of a k-fold split.
///
/// A fold's training rows are the other test folds, so merging their statistics replaces k passes
/// over the data by one.
pub(crate) struct Blocks {
    all: Training,
    splits: Splits,
    summaries: Vec<OnceLock<Vec<ColumnSummary>>>,
}

impl Blocks {
    /// `None` where sharing is impossible or would not pay.
    pub fn new(all: &Training, splits: &Splits) -> Option<Arc<Self>> {
        let pays = splits.is_partition()
            && splits.len() <= MOST_SPLITS
            && all.rows() * all.x().width() >= FEWEST_CELLS;
        pays.then(|| {
            Arc::new(Self {
                all: all.clone(),
                splits: splits.clone(),
                summaries: vec![OnceLock::new(); splits.len()],
            })
        })
    }

    /// The summary of split `held_out`'s training rows, before any scaling.
    pub(super) fn summary(&self, held_out: usize) -> Vec<ColumnSummary> {
        let (x, weights) = (self.all.x(), self.all.weights());
        let summarise = |rows: &[usize]| summary::summarise(x, weights, rows);
        let mut merged = vec![ColumnSummary::default(); x.width()];
        for part in self.training_parts(held_out, &self.summaries, summarise) {
            summary::merge(&mut merged, part);
        }
        merged
    }

    /// A statistic of each block that split `held_out` trains on, in a fixed order.
    fn training_parts<'a, T: Send + Sync>(
        &self,
        held_out: usize,
        cells: &'a [OnceLock<T>],
        compute: impl Fn(&[usize]) -> T + Sync,
    ) -> Vec<&'a T> {
        let folds = self.splits.len() / self.splits.repeats();
        let first = held_out / folds * folds;
        let part = |block: usize| cells[block].get_or_init(|| compute(self.splits.test(block)));
        // Neighbouring folds go round in opposite directions, so they seldom wait for one block.
        (1..folds).into_par_iter().for_each(|step| {
            let step = [step, folds - step][held_out % 2];
            part(first + (held_out + step) % folds);
        });
        let blocks = (first..first + folds).filter(|&block| block != held_out);
        blocks.map(part).collect()
    }
}
