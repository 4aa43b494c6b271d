//! Counts the correctly ordered pairs of many unweighted rows without sorting them.
//!
//! The rows are dealt into buckets of consecutive scores, each small enough for the cache. Pairs
//! from different buckets are counted from the buckets' sizes. Within a bucket the positives go
//! into bins of about one key, so that a negative finds its place with a few comparisons. Crowded
//! bins are sorted, which bounds the worst case at O(n log n).

use std::ops::Range;

use super::sweep::{Entry, Sides};
use crate::support::{huge_pages::ask_for_huge_pages, run_all, run_chunks_of};

const ROWS_PER_BUCKET: usize = 1 << 14;
const MOST_BUCKETS: usize = 1 << 11;
/// A bin of up to this many keys is searched without a branch.
const WINDOW: usize = 4;

/// The pairs in which the positive row has the higher score, a tie being half of one.
pub(crate) fn ordered_pairs(rows: usize, entry: impl Fn(usize) -> Entry + Sync) -> (f64, Sides) {
    let buckets = Buckets::new(rows, &entry);
    let mut keys = vec![0_u64; rows];
    ask_for_huge_pages(&mut keys);
    let chunks = run_chunks_of(&mut keys, |rows, keys| {
        Dealt::new(rows, keys, &entry, &buckets)
    });
    let counts = run_all(buckets.count, |bucket| {
        let side = |positive: usize| {
            chunks
                .iter()
                .map(move |chunk| chunk.pile(2 * bucket + positive))
        };
        let size = |positive| side(positive).map(<[u64]>::len).sum::<usize>() as u128;
        let (negatives, positives) = (size(0), size(1));
        if negatives == 0 || positives == 0 {
            return (0, negatives, positives);
        }
        let index = Index::new(&side(1).collect::<Vec<_>>().concat());
        let halves = side(0).map(|keys| {
            u128::from(
                keys.iter()
                    .map(|&key| index.halves_before(key))
                    .sum::<u64>(),
            )
        });
        (halves.sum(), negatives, positives)
    });
    let (mut halves, mut negatives, mut positives) = (0, 0, 0);
    for (own_halves, own_negatives, own_positives) in counts {
        halves += own_halves + 2 * positives * own_negatives;
        negatives += own_negatives;
        positives += own_positives;
    }
    (
        halves as f64 / 2.0,
        Sides {
            positives: positives as f64,
            negatives: negatives as f64,
        },
    )
}

/// Cuts a range of keys into equal cells. Keys outside it go to the end cells.
#[derive(Clone, Copy)]
struct Grid {
    low: u64,
    span: u64,
    shift: u32,
}

impl Grid {
    /// Makes at most `2^bits` cells; `bits` is at least 1.
    fn new(low: u64, high: u64, bits: u32) -> Self {
        let span = high - low;
        Self {
            low,
            span,
            shift: (u64::BITS - span.leading_zeros()).saturating_sub(bits),
        }
    }

    fn cells(self) -> usize {
        (self.span >> self.shift) as usize + 1
    }

    #[inline]
    fn cell(self, key: u64) -> usize {
        (key.saturating_sub(self.low).min(self.span) >> self.shift) as usize
    }
}

/// Buckets of about equal size, judged from evenly spaced rows.
struct Buckets {
    count: usize,
    grid: Grid,
    of_cell: Vec<u16>,
}

impl Buckets {
    fn new(rows: usize, entry: impl Fn(usize) -> Entry) -> Self {
        let count = (rows / ROWS_PER_BUCKET).min(MOST_BUCKETS);
        if count < 2 {
            return Self {
                count: 1,
                grid: Grid::new(0, 0, 1),
                of_cell: vec![0],
            };
        }
        let mut probes: Vec<u64> = (0..rows)
            .step_by(rows / (16 * count))
            .map(|row| entry(row).key())
            .collect();
        probes.sort_unstable();
        // A few outliers must not stretch the grid.
        let grid = Grid::new(
            probes[4],
            probes[probes.len() - 5],
            (rows.ilog2() - 2).min(18),
        );
        let mut of_cell = Vec::with_capacity(grid.cells());
        for (at, &probe) in probes.iter().enumerate() {
            of_cell.resize(grid.cell(probe) + 1, (at * count / probes.len()) as u16);
        }
        Self {
            count,
            grid,
            of_cell,
        }
    }
}

