//! Arithmetic and plumbing that knows no metric.

pub(crate) mod huge_pages;
pub(crate) mod others;

use std::ops::Range;

use crate::{Resampler, Result, Sample, check};

/// Sums `N` series at once, pairwise, so that the error grows only with the log of the length.
pub(crate) fn sums<const N: usize>(
    rows: Range<usize>,
    terms: &impl Fn(usize) -> [f64; N],
) -> [f64; N] {
    if rows.len() <= 256 {
        // Separate sums, so that one addition need not wait for the last.
        let (mut lanes, mut row) = ([[0.0; N]; 4], rows.start);
        while row + 4 <= rows.end {
            for (at, lane) in lanes.iter_mut().enumerate() {
                *lane = add(*lane, terms(row + at));
            }
            row += 4;
        }
        let total = add(add(lanes[0], lanes[1]), add(lanes[2], lanes[3]));
        return (row..rows.end).fold(total, |total, row| add(total, terms(row)));
    }
    let middle = rows.start + rows.len() / 2;
    add(
        sums(rows.start..middle, terms),
        sums(middle..rows.end, terms),
    )
}

#[inline]
pub(crate) fn add<const N: usize>(a: [f64; N], b: [f64; N]) -> [f64; N] {
    std::array::from_fn(|at| a[at] + b[at])
}

/// `weight * value`, except that a row of no weight adds nothing even if its value is not finite.
#[inline]
pub(crate) fn weigh(weight: f64, value: f64) -> f64 {
    if weight == 0.0 { 0.0 } else { weight * value }
}

/// `if condition { a } else { b }` with no branch, for a condition that changes from row to row.
#[inline]
pub(crate) fn pick(condition: bool, a: f64, b: f64) -> f64 {
    // The compiler turns any choice between floats that it can see through back into a branch.
    let mask = std::hint::black_box(u64::from(condition)).wrapping_neg();
    f64::from_bits(a.to_bits() & mask | b.to_bits() & !mask)
}

/// Lends a buffer of default values, from the stack when it is short.
pub(crate) fn with_buffer<T: Copy + Default, R>(
    length: usize,
    work: impl FnOnce(&mut [T]) -> R,
) -> R {
    const ON_STACK: usize = 32;
    if length <= ON_STACK {
        work(&mut [T::default(); ON_STACK][..length])
    } else {
        work(&mut vec![T::default(); length])
    }
}

/// Runs numbered tasks, on all threads with the `rayon` feature, and keeps their order.
pub(crate) fn run_all<T: Send>(tasks: usize, task: impl Fn(usize) -> T + Send + Sync) -> Vec<T> {
    #[cfg(feature = "rayon")]
    if tasks > 1 {
        use rayon::prelude::*;
        return (0..tasks).into_par_iter().map(task).collect();
    }
    (0..tasks).map(task).collect()
}

/// Fewer rows than this are not worth a second thread.
const CHUNK: usize = 1 << 17;

/// Runs `task` on each run of rows. The runs do not depend on the number of threads.
pub(crate) fn run_chunks<T: Send>(
    rows: usize,
    task: impl Fn(Range<usize>) -> T + Send + Sync,
) -> Vec<T> {
    run_all(rows.div_ceil(CHUNK), |chunk| {
        task(chunk * CHUNK..rows.min((chunk + 1) * CHUNK))
    })
}

/// [`run_chunks`], handing each task its own part of `buffer`.
pub(crate) fn run_chunks_of<'a, B: Send, T: Send>(
    buffer: &'a mut [B],
    task: impl Fn(Range<usize>, &'a mut [B]) -> T + Send + Sync,
) -> Vec<T> {
    #[cfg(feature = "rayon")]
    use rayon::prelude::*;
    #[cfg(feature = "rayon")]
    let parts = buffer.par_chunks_mut(CHUNK);
    #[cfg(not(feature = "rayon"))]
    let parts = buffer.chunks_mut(CHUNK);
    parts
        .enumerate()
        .map(|(chunk, part)| task(chunk * CHUNK..chunk * CHUNK + part.len(), part))
        .collect()
}

/// The weights of a resample.
#[derive(Clone, Copy)]
pub(crate) struct Drawn<'a> {
    counts: &'a [u32],
    weights: Option<&'a [f64]>,
}

impl Drawn<'_> {
    #[inline]
    pub fn weight(&self, row: usize) -> f64 {
        let count = f64::from(self.counts[row]);
        self.weights.map_or(count, |weights| count * weights[row])
    }
}

/// Makes a resampler out of a score of reweighted rows.
pub(crate) fn reweighting<'a>(
    sample: &Sample<'a>,
    score: impl Fn(Drawn<'_>) -> Result<f64> + Send + Sync + 'a,
) -> Resampler<'a> {
    let (rows, weights) = (sample.len(), sample.weights);
    Box::new(move |counts| {
        check::same_length(rows, "counts", counts.len())?;
        score(Drawn { counts, weights })
    })
}
