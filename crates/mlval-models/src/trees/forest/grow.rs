//! Grows one tree of a forest.
//!
//! A node's split depends only on its rows and its path, so a deep tree cut short is the shallow
//! tree.

use std::hint::select_unpredictable;
use std::ops::Range;

use mlval_core::vectorised;
use mlval_split::derive_seed;

use super::bag::Bags;
use super::marks::Marks;
use super::ranks::Column;
use super::search::Search;
use crate::trees::exact::Limits;
use crate::trees::impurity::Impurity;
use crate::trees::nodes::{Nodes, threshold_between};
use crate::trees::targets::Row;

/// What all trees of a forest are grown from.
pub(super) struct Grower<'a> {
    pub rows: &'a [Row],
    pub columns: &'a [Column],
    pub marks: &'a Marks,
    pub bags: &'a Bags,
    pub classes: Option<usize>,
    /// The number of columns that a node draws.
    pub draws: usize,
    pub min_leaf: usize,
}

impl Grower<'_> {
    /// Tree `number`, which can be read only at these `depths`.
    pub fn tree(&self, number: usize, depths: &[usize]) -> Nodes {
        let (counts, seed) = self.bags.draw(number);
        // A node's children get its rows in the other bag.
        let bag = Bag::new(self.rows, &counts);
        let drawn = bag.rows.len();
        let [even, odd] = &mut [bag.clone(), bag];
        let limits = Limits {
            depth: depths.iter().copied().max().unwrap_or(0),
            min_leaf: self.min_leaf,
        };
        let mut output = vec![0.0; self.classes.unwrap_or(1)];
        let mut nodes = Nodes::compact(output.len());
        let mut impurity = Impurity::new(self.classes.is_some(), true);
        let mut search = Search::new(self, drawn);
        let mut waiting = vec![(0, 0..drawn, 0_usize, seed)];
        while let Some((node, stretch, depth, seed)) = waiting.pop() {
            let (bag, next) = match depth % 2 {
                0 => (&*even, &mut *odd),
                _ => (&*odd, &mut *even),
            };
            let rows = &bag.rows[stretch.clone()];
            output.fill(0.0);
            impurity.summarise(rows, &mut output);
            let mut split = None;
            if limits.allow_split(rows, depth) {
                impurity.prepare(rows);
                split = search.best(&impurity, &bag.numbers, &stretch, seed);
            }
            if split.is_none() || depths.contains(&depth) {
                nodes.set_output(node, &output);
            }
            if let Some((column, cut)) = split {
                let ranks = search.ranks(&bag.numbers[stretch.clone()], column);
                let (middle, gap) = bag.part(&stretch, ranks, cut.limit, next);
                let [below, above] = gap.map(|rank| self.columns[column].values[rank as usize]);
                let threshold = threshold_between(below, above);
                let [left, right] = nodes.split(node, column as u32, threshold);
                waiting.push((right, middle..stretch.end, depth + 1, derive_seed(seed, 1)));
                waiting.push((left, stretch.start..middle, depth + 1, derive_seed(seed, 0)));
            }
        }
        nodes.shrink_to_fit();
        nodes
    }
}

/// The rows that a tree drew, each once. Every node holds one stretch of them.
#[derive(Clone)]
struct Bag {
    /// A row weighs as much as it was drawn.
    rows: Vec<Row>,
    numbers: Vec<u32>,
}

impl Bag {
    fn new(all: &[Row], counts: &[u32]) -> Self {
        // Every number is written and only some are kept, which avoids an unpredictable branch.
        let (mut numbers, mut kept) = (vec![0; all.len()], 0);
        for (&count, number) in counts.iter().zip(0..) {
            numbers[kept] = number;
            kept += usize::from(count > 0);
        }
        numbers.truncate(kept);
        let row = |&number: &u32| Row {
            target: all[number as usize].target,
            weight: counts[number as usize].into(),
        };
        Self {
            rows: numbers.iter().map(row).collect(),
            numbers,
        }
    }

    /// Copies `stretch` to the `next` bag, with the rows whose `ranks` are below `limit` first. Returns
    /// where the others start, and the ranks on each side of the limit.
    #[inline(never)]
    fn part(
        &self,
        stretch: &Range<usize>,
        ranks: &[u32],
        limit: u32,
        next: &mut Self,
    ) -> (usize, [u32; 2]) {
        let (lefts, gap) = vectorised!({
            let (mut lefts, mut below, mut above) = (0, 0, u32::MAX);
            for &rank in ranks {
                lefts += u32::from(rank < limit);
                below = below.max(select_unpredictable(rank < limit, rank, 0));
                above = above.min(select_unpredictable(rank < limit, u32::MAX, rank));
            }
            (lefts as usize, [below, above])
        });
        let from = self.rows[stretch.clone()]
            .iter()
            .zip(&self.numbers[stretch.clone()]);
        let (rows, numbers) = (
            &mut next.rows[stretch.clone()],
            &mut next.numbers[stretch.clone()],
        );
        let (mut left, mut right) = (0, lefts);
        for ((&row, &number), &rank) in from.zip(ranks) {
            let place = select_unpredictable(rank < limit, left, right);
            (rows[place], numbers[place]) = (row, number);
            left += usize::from(rank < limit);
            right += usize::from(rank >= limit);
        }
        (stretch.start + lefts, gap)
    }
}
