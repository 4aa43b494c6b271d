//! Grows one tree, depth first, and adds its steps to the scores of the training rows.

use mlval_core::vectorised;

use super::gradients::{self, Pair};
use super::histogram::{Cut, Node, Table};
use super::loss::Round;
use super::split::Judge;
use super::{WORK_PER_TASK, join_if};
use crate::trees::nodes::Nodes;

/// The settings and the room to grow one tree after another.
pub(super) struct Grower<'a> {
    table: &'a Table,
    depth: usize,
    rate: f64,
    pairs: Vec<Pair>,
    rows: Vec<u32>,
    spare: Vec<u32>,
}

/// A grown subtree whose ends still know their rows.
enum Branch<'a> {
    Leaf(&'a [u32], f32),
    /// A split into two leaves, for which the rows need not be parted.
    Twig(&'a [u32], Cut<'a>, [f32; 2]),
    Fork(Cut<'a>, Box<[Branch<'a>; 2]>),
}

/// A node that is yet to be split.
struct Bud<'a> {
    /// Ascending.
    rows: &'a mut [u32],
    /// As long as `rows`.
    spare: &'a mut [u32],
    total: Pair,
    /// Empty if the node cannot split, or has so few rows that it is searched directly.
    histogram: Vec<Pair>,
}

/// What the nodes of one tree share.
struct Growth<'a> {
    table: &'a Table,
    pairs: &'a [Pair],
    judge: Judge,
}

impl<'a> Grower<'a> {
    pub fn new(table: &'a Table, depth: usize, rate: f64) -> Self {
        Self {
            table,
            depth,
            rate,
            pairs: vec![0; table.rows()],
            rows: Vec::new(),
            spare: vec![0; table.rows()],
        }
    }

    /// Returns the round's tree for `output`, and adds it to that output's `scores`.
    pub fn grow(&mut self, round: &Round<'_>, output: usize, scores: &mut [f32]) -> Nodes {
        let (scale, total) = gradients::fill(round, output, scores, &mut self.pairs);
        let growth = Growth {
            table: self.table,
            pairs: &self.pairs,
            judge: Judge::new(scale, self.rate),
        };
        self.rows.clear();
        self.rows.extend(0..scores.len() as u32);
        let root = Bud {
            histogram: match growth.judge.can_split(total)
                && scores.len() > self.table.blocks.most_rows
            {
                true => self.table.histogram(&self.rows, &self.pairs, total),
                false => Vec::new(),
            },
            rows: &mut self.rows,
            spare: &mut self.spare,
            total,
        };
        let mut tree = Nodes::new(1);
        growth.branch(root, self.depth).record(&mut tree, 0, scores);
        tree.shrink_to_fit();
        tree
    }
}

