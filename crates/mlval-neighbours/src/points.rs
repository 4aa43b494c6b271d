//! The training rows, and the one definition of distance and order.

use std::cmp::Ordering;

/// The centre and the spread come from this many rows.
const SAMPLE: usize = 31;

/// Differences between this and its inverse have squares far from the limits of `f64`.
pub(super) const WIDEST_SPREAD: f64 = 1e100;

/// A training row, as seen from a query.
///
/// ```
/// use mlval_neighbours::{Neighbour, Search};
///
/// let nearest = Search::new(vec![0.0, 10.0], 1, 1).nearest(vec![7.0]);
/// assert_eq!(nearest, [Neighbour { squared: 9.0, row: 1 }]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Neighbour {
    /// The squared distance, in a unit that all queries share.
    pub squared: f64,
    /// Its place among the rows of the search.
    pub row: usize,
}

/// Distance, then row.
impl Ord for Neighbour {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        // The bits of a float that is not negative sort as it does.
        let key = |n: &Self| (u128::from(n.squared.to_bits()) << 64) | n.row as u128;
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Neighbour {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// No distance is NaN.
impl Eq for Neighbour {}

pub(super) struct Points {
    cells: Vec<f64>,
    width: usize,
    /// Multiplies every cell. It is 1 unless typical squares would overflow or vanish, and always a
    /// power of two, which rounds nothing.
    unit: f64,
}

impl Points {
    pub fn new(cells: Vec<f64>, width: usize) -> Self {
        let mut points = Self {
            cells,
            width,
            unit: 1.0,
        };
        let spread = points.spread(&points.centre());
        if !(1.0 / WIDEST_SPREAD..=WIDEST_SPREAD).contains(&spread) {
            let largest = points
                .cells
                .iter()
                .fold(0.0, |most, cell| cell.abs().max(most));
            let unit = (1.0 / spread).clamp(1e-300, 1e300).min(1e300 / largest);
            // Clearing the mantissa leaves a power of two.
            points.unit = f64::from_bits(unit.to_bits() >> 52 << 52);
            points
                .cells
                .iter_mut()
                .for_each(|cell| *cell *= points.unit);
        }
        points
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.cells.len() / self.width
    }

    #[inline(always)]
    pub fn width(&self) -> usize {
        self.width
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[f64] {
        &self.cells[row * self.width..][..self.width]
    }

    /// Brings queries to the unit of the points.
    pub fn convert(&self, queries: &mut [f64]) {
        queries.iter_mut().for_each(|cell| *cell *= self.unit);
    }

    /// A point amid the rows, which outliers do not move.
    pub fn centre(&self) -> Vec<f64> {
        let middle = |column| median(self.sample().map(|row| row[column]).collect());
        (0..self.width)
            .map(|column| middle(column).unwrap_or(0.0))
            .collect()
    }

    /// How far a typical row lies from `centre`, in its furthest column. It is above 0.
    pub fn spread(&self, centre: &[f64]) -> f64 {
        let reach = |row: &[f64]| {
            let gaps = row.iter().zip(centre).map(|(a, b)| (a - b).abs());
            Some(gaps.fold(0.0, f64::max)).filter(|&reach| reach > 0.0)
        };
        median(self.sample().filter_map(reach).collect())
            .or_else(|| self.cells.chunks_exact(self.width).find_map(reach))
            .unwrap_or(1.0)
    }

    fn sample(&self) -> impl Iterator<Item = &[f64]> {
        self.cells
            .chunks_exact(self.width)
            .step_by(self.len().div_ceil(SAMPLE))
    }

    /// The `k` of `rows` that are nearest to `query`, in order.
    #[inline(always)]
    pub fn nearest_of<'a>(
        &self,
        rows: impl ExactSizeIterator<Item = usize>,
        query: &[f64],
        k: usize,
        scratch: &'a mut Vec<Neighbour>,
    ) -> &'a [Neighbour] {
        scratch.resize(
            rows.len(),
            Neighbour {
                squared: 0.0,
                row: 0,
            },
        );
        for (neighbour, row) in scratch.iter_mut().zip(rows) {
            let squared = squared_distance(query, self.row(row));
            *neighbour = Neighbour { squared, row };
        }
        if scratch.len() > k + k / 4 + 4 {
            scratch.select_nth_unstable(k);
            scratch.truncate(k);
        }
        scratch.sort_unstable();
        &scratch[..k]
    }
}

/// The order of the sums is fixed and nothing is fused, so every processor gives the same bits.
#[inline(always)]
pub(super) fn squared_distance(a: &[f64], b: &[f64]) -> f64 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<4>(), b.as_chunks::<4>());
    let mut sums = [0.0; 4];
    for (a, b) in a.iter().zip(b) {
        for lane in 0..4 {
            sums[lane] += (a[lane] - b[lane]) * (a[lane] - b[lane]);
        }
    }
    let mut sum = (sums[0] + sums[2]) + (sums[1] + sums[3]);
    for (a, b) in a_rest.iter().zip(b_rest) {
        sum += (a - b) * (a - b);
    }
    sum
}

fn median(mut values: Vec<f64>) -> Option<f64> {
    let middle = values.len().checked_sub(1)? / 2;
    Some(*values.select_nth_unstable_by(middle, f64::total_cmp).1)
}
