//! The one pass from the highest score to the lowest, behind every curve and area.

use crate::Result;
use crate::error::{NO_NEGATIVES, NO_POSITIVES, NO_WEIGHT};
use crate::support::pick;

/// A row with its score and side. Entries sort from the highest score down, and then by row.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Entry(u128);

/// Turns the bits of a float into an integer that falls as the float rises, and back.
#[inline]
fn flip(bits: u64) -> u64 {
    bits ^ (!(bits as i64 >> 63) as u64 >> 1)
}

impl Entry {
    #[inline]
    pub fn new(row: usize, positive: bool, score: f64) -> Self {
        // Adding zero turns -0 into 0, so that the two tie.
        let key = flip((score + 0.0).to_bits());
        Self(u128::from(key) << 64 | u128::from((row as u64) << 1 | u64::from(positive)))
    }

    /// Lower for a higher score, and never `u64::MAX`.
    #[inline]
    pub fn key(self) -> u64 {
        (self.0 >> 64) as u64
    }

    pub fn score(self) -> f64 {
        f64::from_bits(flip(self.key()))
    }

    #[inline]
    pub fn row(self) -> usize {
        (self.0 as u64 >> 1) as usize
    }

    #[inline]
    pub fn is_positive(self) -> bool {
        self.0 & 1 == 1
    }
}

pub(crate) fn sort(entries: &mut [Entry]) {
    entries.sort_unstable();
}

/// The weight of the positive and of the negative rows.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sides {
    pub positives: f64,
    pub negatives: f64,
}

impl Sides {
    pub fn total(self) -> f64 {
        self.positives + self.negatives
    }

    /// The weight on the side of this entry.
    #[inline]
    pub fn of(self, entry: Entry) -> f64 {
        pick(entry.is_positive(), self.positives, self.negatives)
    }

    /// An order can be judged only if both sides have rows.
    pub fn both(self) -> Result<Self> {
        match (self.positives > 0.0, self.negatives > 0.0) {
            (true, true) => Ok(self),
            (true, false) => Err(NO_NEGATIVES),
            (false, true) => Err(NO_POSITIVES),
            (false, false) => Err(NO_WEIGHT),
        }
    }
}

/// The entries that share one score.
#[derive(Clone, Copy)]
pub(crate) struct Tie<'a> {
    pub entries: &'a [Entry],
    pub own: Sides,
    /// The weight at this score or above it.
    pub reached: Sides,
}

/// Visits each tie of the sorted entries, and returns the weight of them all.
#[inline]
pub(crate) fn sweep<'a>(
    entries: &'a [Entry],
    weight: impl Fn(usize) -> f64,
    mut visit: impl FnMut(Tie<'a>),
) -> Sides {
    let mut reached = Sides::default();
    for entries in entries.chunk_by(|a, b| a.key() == b.key()) {
        let mut own = Sides::default();
        for entry in entries {
            let weight = weight(entry.row());
            let positive = pick(entry.is_positive(), weight, 0.0);
            own.positives += positive;
            own.negatives += weight - positive;
        }
        reached.positives += own.positives;
        reached.negatives += own.negatives;
        visit(Tie {
            entries,
            own,
            reached,
        });
    }
    reached
}
