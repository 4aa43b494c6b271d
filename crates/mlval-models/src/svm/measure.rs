//! Squared distances and dot products between rows.
//!
//! Each is summed column by column, so its bits do not depend on what it is computed beside.
//! Distances are sums of squared differences, which do not cancel for near-duplicates.

use pulp::Simd;

/// The rows in one block.
pub(super) const LANES: usize = 16;

/// The rows that meet a block at once.
pub(super) const TILE: usize = 4;

/// One number for each row of a block.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Line(pub [f64; LANES]);

/// Lays rows out in blocks of `width` lines, one to a column. Zeros fill the last block.
pub(super) fn pack<'a>(rows: impl ExactSizeIterator<Item = &'a [f64]>, width: usize) -> Vec<Line> {
    let mut lines = vec![Line([0.0; LANES]); rows.len().div_ceil(LANES) * width];
    for (index, row) in rows.enumerate() {
        for (line, &cell) in lines[index / LANES * width..].iter_mut().zip(row) {
            line.0[index % LANES] = cell;
        }
    }
    lines
}

/// What a kernel is a function of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Measure {
    Distance,
    Dot,
}

impl Measure {
    /// The measure between a row and itself.
    pub fn own(self, row: &[f64]) -> f64 {
        match self {
            Self::Distance => 0.0,
            Self::Dot => squared_norm(row),
        }
    }

    /// The measure between each of `rows` and each row of `block`.
    #[inline(always)]
    pub fn between<S: Simd, const N: usize>(
        self,
        simd: S,
        rows: [&[f64]; N],
        block: &[Line],
    ) -> [[f64; LANES]; N] {
        match self {
            Self::Distance => sums::<S, N, true>(simd, rows, block),
            Self::Dot => sums::<S, N, false>(simd, rows, block),
        }
    }
}

pub(super) fn squared_norm(row: &[f64]) -> f64 {
    row.iter().map(|cell| cell * cell).sum()
}

#[inline(always)]
fn sums<S: Simd, const N: usize, const DISTANCE: bool>(
    simd: S,
    mut rows: [&[f64]; N],
    block: &[Line],
) -> [[f64; LANES]; N] {
    for row in &mut rows {
        *row = &row[..block.len()];
    }
    let mut result = [[0.0; LANES]; N];
    // Two vectors for each row leave room in the registers of any processor.
    for part in 0..LANES / S::F64_LANES / 2 {
        let mut sums = [[simd.splat_f64s(0.0); 2]; N];
        for (column, line) in block.iter().enumerate() {
            let others = S::as_simd_f64s(&line.0).0.as_chunks::<2>().0[part];
            for row in 0..N {
                let cell = simd.splat_f64s(rows[row][column]);
                for (sum, other) in sums[row].iter_mut().zip(others) {
                    *sum = if DISTANCE {
                        let difference = simd.sub_f64s(other, cell);
                        simd.mul_add_e_f64s(difference, difference, *sum)
                    } else {
                        simd.mul_add_e_f64s(other, cell, *sum)
                    };
                }
            }
        }
        for (result, sums) in result.iter_mut().zip(sums) {
            S::as_mut_simd_f64s(result).0.as_chunks_mut::<2>().0[part] = sums;
        }
    }
    result
}
