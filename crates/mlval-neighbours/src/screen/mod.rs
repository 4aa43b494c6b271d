//! Rules out nearly all rows in `f32`, with a bound on what rounding can hide.
//!
//! The pass over all pairs has no branch: it keeps only each query's least distance to each group of
//! rows. If `k` groups come within some distance then so do `k` rows, so only the groups within that
//! distance, about `k` of them, are looked at again.

mod kernel;
mod sparse;

use pulp::Simd;

use super::frame::{Frame, UNDERFLOW};
use super::lanes::{GROUP, Line, lesser, within};
use super::{BATCH, Points};

/// A row of a greater squared norm might overflow, and counts as infinitely far.
const FAR_ROW: f32 = 1e30;
/// The screen answers only while a query's squared norm and its limit are below this, which puts
/// every far row beyond the limit.
const FAR_QUERY: f32 = 1e28;

/// A cell of a sparse row costs about as much as this many of a dense one.
const SPARSE_COST: usize = 2;

/// For each query, the rows that may be among its nearest, or `None` if any row may be.
type Shortlists = Vec<Option<Vec<usize>>>;

pub(super) struct Screen {
    groups: Vec<Group>,
    /// The row in each place of each group. Spare places are infinitely far.
    rows: Vec<[usize; GROUP]>,
    frame: Frame,
}

enum Group {
    Dense(Vec<Line<GROUP>>),
    Sparse(sparse::Group),
}

impl Group {
    fn new(block: Vec<Line<GROUP>>) -> Self {
        let mut counts = [0_u32; GROUP];
        for cells in &block[1..] {
            (counts.iter_mut().zip(cells.0))
                .for_each(|(count, cell)| *count += u32::from(cell != 0.0));
        }
        let is_short = |count: u32| SPARSE_COST * (count as usize + 1) < block.len();
        match counts.into_iter().all(is_short) {
            true => Self::Sparse(sparse::Group::new(&block)),
            false => Self::Dense(block),
        }
    }
}

impl Screen {
    /// Whether there are rows enough to rule out, and few enough columns for the error bound.
    pub fn suits(points: &Points, k: usize) -> bool {
        points.len() >= 2 * k + GROUP && points.width() <= 100_000
    }

    pub fn new(points: &Points, rows: &[usize]) -> Self {
        let count = rows.len().div_ceil(GROUP);
        let mut screen = Self {
            groups: Vec::with_capacity(count),
            rows: vec![[0; GROUP]; count],
            frame: Frame::new(points),
        };
        for group in 0..count {
            // Adjacent rows are often alike, and the bound is tightest if they are in different groups.
            let members = || rows[group..].iter().step_by(count);
            let block = screen.block(members().map(|&row| points.row(row)), 1.0);
            screen.groups.push(Group::new(block));
            (screen.rows[group].iter_mut().zip(members())).for_each(|(place, &row)| *place = row);
        }
        screen
    }

    /// The work that a query spends on a typical row, in dense columns.
    pub fn cost(&self) -> f64 {
        let cost = |group: &Group| match group {
            Group::Dense(_) => self.frame.width(),
            Group::Sparse(group) => SPARSE_COST * group.terms(),
        };
        self.groups.iter().map(cost).sum::<usize>() as f64 / self.groups.len() as f64
    }

