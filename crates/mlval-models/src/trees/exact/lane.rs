//! A node's rows in the order of one column.
//!
//! Most columns make one lane, which lists every row. Where one value fills most of a column, as 0
//! does in a one-hot column, its rows are left out: one lane climbs from the lowest value towards
//! it and another descends from the highest. Either way, a split parts the first entries of a lane
//! from all other rows, and costs time only for the rows listed.

use crate::trees::columns::Listing;
use crate::trees::nodes::threshold_between;
use crate::trees::targets::Numbering;

/// Below this many entries, one thread deals with all of a node's lanes.
const FEWEST_ENTRIES_TO_SHARE: usize = 1 << 15;

/// The number of tasks that share a larger node's lanes.
const TASKS: usize = 6;

#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    /// The row's place within its node, which keeps look-ups close together.
    pub row: u32,
    /// The cell's place in [`Scale::values`].
    pub rank: u32,
}

/// What the ranks of a lane stand for.
pub(super) struct Scale {
    pub column: u32,
    pub descending: bool,
    /// The distinct values in the lane's order, then the value that was left out, if any.
    pub values: Vec<f64>,
}

pub(super) struct Lane<'a> {
    pub scale: &'a Scale,
    pub entries: &'a mut [Entry],
}

/// Parts the first `taken` entries of a lane from the node's other rows.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    pub lane: usize,
    pub taken: usize,
}

impl<'a> Lane<'a> {
    /// `None` if the lane cannot part a node of so many `rows`.
    #[inline]
    pub fn new(scale: &'a Scale, entries: &'a mut [Entry], rows: usize) -> Option<Self> {
        let varies = entries.first()?.rank != entries.last()?.rank || entries.len() < rows;
        varies.then_some(Self { scale, entries })
    }

    fn value(&self, entry: usize) -> f64 {
        self.scale.values[self.entries[entry].rank as usize]
    }
}

/// A column's ascending lane and, if it has a common value, its descending one.
pub(super) fn of_root(
    listing: &Listing,
    numbering: &Numbering,
) -> [Option<(Scale, Vec<Entry>)>; 2] {
    let cells = listing.sorted.values.iter().zip(&listing.sorted.rows);
    let below = listing.below_common();
    let above = listing
        .common
        .map(|_| ranked(listing, cells.clone().skip(below).rev(), numbering, true));
    [
        Some(ranked(listing, cells.take(below), numbering, false)),
        above,
    ]
}

fn ranked<'a>(
    listing: &Listing,
    cells: impl ExactSizeIterator<Item = (&'a f64, &'a u32)>,
    numbering: &Numbering,
    descending: bool,
) -> (Scale, Vec<Entry>) {
    let (mut entries, mut values) = (Vec::with_capacity(cells.len()), Vec::new());
    let mut last = f64::NAN;
    for (&value, &row) in cells {
        let Some(row) = numbering[row as usize] else {
            continue;
        };
        if value != last {
            values.push(value);
            last = value;
        }
        let rank = values.len() as u32 - 1;
        entries.push(Entry { row, rank });
    }
    values.extend(listing.common);
    let column = listing.column as u32;
    (
        Scale {
            column,
            descending,
            values,
        },
        entries,
    )
}

/// How many lanes each parallel task should take, or `None` if there is too little to share.
pub(super) fn per_task(lanes: &[Lane<'_>]) -> Option<usize> {
    let entries: usize = lanes.iter().map(|lane| lane.entries.len()).sum();
    (entries >= FEWEST_ENTRIES_TO_SHARE).then(|| lanes.len().div_ceil(TASKS))
}

/// The midpoint of the two values that `cut` falls between, in a node of so many `rows`.
pub(super) fn threshold(lanes: &[Lane<'_>], cut: Cut, rows: usize) -> f64 {
    let lane = &lanes[cut.lane];
    let holds_the_rest = |other: &&Lane<'_>| {
        other.scale.column == lane.scale.column
            && other.scale.descending != lane.scale.descending
            && other.entries.len() + cut.taken == rows
    };
    let next = if cut.taken < lane.entries.len() {
        lane.value(cut.taken)
    } else if let Some(opposite) = lanes.iter().find(holds_the_rest) {
        opposite.value(opposite.entries.len() - 1)
    } else {
        lane.scale.values[lane.scale.values.len() - 1]
    };
    let last = lane.value(cut.taken - 1);
    threshold_between(last.min(next), last.max(next))
}