impl<'a> Growth<'a> {
    fn branch(&self, bud: Bud<'a>, levels: usize) -> Branch<'a> {
        let Self { table, judge, .. } = self;
        let best = self
            .best(&bud)
            .filter(|&(_, left)| judge.lowers_the_loss(left, bud.total));
        let Some((cut, left)) = best else {
            return Branch::Leaf(bud.rows, judge.step(bud.total));
        };
        let totals = [left, bud.total - left];
        if levels == 1 || !totals.iter().any(|&total| judge.can_split(total)) {
            return Branch::Twig(bud.rows, cut, totals.map(|total| judge.step(total)));
        }
        let [left, right] = self.children(bud, &cut, totals);
        let work = table.work(left.rows.len().min(right.rows.len())) * (levels - 1);
        let branches = join_if(
            levels > 2 && work >= WORK_PER_TASK,
            || self.branch(left, levels - 1),
            || self.branch(right, levels - 1),
        );
        Branch::Fork(cut, Box::new(branches.into()))
    }

    /// The cut of the highest gain, and the sum to its left.
    fn best(&self, bud: &Bud<'_>) -> Option<(Cut<'a>, Pair)> {
        let Self {
            table,
            pairs,
            judge,
        } = self;
        let (rows, total) = (&*bud.rows, bud.total);
        if !judge.can_split(total) {
            return None;
        }
        if !bud.histogram.is_empty() {
            let place = judge.highest(&bud.histogram, total)?;
            return Some((table.cut(place), bud.histogram[place]));
        }
        let cut = table.cut(table.blocks.highest(judge, Node { rows, pairs, total })?);
        let if_left =
            |&row: &u32| pairs[row as usize] * Pair::from(cut.codes[row as usize] <= cut.bin);
        let left = rows.iter().map(if_left).sum();
        Some((cut, left))
    }

    /// Only the smaller child's histogram is added up; the other is what that leaves of the parent's.
    fn children(&self, parent: Bud<'a>, cut: &Cut<'_>, totals: [Pair; 2]) -> [Bud<'a>; 2] {
        let lefts = partition(parent.rows, parent.spare, cut);
        let (left, right_spare) = parent.rows.split_at_mut(lefts);
        let (right, left_spare) = parent.spare.split_at_mut(right_spare.len());
        let bud = |rows, spare, total| Bud {
            rows,
            spare,
            total,
            histogram: Vec::new(),
        };
        let small = usize::from(right.len() < left.len());
        let mut buds = [
            bud(left, left_spare, totals[0]),
            bud(right, right_spare, totals[1]),
        ];
        if buds[1 - small].rows.len() <= self.table.blocks.most_rows {
            return buds;
        }
        let added = self
            .table
            .histogram(buds[small].rows, self.pairs, totals[small]);
        if self.judge.can_split(totals[1 - small]) {
            let mut rest = parent.histogram;
            vectorised!({
                rest.iter_mut()
                    .zip(&added)
                    .for_each(|(all, part)| *all -= part)
            });
            buds[1 - small].histogram = rest;
        }
        if self.judge.can_split(totals[small]) {
            buds[small].histogram = added;
        }
        buds
    }
}

/// Moves the left rows to the front of `rows` and the others to that of `rights`, both in order,
/// and returns the number on the left.
#[inline(never)]
fn partition(rows: &mut [u32], rights: &mut [u32], &Cut { codes, bin, .. }: &Cut<'_>) -> usize {
    let mut lefts = 0;
    for seen in 0..rows.len() {
        // Every row is written to both sides and kept on one, which avoids an unpredictable branch.
        let row = rows[seen];
        (rows[lefts], rights[seen - lefts]) = (row, row);
        lefts += usize::from(codes[row as usize] <= bin);
    }
    lefts
}

impl Branch<'_> {
    /// Makes this the subtree at `node`, and adds its steps to `scores`.
    fn record(&self, tree: &mut Nodes, node: u32, scores: &mut [f32]) {
        match *self {
            Self::Leaf(rows, step) => {
                tree.output_mut(node)[0] = step.into();
                rows.iter().for_each(|&row| scores[row as usize] += step);
            }
            Self::Twig(rows, ref cut, steps) => {
                let leaves = tree.split(node, cut.column, cut.threshold);
                for (leaf, step) in leaves.into_iter().zip(steps) {
                    tree.output_mut(leaf)[0] = step.into();
                }
                let Cut { codes, bin, .. } = *cut;
                for &row in rows {
                    scores[row as usize] += steps[usize::from(codes[row as usize] > bin)];
                }
            }
            Self::Fork(ref cut, ref branches) => {
                let children = tree.split(node, cut.column, cut.threshold);
                for (branch, child) in branches.iter().zip(children) {
                    branch.record(tree, child, scores);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use mlval_core::Training;
    use mlval_data::generate::Classification;

    use super::super::direct::Blocks;
    use super::super::loss::Loss;
    use super::*;
    use crate::trees::bins::bin_columns;

    #[test]
    fn the_direct_search_grows_the_trees_that_histograms_do() {
        for (rows, width) in [(60, 130), (900, 37), (150, 600)] {
            let data = Classification::new(rows, width).generate(1).unwrap();
            let train = Training::from(&data);
            // Coarse, constant and repeated columns make ties.
            let mut x = train.x().to_matrix();
            x.column_mut(0).mapv_inplace(f64::round);
            x.column_mut(1).fill(2.0);
            let first = x.column(2).to_owned();
            x.column_mut(width - 1).assign(&first);
            let x = mlval_core::Features::from_matrix(x).unwrap();
            let train = train.with_features(x).unwrap();
            let (loss, _) = Loss::new(&train).unwrap();
            let boost = |table: &Table| {
                let (mut grower, mut scores) = (Grower::new(table, 7, 0.3), [vec![0.0; rows]]);
                let round = |_| grower.grow(&loss.round(&scores), 0, &mut scores[0]);
                (0..4).map(round).collect::<Vec<_>>()
            };
            let mut table = Table::new(bin_columns(&train), rows);
            assert!(table.blocks.most_rows > 0);
            let direct = boost(&table);
            table.blocks = Blocks::default();
            assert!(direct == boost(&table), "{rows} x {width}");
        }
    }
}