    /// Lays out up to `N` points for the kernel, with their cells times `factor`.
    #[inline(always)]
    fn block<'a, const N: usize>(
        &self,
        points: impl Iterator<Item = &'a [f64]>,
        factor: f32,
    ) -> Vec<Line<N>> {
        let mut block = vec![Line([0.0; N]); self.frame.width() + 1];
        let (norms, columns) = block.split_at_mut(1);
        let norms = &mut norms[0].0;
        let mut count = 0;
        for point in points {
            for (column, cell) in columns.iter_mut().zip(self.frame.cells(point)) {
                column.0[count] = cell;
            }
            count += 1;
        }
        norms[count..].fill(f32::INFINITY);
        for column in columns.iter() {
            (norms.iter_mut().zip(&column.0)).for_each(|(norm, cell)| *norm += cell * cell);
        }
        for column in columns {
            for (cell, &norm) in column.0.iter_mut().zip(norms.iter()) {
                *cell = if norm <= FAR_ROW { *cell * factor } else { 0.0 };
            }
        }
        (norms.iter_mut().filter(|norm| **norm > FAR_ROW)).for_each(|norm| *norm = f32::INFINITY);
        block
    }

    /// Given that `k` rows came out at `bound` or less, the most that one of the true `k` nearest can
    /// come out at, for a query of squared norm `norm`.
    ///
    /// With u = 2⁻²⁴ and d columns, a squared distance D is off by at most (3d + 10) u (|q|² + |x|²)
    /// to first order: 4 for rounding the cells, d for the norms and 2d + 6 for the sum. Taking
    /// c = (4d + 16) u covers the higher orders and the rounding in `f64`. As |x|² ≤ 2|q|² + 2D, the
    /// error is at most 3c|q|² + 2cD, whatever outliers there are.
    #[inline(always)]
    fn limit(&self, bound: f32, norm: f32) -> f32 {
        let c = (2 * self.frame.width() + 8) as f64 * f64::from(f32::EPSILON);
        let fixed = 3.0 * c * f64::from(norm) + UNDERFLOW;
        let kth_at_most = (f64::from(bound) + fixed) / (1.0 - 2.0 * c);
        ((kth_at_most * (1.0 + 2.0 * c) + fixed) as f32).next_up()
    }

    #[inline(always)]
    pub fn shortlists<S: Simd>(&self, simd: S, queries: &[f64], k: usize) -> Shortlists {
        let width = self.frame.width();
        let count = queries.len() / width;
        let queries = self.block::<BATCH>(queries.chunks_exact(width), -2.0);
        let norms = &queries[0].0;

        let mut least = Vec::with_capacity(self.rows.len());
        for group in &self.groups {
            least.push(match group {
                Group::Dense(block) => kernel::least(simd, block, &queries),
                Group::Sparse(group) => kernel::least(simd, group, &queries),
            });
        }
        // Nothing is within a limit of NaN, which so marks the queries that the screen gives up on.
        let mut limits = bound_on_k(&least, k);
        for (limit, &norm) in limits.iter_mut().zip(norms) {
            *limit = if norm < FAR_QUERY {
                self.limit(*limit, norm)
            } else {
                f32::NAN
            };
        }

        // Only rows too close for `f32` to tell apart make a list this long.
        let longest = 2 * GROUP * k + 1024;
        let mut lists: Vec<Vec<(f32, usize)>> = Vec::new();
        lists.resize_with(count, || Vec::with_capacity(2 * k + GROUP));
        let groups = self.groups.iter().zip(&self.rows);
        for ((group, rows), least) in groups.zip(&least) {
            for query in within(&least.0, &limits) {
                let distances = match group {
                    Group::Dense(block) => kernel::distances(simd, block, &queries, query).0,
                    Group::Sparse(group) => group.distances(&queries, query).0,
                };
                for place in within(&distances, &[limits[query]; GROUP]) {
                    lists[query].push((distances[place], rows[place]));
                }
                if lists[query].len() > longest {
                    limits[query] = f32::NAN;
                }
            }
        }

        let shorten = |(query, mut list): (usize, Vec<(f32, usize)>)| {
            let mut limit = Some(limits[query]).filter(|limit| !limit.is_nan())?;
            if list.len() > 2 * k || limit >= FAR_QUERY {
                let (_, &mut (kth, _), _) =
                    list.select_nth_unstable_by(k - 1, |a, b| a.0.total_cmp(&b.0));
                limit = limit.min(self.limit(kth, norms[query]));
                list.retain(|&(distance, _)| distance <= limit);
            }
            (limit < FAR_QUERY).then(|| list.into_iter().map(|(_, row)| row).collect())
        };
        lists.into_iter().enumerate().map(shorten).collect()
    }
}

/// For each query, a number that `k` of `lines` lie below, and not much above the least such number.
/// It is infinite where there is none.
#[inline(always)]
fn bound_on_k(lines: &[Line<BATCH>], k: usize) -> [f32; BATCH] {
    // The minima of a few times k buckets give nearly as low a bound as all lines would.
    let mut buckets = lines[..lines.len().min(4 * k + 16)].to_vec();
    for lines in lines.chunks(buckets.len()).skip(1) {
        for (bucket, line) in buckets.iter_mut().zip(lines) {
            for (least, &value) in bucket.0.iter_mut().zip(&line.0) {
                *least = lesser(value, *least);
            }
        }
    }
    // Bisects on the bits of the float: its exponent and the first nine of its mantissa.
    const LAST_BIT: u32 = 14;
    let mut too_low = [0_u32; BATCH];
    for bit in (LAST_BIT..31).rev() {
        let mut below = [0_u32; BATCH];
        for bucket in &buckets {
            for q in 0..BATCH {
                below[q] += u32::from(bucket.0[q] < f32::from_bits(too_low[q] | 1 << bit));
            }
        }
        for q in 0..BATCH {
            too_low[q] |= u32::from((below[q] as usize) < k) << bit;
        }
    }
    too_low.map(|bits| f32::from_bits((bits + (1 << LAST_BIT)).min(f32::INFINITY.to_bits())))
}
