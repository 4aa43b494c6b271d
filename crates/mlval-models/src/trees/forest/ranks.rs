//! The training columns as ranks, which all trees of a forest read.

use mlval_core::Features;
use rayon::prelude::*;

use crate::trees::exact::columns::{self, OwnedLane};
use crate::trees::targets::Numbering;

/// Fewer cells are not worth another thread.
const CELLS_PER_TASK: usize = 1 << 15;

pub(super) struct Column {
    /// The distinct values, ascending. A cell's rank is its place here.
    pub values: Vec<f64>,
    pub ranks: Ranks,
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

/// One bit for each row.
pub(super) struct RowSet(Vec<u32>);

impl RowSet {
    pub fn new(members: impl ExactSizeIterator<Item = bool>) -> Self {
        let mut words = vec![0; members.len().div_ceil(32)];
        for (row, is_member) in members.enumerate() {
            words[row / 32] |= u32::from(is_member) << (row % 32);
        }
        Self(words)
    }

    #[inline]
    pub fn contains(&self, row: u32) -> bool {
        self.0[row as usize / 32] >> (row % 32) & 1 == 1
    }
}

/// Ranks the `rows` that have a number. `seed` changes only the order of the work.
pub(super) fn read(x: &Features, numbering: &Numbering, rows: usize, seed: u64) -> Vec<Column> {
    let lanes = columns::read(x, numbering, seed);
    let columns: Vec<_> = lanes.chunk_by(|a, b| a.0.column == b.0.column).collect();
    let columns = columns.into_par_iter().with_min_len(CELLS_PER_TASK / rows);
    columns.map(|lanes| Column::new(lanes, rows)).collect()
}

impl Column {
    fn new(lanes: &[OwnedLane], rows: usize) -> Self {
        let mut values = lanes[0].0.values.clone();
        // Rows that no lane lists hold the ascending lane's last value.
        let mut ranks = vec![values.len() as u32 - 1; rows];
        if let [(_, below), (descending, above)] = lanes {
            if below.len() + above.len() == rows {
                values.pop();
            }
            values.extend(descending.values.iter().rev().skip(1));
        }
        for (scale, entries) in lanes {
            for entry in entries {
                ranks[entry.row as usize] = match scale.descending {
                    true => values.len() as u32 - 1 - entry.rank,
                    false => entry.rank,
                };
            }
        }
        let ranks = match values.len() {
            ..=2 => {
                let rare = u32::from(2 * ranks.iter().sum::<u32>() as usize <= rows);
                let marks = RowSet::new(ranks.iter().map(|&rank| rank == rare));
                Ranks::Marked { marks, rare }
            }
            3..=0x1_0000 => Ranks::Short(ranks.iter().map(|&rank| rank as u16).collect()),
            _ => Ranks::Long(ranks),
        };
        Self { values, ranks }
    }
}

impl Ranks {
    /// Writes the ranks of `rows`, and returns the lowest and the highest.
    pub fn gather(&self, rows: &[u32], into: &mut [u32]) -> (u32, u32) {
        match self {
            Self::Marked { marks, rare } => {
                gather(rows, into, |row| rare ^ u32::from(!marks.contains(row)))
            }
            Self::Short(ranks) => gather(rows, into, |row| ranks[row as usize].into()),
            Self::Long(ranks) => gather(rows, into, |row| ranks[row as usize]),
        }
    }
}

#[inline]
fn gather(rows: &[u32], into: &mut [u32], rank_of: impl Fn(u32) -> u32) -> (u32, u32) {
    let (mut lowest, mut highest) = (u32::MAX, 0);
    for (rank, &row) in into.iter_mut().zip(rows) {
        *rank = rank_of(row);
        (lowest, highest) = (lowest.min(*rank), highest.max(*rank));
    }
    (lowest, highest)
}
