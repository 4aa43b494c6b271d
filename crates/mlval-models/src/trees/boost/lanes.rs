//! Packs binned columns into lanes of one byte for each row.
//!
//! Columns share a lane if no row has two of them outside their commonest bins, as with the one-hot
//! columns of a category. A row then costs one addition for the lane, not one for each column.

use crate::trees::bins::{Binned, MAX_BINS};

/// How many of the latest lanes a column tries to join. All of them would take quadratic time.
const LANES_TRIED: usize = 8;

pub(super) struct Lane {
    /// Each row's slot. A row in the commonest bin of all members has that slot of the first.
    pub slots: Vec<u8>,
    pub members: Vec<Member>,
}

/// A column whose bins have the slots from `first` on.
pub(super) struct Member {
    pub column: usize,
    pub first: usize,
    pub bins: usize,
    pub commonest: usize,
}

/// Constant columns get no lane.
pub(super) fn pack(columns: &[Binned]) -> Vec<Lane> {
    let mut lanes: Vec<Lane> = Vec::new();
    for (column, binned) in columns.iter().enumerate().filter(|(_, c)| c.bins() > 1) {
        let (commonest, rows) = commonest(binned);
        let member = Member {
            column,
            first: 0,
            bins: binned.bins(),
            commonest,
        };
        let is_sparse = 2 * rows >= binned.codes.len();
        let mut latest = lanes.iter_mut().rev().take(LANES_TRIED);
        match latest.find(|lane| is_sparse && lane.admits(&member, &binned.codes)) {
            Some(lane) => lane.add(member, &binned.codes),
            None => lanes.push(Lane {
                slots: binned.codes.clone(),
                members: vec![member],
            }),
        }
    }
    lanes
}

/// The bin with the most rows, and their number.
fn commonest(column: &Binned) -> (usize, usize) {
    // Neighbouring rows count apart, so that a run of one bin does not wait on one counter.
    let mut counts = [[0_u32; 4]; MAX_BINS];
    for (row, &code) in column.codes.iter().enumerate() {
        counts[usize::from(code)][row % 4] += 1;
    }
    let rows = counts
        .iter()
        .map(|parts| parts.iter().sum::<u32>() as usize);
    let bins = rows.take(column.bins()).enumerate();
    bins.max_by_key(|&(_, rows)| rows).unwrap_or_default()
}

impl Lane {
    fn used(&self) -> usize {
        self.members.last().map_or(0, |last| last.first + last.bins)
    }

    fn admits(&self, member: &Member, codes: &[u8]) -> bool {
        let (vacant, commonest) = (self.members[0].commonest as u8, member.commonest as u8);
        let clashes = |(slots, codes): (&[u8], &[u8])| {
            let rows = slots.iter().zip(codes);
            rows.fold(false, |any, (&slot, &code)| {
                any | (slot != vacant) & (code != commonest)
            })
        };
        self.used() + member.bins <= MAX_BINS
            && !self.slots.chunks(512).zip(codes.chunks(512)).any(clashes)
    }

    fn add(&mut self, member: Member, codes: &[u8]) {
        let (first, commonest) = (self.used(), member.commonest as u8);
        for (slot, &code) in self.slots.iter_mut().zip(codes) {
            *slot = if code == commonest {
                *slot
            } else {
                first as u8 + code
            };
        }
        self.members.push(Member { first, ..member });
    }
}
