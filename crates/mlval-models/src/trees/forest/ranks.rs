//! The training columns as ranks, which all trees of a forest read.

use std::ops::Range;

use super::listed::{Listed, RAREST};
use super::marks::RowSet;
use crate::trees::columns::Listing;
use crate::trees::targets::Numbering;

pub(super) struct Column {
    /// The distinct values, ascending. A cell's rank is its place here.
    pub values: Vec<f64>,
    pub ranks: Ranks,
    pub listed: Option<Listed>,
}

/// Each row's rank, in as few bytes as will do, since trees read them out of order.
pub(super) enum Ranks {
    /// At most two values. Only the rows that hold the rarer one, of rank `rare`, are marked.
    Marked {
        marks: RowSet,
        rare: u32,
    },
    Short(Vec<u16>),
    Long(Vec<u32>),
}

impl Column {
    /// Ranks the `rows` that have a number.
    pub fn new(listing: &Listing, numbering: &Numbering, rows: usize) -> Self {
        const UNLISTED: u32 = u32::MAX;
        let (mut values, mut ranks) = (Vec::new(), vec![UNLISTED; rows]);
        let mut rank = |places: Range<usize>, values: &mut Vec<f64>| {
            let cells = listing.sorted.values[places.clone()].iter();
            for (&value, &row) in cells.zip(&listing.sorted.rows[places]) {
                let Some(number) = numbering[row as usize] else {
                    continue;
                };
                if values.last() != Some(&value) {
                    values.push(value);
                }
                ranks[number as usize] = values.len() as u32 - 1;
            }
        };
        let (listed, below) = (&listing.sorted.rows, listing.below_common());
        rank(0..below, &mut values);
        let mut short_list = None;
        if let Some(common) = listing.common {
            let numbered = listed
                .iter()
                .filter(|&&row| numbering[row as usize].is_some());
            let common_rank = values.len() as u32;
            values.extend((numbered.count() < rows).then_some(common));
            rank(below..listed.len(), &mut values);
            if listed.len() * RAREST <= rows {
                let numbers = listed.iter().filter_map(|&row| numbering[row as usize]);
                let mut cells: Vec<_> = numbers.map(|row| (row, ranks[row as usize])).collect();
                cells.sort_unstable();
                short_list = Some(Listed {
                    common: common_rank,
                    cells,
                });
            }
            for rank in &mut ranks {
                *rank = if *rank == UNLISTED {
                    common_rank
                } else {
                    *rank
                };
            }
        }
        values.shrink_to_fit();
        let ranks = match values.len() {
            ..=2 => {
                let rare = u32::from(2 * ranks.iter().sum::<u32>() as usize <= rows);
                let marks = RowSet::new(ranks.iter().map(|&rank| rank == rare));
                Ranks::Marked { marks, rare }
            }
            3..=0x1_0000 => Ranks::Short(ranks.iter().map(|&rank| rank as u16).collect()),
            _ => Ranks::Long(ranks),
        };
        Self {
            values,
            ranks,
            listed: short_list,
        }
    }

    /// The list, if that is the quicker way through a node of so many `rows`. Some of them then hold
    /// the common value.
    #[inline]
    pub fn list_for(&self, rows: usize) -> Option<&Listed> {
        // Marks are read several times as fast as ranks.
        let factor = if self.values.len() <= 2 { 8 } else { 1 };
        self.listed
            .as_ref()
            .filter(|listed| listed.cells.len() * factor < rows)
    }

    pub fn marks(&self) -> Option<&RowSet> {
        match &self.ranks {
            Ranks::Marked { marks, .. } => Some(marks),
            _ => None,
        }
    }
}

/// Writes the `ranks` of `rows`, and returns the lowest and the highest.
#[inline(never)]
pub(super) fn gather(
    ranks: &[impl Copy + Into<u32>],
    rows: &[u32],
    into: &mut [u32],
) -> (u32, u32) {
    let (mut lowest, mut highest) = (u32::MAX, 0);
    for (rank, &row) in into.iter_mut().zip(rows) {
        *rank = ranks[row as usize].into();
        (lowest, highest) = (lowest.min(*rank), highest.max(*rank));
    }
    (lowest, highest)
}
