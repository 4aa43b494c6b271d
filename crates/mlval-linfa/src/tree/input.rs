//! Cells and weights in the units where linfa's arithmetic is sound.

use mlval_core::{Error, Result};
use ndarray::{Array1, Array2, ArrayView1, ArrayView2};

use crate::guard;

/// An f32 counts exactly up to twice this. The spare half absorbs the rounding up of weights.
const MOST_WEIGHT: usize = 1 << 23;
/// A column's typical size is the median of this many of its cells.
const SAMPLE: usize = 31;

/// The training rows of positive weight.
pub(super) struct Input {
    pub(super) cells: Array2<f64>,
    pub(super) labels: Array1<usize>,
    /// Whole numbers, so that linfa's running sums are exact and one row can make a leaf.
    pub(super) weights: Array1<f32>,
}

impl Input {
    pub(super) fn new(
        cells: ArrayView2<f64>,
        codes: &[u32],
        weights: Option<&[f64]>,
    ) -> Result<Self> {
        if codes.len() > MOST_WEIGHT {
            return Err(Error::fit(format!(
                "linfa counts rows in f32, so it can take {MOST_WEIGHT} of them, but there are \
                 {}; train on a sample, or choose mlval's own tree",
                codes.len()
            )));
        }
        let Some(weights) = weights else {
            return Ok(Self {
                cells: cells.to_owned(),
                labels: codes.iter().map(|&code| code as usize).collect(),
                weights: Array1::ones(codes.len()),
            });
        };
        let rows: Vec<usize> = (0..codes.len()).filter(|&row| weights[row] > 0.0).collect();
        // Two steps, because the total of the raw weights may overflow.
        let first = power_of_two(weights.iter().copied().fold(0.0, f64::max), 0);
        let total = weights.iter().map(|weight| weight * first).sum();
        let second = power_of_two(total, MOST_WEIGHT.ilog2() as i32 - 1);
        let whole = |&row: &usize| (weights[row] * first * second).round().max(1.0) as f32;
        Ok(Self {
            cells: guard::gather(cells, &rows),
            labels: rows.iter().map(|&row| codes[row] as usize).collect(),
            weights: rows.iter().map(whole).collect(),
        })
    }
}

/// A power of two for each column, which keeps the order of its values and their midpoints.
///
/// linfa takes values within 1e-5 of each other as equal, so a typical value is moved up to 2³⁶.
pub(super) struct Units(Vec<f64>);

impl Units {
    pub(super) fn new(cells: ArrayView2<f64>) -> Self {
        let unit = |column: ArrayView1<f64>| {
            let sizes = column.iter().map(|cell| cell.abs()).filter(|&s| s > 0.0);
            let mut sizes: Vec<f64> = sizes.take(SAMPLE).collect();
            sizes.sort_unstable_by(f64::total_cmp);
            let median = sizes.get(sizes.len().saturating_sub(1) / 2);
            median.map_or(1.0, |&median| power_of_two(median, 36))
        };
        Self(cells.columns().into_iter().map(unit).collect())
    }

    /// linfa recurses for ever on a split whose midpoint overflows or rounds to the upper value. So
    /// values are bounded, and lose their last two bits to leave room for a midpoint.
    pub(super) fn convert(&self, column: usize, cell: f64) -> f64 {
        let bounded = (cell * self.0[column]).clamp(f64::MIN / 2.0, f64::MAX / 2.0);
        f64::from_bits(bounded.to_bits() & !0b11)
    }

    pub(super) fn convert_all(&self, cells: &mut Array2<f64>) {
        for mut row in cells.rows_mut() {
            for (column, cell) in row.iter_mut().enumerate() {
                *cell = self.convert(column, *cell);
            }
        }
    }
}

/// The power of two that takes a positive `size` to between 2^`exponent` and twice that.
fn power_of_two(size: f64, exponent: i32) -> f64 {
    let own = (size.to_bits() >> 52) as i32 - 1023;
    2f64.powi((exponent - own).clamp(-1022, 1023))
}
