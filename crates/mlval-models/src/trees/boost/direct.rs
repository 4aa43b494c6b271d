//! Finds the split of a node of few rows straight from those rows, without keeping a histogram.
//!
//! Where a node has fewer rows than a column has bins, nearly all of a histogram's time goes into its
//! bins. Here one pass over the bins serves a block of columns side by side, and stays in the cache.
//! The split is the same.

use std::cmp::Reverse;

use mlval_core::vectorised;

use super::WORK_PER_TASK;
use super::gradients::Pair;
use super::histogram::Node;
use super::split::Judge;
use crate::trees::bins::{Binned, MAX_BINS};

/// The columns of a block.
const WIDTH: usize = 16;

/// Smaller histograms stay in the cache, and are as fast.
const FEWEST_CUTS: usize = 6000;

#[derive(Default)]
pub(super) struct Blocks {
    blocks: Vec<Block>,
    /// Two siblings of at most so many rows each are searched faster without histograms.
    pub most_rows: usize,
}

struct Block {
    /// Each row's bins. A missing column has all rows in its first bin, which allows no split.
    codes: Vec<[u8; WIDTH]>,
    /// The place of each column's first cut in a histogram.
    firsts: [usize; WIDTH],
    /// The most that a column has.
    bins: usize,
}

/// A gain and the place of its cut. The greatest is the best.
type Found = (i32, Reverse<usize>);

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Sums([Pair; WIDTH]);

impl Blocks {
    /// Takes each column that varies with the place of its first cut, and the number of lanes that
    /// a histogram packs them into.
    pub fn new(mut columns: Vec<(&Binned, usize)>, lanes: usize) -> Self {
        columns.sort_by_key(|(column, _)| Reverse(column.bins()));
        let cuts: usize = columns.iter().map(|(column, _)| column.bins() - 1).sum();
        let blocks = columns.chunks(WIDTH);
        let slots: usize = blocks.clone().map(|block| WIDTH * block[0].0.bins()).sum();
        // In rough processor cycles: what the bins cost less, and what a row costs more.
        let saved = (5 * cuts / 2 + 60 * lanes).saturating_sub(slots);
        let added = 3 * WIDTH * blocks.len() - lanes / 2;
        let most_rows = saved / added.max(1);
        if cuts < FEWEST_CUTS || most_rows == 0 {
            return Self::default();
        }
        let blocks = blocks.map(Block::new).collect();
        Self { blocks, most_rows }
    }

    /// The place of the first cut of the highest gain, if any gains.
    pub fn highest(&self, judge: &Judge, node: Node<'_>) -> Option<usize> {
        let (gain, Reverse(place)) = highest(&self.blocks, judge, node);
        (gain > 0).then_some(place)
    }
}

fn highest(blocks: &[Block], judge: &Judge, node: Node<'_>) -> Found {
    let work = |block: &Block| blocks.len() * WIDTH * (node.rows.len() + block.bins);
    let middle = blocks.len() / 2;
    if middle > 0 && work(&blocks[middle]) >= 4 * WORK_PER_TASK {
        let half = |blocks| move || highest(blocks, judge, node);
        let (first, second) = rayon::join(half(&blocks[..middle]), half(&blocks[middle..]));
        return first.max(second);
    }
    let mut sums = [Sums([0; WIDTH]); MAX_BINS];
    let found = blocks.iter().map(|block| {
        block.add_up(node, &mut sums);
        vectorised!(block.drain(*judge, node.total, &mut sums))
    });
    found.max().unwrap_or_default()
}

impl Block {
    fn new(columns: &[(&Binned, usize)]) -> Self {
        let mut block = Self {
            codes: vec![[0; WIDTH]; columns[0].0.codes.len()],
            firsts: [0; WIDTH],
            bins: columns[0].0.bins(),
        };
        for (at, &(column, first)) in columns.iter().enumerate() {
            block.firsts[at] = first;
            (block.codes.iter_mut().zip(&column.codes)).for_each(|(row, &code)| row[at] = code);
        }
        block
    }

    #[inline(never)]
    fn add_up(&self, node: Node<'_>, sums: &mut [Sums; MAX_BINS]) {
        // Fetched in a loop of their own, many rows wait for memory at once.
        let mut fetched = [[0; WIDTH]; 128];
        for rows in node.rows.chunks(fetched.len()) {
            (fetched.iter_mut().zip(rows))
                .for_each(|(codes, &row)| *codes = self.codes[row as usize]);
            for (codes, &row) in fetched.iter().zip(rows) {
                let pair = node.pairs[row as usize];
                for at in 0..WIDTH {
                    sums[usize::from(codes[at])].0[at] += pair;
                }
            }
        }
    }

    /// Finds the block's best cut, and leaves the `sums` at 0.
    #[inline(always)]
    fn drain(&self, judge: Judge, total: Pair, sums: &mut [Sums; MAX_BINS]) -> Found {
        let (mut lefts, mut gains, mut bins) = ([0; WIDTH], [0; WIDTH], [0_u32; WIDTH]);
        for (sums, bin) in sums[..self.bins].iter_mut().zip(0..) {
            for at in 0..WIDTH {
                lefts[at] += std::mem::take(&mut sums.0[at]);
                let gain = judge.gain(lefts[at], total);
                bins[at] = if gain > gains[at] { bin } else { bins[at] };
                gains[at] = gain.max(gains[at]);
            }
        }
        let mut best = Found::default();
        for at in 0..WIDTH {
            best = best.max((gains[at], Reverse(self.firsts[at] + bins[at] as usize)));
        }
        best
    }
}
