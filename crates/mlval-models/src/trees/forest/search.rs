//! Draws a node's columns, and finds the best split among them.

use std::ops::Range;

use mlval_core::vectorised;
use mlval_split::derive_seed;

use super::grow::Grower;
use super::histogram::{Cut, Histogram};
use super::listed::Finder;
use super::marks::Fetched;
use super::ranks::{Column, Ranks, gather};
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
    marks: Fetched<'a>,
    finder: Finder,
    /// The node's ranks in the column being tried, and in the best one so far.
    tried: Vec<u32>,
    kept: Vec<u32>,
}

impl<'a> Search<'a> {
    pub fn new(grower: &Grower<'a>, rows: usize) -> Self {
        let &Grower {
            columns,
            draws,
            min_leaf,
            ..
        } = grower;
        Self {
            columns,
            draws,
            min_leaf,
            deck: (0..columns.len() as u32).collect(),
            swaps: Vec::new(),
            constant_in: vec![0..0; columns.len()],
            histogram: Histogram::new(),
            marks: Fetched::new(grower.marks),
            finder: Finder::default(),
            tried: vec![0; rows],
            kept: vec![0; rows],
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
        self.marks.next_node();
        self.finder.next_node();
        self.histogram.enter(node);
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
                std::mem::swap(&mut self.tried, &mut self.kept);
            }
        }
        while let Some(pick) = self.swaps.pop() {
            self.deck.swap(self.swaps.len(), pick);
        }
        best
    }

    /// `None` if the column is constant in `rows`; otherwise its best cut, if any is allowed.
    fn cut(&mut self, node: &Impurity, rows: &[u32], column: usize) -> Option<Option<Cut>> {
        let (ranks, min_leaf) = (&mut self.tried[..rows.len()], self.min_leaf);
        if let Some(listed) = self.columns[column].list_for(rows.len()) {
            let found = self.finder.find(listed, rows);
            let best = || {
                self.histogram
                    .best_of_listed(node, found, listed.common, min_leaf)
            };
            return (!found.is_empty()).then(best);
        }
        let span = match &self.columns[column].ranks {
            Ranks::Short(all) => gather(all, rows, ranks),
            Ranks::Long(all) => gather(all, rows, ranks),
            Ranks::Marked { .. } => {
                let marked = self.marks.column(column, rows)?;
                let is_roomy = min_leaf == 1 || {
                    let count = vectorised!(marked.iter().filter(|&is| is).count());
                    count.min(rows.len() - count) >= min_leaf
                };
                let gain = is_roomy.then(|| self.histogram.gain_of(node, marked, ranks));
                return Some(gain.map(|gain| Cut { gain, limit: 1 }));
            }
        };
        (span.0 < span.1).then(|| self.histogram.best(node, ranks, span, min_leaf))
    }

    /// The ranks of the `rows` just searched, in the `column` that was best.
    pub fn ranks(&mut self, rows: &[u32], column: usize) -> &[u32] {
        let ranks = &mut self.kept[..rows.len()];
        if let Some(listed) = self.columns[column].list_for(rows.len()) {
            ranks.fill(listed.common);
            for &(place, rank) in self.finder.find(listed, rows) {
                ranks[place as usize] = rank;
            }
        } else if let Ranks::Marked { rare, .. } = self.columns[column].ranks
            && let Some(marked) = self.marks.column(column, rows)
        {
            vectorised!(
                for (rank, is_marked) in ranks.iter_mut().zip(marked.iter()) {
                    *rank = rare ^ u32::from(!is_marked);
                }
            );
        }
        ranks
    }
}
