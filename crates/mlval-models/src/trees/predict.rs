//! Feeds rows to fitted trees.

use std::cmp::Reverse;

use mlval_core::Features;
use rayon::prelude::*;

use super::nodes::Nodes;
use crate::tasks::share_out;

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

/// The cells that meet one tree after another. More would leave the second cache, and fewer would
/// fetch each tree for little work.
const CELLS_PER_TASK: usize = 1 << 15;

/// Asks for the sum of the first `trees` trees, each cut at `depth`.
#[derive(Clone, Copy)]
pub(super) struct Snapshot {
    pub trees: usize,
    pub depth: usize,
}

/// For each snapshot, in any order, `start` plus the trees' outputs for each row of `x`, row after
/// row. Trees are added in order, so a snapshot does not depend on the others.
///
/// Trees that are narrower than `start` take turns: with one output each, tree `t` adds to place
/// `t % start.len()`.
pub(super) fn sums(
    x: &Features,
    trees: &[Nodes],
    start: &[f64],
    snapshots: &[Snapshot],
) -> Vec<Vec<f64>> {
    sums_where(x, trees, start, snapshots, |_, _| true)
}

/// [`sums`], in which a tree adds to a row only if `counts(tree, row)`.
pub(super) fn sums_where(
    x: &Features,
    trees: &[Nodes],
    start: &[f64],
    snapshots: &[Snapshot],
    counts: impl Fn(usize, usize) -> bool + Sync,
) -> Vec<Vec<f64>> {
    let (columns, width) = (x.width(), start.len());
    let task_rows = (CELLS_PER_TASK / columns.max(1)).clamp(BLOCK, ROWS_PER_TASK);
    let cuts = cuts(snapshots);
    let run = |(task, mut results): (usize, Vec<&mut [f64]>)| {
        let first = task * task_rows;
        let rows = task_rows.min(x.rows() - first);
        let mut cells = vec![0.0; rows * columns];
        x.copy_rows(first, &mut cells);
        let (mut at, mut totals) = (vec![0; rows], vec![start.repeat(rows); cuts.len()]);
        results
            .iter_mut()
            .for_each(|r| r.copy_from_slice(&totals[0]));
        for (index, tree) in trees.iter().enumerate() {
            let (place, mut level) = (index * tree.width() % width, 0);
            at.fill(0);
            let wanted = cuts.iter().zip(&mut totals);
            for (cut, totals) in wanted.filter(|(cut, _)| index < cut.trees) {
                for (block, at) in at.chunks_mut(BLOCK).enumerate() {
                    let cells = &cells[block * BLOCK * columns..];
                    tree.descend(cells, columns, at, cut.depth - level);
                }
                level = cut.depth;
                let rows = at.iter().zip(totals.chunks_exact_mut(width)).zip(first..);
                let rows = rows.filter(|&(_, row)| counts(index, row));
                tree.add_outputs(rows.map(|((&node, totals), _)| (node, &mut totals[place..])));
                for (snapshot, result) in snapshots.iter().zip(&mut results) {
                    if (snapshot.trees, snapshot.depth) == (index + 1, level) {
                        result.copy_from_slice(totals);
                    }
                }
            }
        }
    };
    let mut results = vec![vec![0.0; x.rows() * width]; snapshots.len()];
    let tasks = share_out(&mut results, task_rows * width);
    tasks.into_par_iter().enumerate().for_each(run);
    results
}

/// For each depth, shallowest first, the snapshot of the most trees.
fn cuts(snapshots: &[Snapshot]) -> Vec<Snapshot> {
    let mut cuts = snapshots.to_vec();
    cuts.sort_unstable_by_key(|cut| (cut.depth, Reverse(cut.trees)));
    cuts.dedup_by_key(|cut| cut.depth);
    cuts
}
