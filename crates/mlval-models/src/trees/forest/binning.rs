//! Each node lays bins of its own between its lowest and highest rank. So nothing is sorted, the
//! bins grow finer on the way down, and any two distinct values can be parted in the end.

use std::ops::Range;

pub(super) const BINS: usize = 256;

/// One word marks which of so many bins hold rows.
pub(super) const WORD: usize = u64::BITS as usize;

/// Smaller nodes take one word of bins, and never visit the empty ones.
const FEWEST_ROWS_FOR_ALL_BINS: usize = 192;

/// Maps a node's ranks onto bins, evenly and in order.
#[derive(Clone, Copy)]
pub(super) struct Binning {
    lowest: u32,
    /// Bins to a rank, times 2³². At most one, so that few ranks get a bin each.
    slope: u64,
    /// The bin of the highest rank.
    pub last: usize,
}

impl Binning {
    #[inline(always)]
    pub fn new((lowest, highest): (u32, u32), rows: usize) -> Self {
        let bins = if rows < FEWEST_ROWS_FOR_ALL_BINS {
            WORD
        } else {
            BINS
        };
        let slope = ((bins as u64) << 32) / (u64::from(highest - lowest) + 1);
        let binning = Self {
            lowest,
            slope: slope.min(1 << 32),
            last: 0,
        };
        Self {
            last: binning.bin(highest),
            ..binning
        }
    }

    #[inline(always)]
    pub fn bin(self, rank: u32) -> usize {
        ((u64::from(rank - self.lowest) * self.slope) >> 32) as usize % BINS
    }

    pub fn first_rank(self, bin: usize) -> u32 {
        self.lowest + ((bin as u64) << 32).div_ceil(self.slope) as u32
    }

    /// The bins after which a cut leaves `min_leaf` rows on each side, given ranks and how many rows
    /// hold them.
    #[inline(always)]
    pub fn roomy_cuts(
        self,
        ranks: impl Iterator<Item = (u32, usize)>,
        min_leaf: usize,
    ) -> Range<usize> {
        if min_leaf == 1 {
            return 0..self.last;
        }
        let mut counts = [0_u32; BINS];
        ranks.for_each(|(rank, rows)| counts[self.bin(rank)] += rows as u32);
        let enough = || {
            let mut rows = 0;
            move |&count: &u32| {
                rows += count as usize;
                rows >= min_leaf
            }
        };
        let counts = &counts[..=self.last];
        let first = counts.iter().position(enough()).unwrap_or(self.last);
        first..counts.iter().rposition(enough()).unwrap_or(0)
    }
}

/// Visits the bins whose bits are set in `filled`, in order.
#[inline(always)]
pub(super) fn for_each_bin(filled: &[u64], mut visit: impl FnMut(usize)) {
    for (index, mut word) in filled.iter().copied().enumerate() {
        while word != 0 {
            visit((index * WORD + word.trailing_zeros() as usize) % BINS);
            word &= word - 1;
        }
    }
}