/// The keys of a run of rows, in two piles for each bucket: negatives, then positives.
struct Dealt<'a> {
    keys: &'a [u64],
    starts: Vec<u32>,
}

impl<'a> Dealt<'a> {
    fn new(
        rows: Range<usize>,
        keys: &'a mut [u64],
        entry: impl Fn(usize) -> Entry,
        buckets: &Buckets,
    ) -> Self {
        let (grid, of_cell) = (buckets.grid, buckets.of_cell.as_slice());
        let pile =
            |entry: Entry| 2 * of_cell[grid.cell(entry.key())] + u16::from(entry.is_positive());
        let piles: Vec<u16> = rows.clone().map(|row| pile(entry(row))).collect();
        let mut starts = vec![0; 2 * buckets.count + 1];
        piles
            .iter()
            .for_each(|&pile| starts[usize::from(pile)] += 1);
        let mut end = 0;
        for start in &mut starts {
            end += *start;
            *start = end;
        }
        for (row, &pile) in rows.zip(&piles) {
            let start = &mut starts[usize::from(pile)];
            *start -= 1;
            keys[*start as usize] = entry(row).key();
        }
        Self { keys, starts }
    }

    fn pile(&self, pile: usize) -> &[u64] {
        &self.keys[self.starts[pile] as usize..self.starts[pile + 1] as usize]
    }
}

/// Keys in the order of their bins, and in full order within a crowded bin.
struct Index {
    grid: Grid,
    starts: Vec<usize>,
    /// Padded, so that a window can start at any key.
    keys: Vec<u64>,
}

impl Index {
    fn new(unsorted: &[u64]) -> Self {
        let (low, high) = unsorted.iter().fold((u64::MAX, 0), |(low, high), &key| {
            (low.min(key), high.max(key))
        });
        let grid = Grid::new(low, high, (unsorted.len().ilog2() + 2).min(18));
        let mut starts = vec![0; grid.cells() + 1];
        unsorted.iter().for_each(|&key| starts[grid.cell(key)] += 1);
        let mut crowded = Vec::new();
        let mut end = 0;
        for start in &mut starts {
            if *start > WINDOW {
                crowded.push(end..end + *start);
            }
            end += *start;
            *start = end;
        }
        let mut keys = vec![u64::MAX; unsorted.len() + WINDOW];
        for &key in unsorted {
            let start = &mut starts[grid.cell(key)];
            *start -= 1;
            keys[*start] = key;
        }
        crowded
            .into_iter()
            .for_each(|bin| keys[bin].sort_unstable());
        Self { grid, starts, keys }
    }

    /// Twice the number of lower keys, plus the number of equal ones.
    #[inline]
    fn halves_before(&self, key: u64) -> u64 {
        let bin = self.grid.cell(key);
        let (start, end) = (self.starts[bin], self.starts[bin + 1]);
        let halves = |other: u64| usize::from(other < key) + usize::from(other <= key);
        let within = if end - start <= WINDOW {
            // What the window takes in from later bins is higher than the key.
            self.keys[start..start + WINDOW]
                .iter()
                .map(|&other| halves(other))
                .sum()
        } else if self.keys[start] == self.keys[end - 1] {
            halves(self.keys[start]) * (end - start)
        } else {
            let keys = &self.keys[start..end];
            keys.partition_point(|&other| other < key) + keys.partition_point(|&other| other <= key)
        };
        (2 * start + within) as u64
    }
}
