//! Draws a node's columns, and finds the best split among them.

use std::ops::Range;

use mlval_split::derive_seed;

use super::histogram::{Cut, Histogram, marked};
use super::ranks::{Column, Ranks};
use crate::trees::impurity::Impurity;

/// The search of one tree, which must visit its nodes depth first.
pub(super) struct Search<'a> {
    columns: &'a [Column],
    /// The number of columns that a node draws.
    draws: usize,
    min_leaf: usize,
    /// The columns' numbers, which each node shuffles in part and then puts back in order.
    deck: Vec<u32>,
    swaps: Vec<usize>,
    /// For each column, the stretch of the bag in which it was last found to be constant.
    constant_in: Vec<Range<usize>>,
    histogram: Histogram,
    buffer: Vec<u32>,
}

impl<'a> Search<'a> {
    pub fn new(columns: &'a [Column], draws: usize, min_leaf: usize, rows: usize) -> Self {
        Self {
            columns,
            draws,
            min_leaf,
            deck: (0..columns.len() as u32).collect(),
            swaps: Vec::new(),
            constant_in: vec![0..0; columns.len()],
            histogram: Histogram::new(),
            buffer: vec![0; rows],
        }
    }

    /// The column and the cut for the node that holds this `stretch` of the `bag`. A constant
    /// column counts as drawn, but drawing goes on until one varies. The first drawn wins a tie.
    pub fn best(
        &mut self,
        node: &Impurity,
        bag: &[u32],
        stretch: &Range<usize>,
        seed: u64,
    ) -> Option<(usize, Cut)> {
        let (rows, width) = (&bag[stretch.clone()], self.columns.len());
        // All columns that part two rows gain the same.
        let draws = if rows.len() == 2 { 1 } else { self.draws };
        let (mut best, mut varies) = (None::<(usize, Cut)>, false);
        for drawn in 0..width {
            if varies && drawn >= draws {
                break;
            }
            let lot = u128::from(derive_seed(!seed, drawn as u64));
            let pick = drawn + ((lot * (width - drawn) as u128) >> 64) as usize;
            self.deck.swap(drawn, pick);
            self.swaps.push(pick);
            let column = self.deck[drawn] as usize;
            if self.constant_in[column].contains(&stretch.start) {
                continue;
            }
            let Some(cut) = self.cut(node, rows, column) else {
                self.constant_in[column] = stretch.clone();
                continue;
            };
            varies = true;
            if let Some(cut) = cut.filter(|cut| best.is_none_or(|(_, best)| cut.gain > best.gain)) {
                best = Some((column, cut));
            }
        }
        while let Some(pick) = self.swaps.pop() {
            self.deck.swap(self.swaps.len(), pick);
        }
        best
    }

    /// `None` if the column is constant in `rows`; otherwise its best cut, if any is allowed.
    fn cut(&mut self, node: &Impurity, rows: &[u32], column: usize) -> Option<Option<Cut>> {
        let buffer = &mut self.buffer[..rows.len()];
        match &self.columns[column].ranks {
            Ranks::Marked { marks, .. } => {
                let places = marked(marks, rows, buffer);
                let fewer = places.len().min(rows.len() - places.len());
                let cut = || Cut {
                    gain: self.histogram.gain_of(node, places),
                    limit: 1,
                };
                (fewer > 0).then_some((fewer >= self.min_leaf).then(cut))
            }
            ranks => {
                let span = ranks.gather(rows, buffer);
                (span.0 < span.1).then(|| self.histogram.best(node, buffer, span, self.min_leaf))
            }
        }
    }
}
