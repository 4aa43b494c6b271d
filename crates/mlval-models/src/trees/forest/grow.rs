//! Grows one tree of a forest.
//!
//! A node's split depends only on its rows and its path, so a deep tree cut short is the shallow
//! tree.

use std::hint::select_unpredictable;
use std::ops::Range;

use mlval_split::derive_seed;

use super::bag::Bags;
use super::ranks::Column;
use super::search::Search;
use crate::trees::exact::Limits;
use crate::trees::exact::partition::part;
use crate::trees::impurity::Impurity;
use crate::trees::nodes::{Nodes, threshold_between};
use crate::trees::targets::Row;

/// What all trees of a forest are grown from.
pub(super) struct Grower<'a> {
    pub rows: &'a [Row],
    pub columns: &'a [Column],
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
        let mut bag = Bag::new(self.rows, &counts);
        let limits = Limits {
            depth: depths.iter().copied().max().unwrap_or(0),
            min_leaf: self.min_leaf,
        };
        let mut output = vec![0.0; self.classes.unwrap_or(1)];
        let mut nodes = Nodes::compact(output.len());
        let mut impurity = Impurity::new(self.classes.is_some(), true);
        let mut search = Search::new(self.columns, self.draws, self.min_leaf, bag.rows.len());
        let mut waiting = vec![(0, 0..bag.rows.len(), 0, seed)];
        while let Some((node, stretch, depth, seed)) = waiting.pop() {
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
                let (middle, threshold) = bag.part(&stretch, &self.columns[column], cut.limit);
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
struct Bag {
    /// A row weighs as much as it was drawn.
    rows: Vec<Row>,
    numbers: Vec<u32>,
    ranks: Vec<u32>,
    spare_rows: Vec<Row>,
    spare_numbers: Vec<u32>,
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
            ranks: vec![0; kept],
            spare_rows: Vec::new(),
            spare_numbers: Vec::new(),
        }
    }

    /// Moves the ranks below `limit` to the front of `stretch`. Returns where the others start, and
    /// the threshold between the two.
    fn part(&mut self, stretch: &Range<usize>, column: &Column, limit: u32) -> (usize, f64) {
        let (rows, numbers) = (
            &mut self.rows[stretch.clone()],
            &mut self.numbers[stretch.clone()],
        );
        let ranks = &mut self.ranks[..rows.len()];
        let (mut below, mut above) = column.ranks.gather(numbers, ranks);
        if above - below > 1 {
            for &rank in &*ranks {
                below = below.max(select_unpredictable(rank < limit, rank, 0));
                above = above.min(select_unpredictable(rank < limit, u32::MAX, rank));
            }
        }
        part(rows, &mut self.spare_rows, |at, row| {
            (row, ranks[at] >= limit)
        });
        let lefts = part(numbers, &mut self.spare_numbers, |at, number| {
            (number, ranks[at] >= limit)
        });
        let [below, above] = [below, above].map(|rank| column.values[rank as usize]);
        (stretch.start + lefts, threshold_between(below, above))
    }
}
