//! Feeds rows to fitted trees.

use mlval_core::Features;
use rayon::prelude::*;

/// The rows that walk a tree together. Their cells stay in the nearest cache.
pub(super) const BLOCK: usize = 32;

/// Fewer rows are not worth another thread.
pub(super) const ROWS_PER_TASK: usize = 32 * BLOCK;

/// Returns `per_row` results for each row of `x`, made by `fill(cells, results)` for one [`BLOCK`]
/// of rows at a time. `per_row` is at least 1.
pub(super) fn by_blocks<T: Clone + Default + Send>(
    x: &Features,
    per_row: usize,
    fill: impl Fn(&[f64], &mut [T]) + Sync,
) -> Vec<T> {
    let mut results = vec![T::default(); x.rows() * per_row];
    let run = |(task, results): (usize, &mut [T])| {
        let mut cells = vec![0.0; BLOCK.min(x.rows()) * x.width()];
        for (block, results) in results.chunks_mut(BLOCK * per_row).enumerate() {
            let rows = x.copy_rows(task * ROWS_PER_TASK + block * BLOCK, &mut cells);
            fill(&cells[..rows * x.width()], results);
        }
    };
    let tasks = results.par_chunks_mut(ROWS_PER_TASK * per_row);
    tasks.enumerate().for_each(run);
    results
}
