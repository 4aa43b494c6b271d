//! Keeping `f32` arithmetic fast.

use mlval_core::{Error, Features, Result};

/// The weights and moments of a dead unit decay into subnormal numbers, which many processors take
/// a hundred times longer to multiply. A product of three numbers of this size is still normal.
pub(super) const NEGLIGIBLE: f32 = 1e-12;

/// The parameters that one thread updates at a time.
pub(super) const CHUNK: usize = 1 << 13;

/// Zero for a `value` smaller in size than `floor`. NaN stays NaN.
#[inline(always)]
pub(super) fn flush(value: f32, floor: f32) -> f32 {
    if value.abs() < floor { 0.0 } else { value }
}

/// `count` rows of `x` from `first` on, end to end.
pub(super) fn cells(x: &Features, first: usize, count: usize) -> Result<Vec<f32>> {
    let mut row = vec![0.0; x.width()];
    let mut cells = Vec::with_capacity(count * x.width());
    for at in first..first + count {
        x.copy_rows(at, &mut row);
        cells.extend(row.iter().map(|&cell| flush(cell as f32, NEGLIGIBLE)));
    }
    if all_finite(&cells) {
        return Ok(cells);
    }
    let at = cells.iter().take_while(|cell| cell.is_finite()).count();
    Err(Error::fit(format!(
        "column `{}` holds a value beyond ±3e38, which is too large for mlp; rescale the column",
        x.columns()[at % x.width()].name
    )))
}

pub(super) fn all_finite(values: &[f32]) -> bool {
    // Without an early exit the scan is vectorised.
    values.iter().fold(true, |all, v| all & v.is_finite())
}
