//! The `f32` loops of the screen. All are inlined, to take on their caller's vector instructions.
//!
//! A block holds `N` points column by column, after one line of their squared norms. The squared
//! distance is |x|² − 2 q·x + |q|², and a block of queries holds −2q.

use pulp::Simd;

use super::BATCH;

/// The training rows in one block.
pub(super) const GROUP: usize = 16;

/// The training rows whose sums are in registers at once.
const TILE: usize = 4;

/// One number for each of `N` points.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Line<const N: usize>(pub [f32; N]);

/// Each query's squared distance to the nearest row of `group`.
#[inline(always)]
pub(super) fn least<S: Simd>(
    simd: S,
    group: &[Line<GROUP>],
    queries: &[Line<BATCH>],
) -> Line<BATCH> {
    match S::REGISTER_COUNT {
        32.. => least_by::<S, 4>(simd, group, queries),
        _ => least_by::<S, 2>(simd, group, queries),
    }
}

#[inline(always)]
fn least_by<S: Simd, const VECTORS: usize>(
    simd: S,
    group: &[Line<GROUP>],
    queries: &[Line<BATCH>],
) -> Line<BATCH> {
    let mut result = queries[0];
    let parts = S::as_mut_simd_f32s(&mut result.0)
        .0
        .as_chunks_mut::<VECTORS>()
        .0;
    for (part, result) in parts.iter_mut().enumerate() {
        let mut least = [simd.splat_f32s(f32::INFINITY); VECTORS];
        for tile in 0..GROUP / TILE {
            let mut sums = [least; TILE];
            for (sums, &norm) in sums.iter_mut().zip(&group[0].0.as_chunks::<TILE>().0[tile]) {
                *sums = [simd.splat_f32s(norm); VECTORS];
            }
            for (rows, queries) in group[1..].iter().zip(&queries[1..]) {
                let queries = S::as_simd_f32s(&queries.0).0.as_chunks::<VECTORS>().0[part];
                for (sums, &cell) in sums.iter_mut().zip(&rows.0.as_chunks::<TILE>().0[tile]) {
                    let cell = simd.splat_f32s(cell);
                    for v in 0..VECTORS {
                        sums[v] = simd.mul_add_e_f32s(queries[v], cell, sums[v]);
                    }
                }
            }
            for sums in sums {
                for v in 0..VECTORS {
                    least[v] = simd.min_f32s(least[v], sums[v]);
                }
            }
        }
        for v in 0..VECTORS {
            result[v] = simd.add_f32s(result[v], least[v]);
        }
    }
    result
}

/// One query's squared distance to each row of `group`.
#[inline(always)]
pub(super) fn distances<S: Simd>(
    simd: S,
    group: &[Line<GROUP>],
    queries: &[Line<BATCH>],
    query: usize,
) -> Line<GROUP> {
    let mut result = group[0];
    for (part, sum) in S::as_mut_simd_f32s(&mut result.0).0.iter_mut().enumerate() {
        for (rows, queries) in group[1..].iter().zip(&queries[1..]) {
            let cell = simd.splat_f32s(queries.0[query]);
            *sum = simd.add_f32s(*sum, simd.mul_f32s(S::as_simd_f32s(&rows.0).0[part], cell));
        }
        *sum = simd.add_f32s(*sum, simd.splat_f32s(queries[0].0[query]));
    }
    result
}

/// For each query, a number that `k` of `lines` lie below, and not much above the least such number.
/// It is infinite where there is none.
#[inline(always)]
pub(super) fn bound_on_k(lines: &[Line<BATCH>], k: usize) -> [f32; BATCH] {
    // The minima of a few times k buckets give nearly as low a bound as all lines would.
    let mut buckets = lines[..lines.len().min(4 * k + 16)].to_vec();
    for lines in lines.chunks(buckets.len()).skip(1) {
        for (bucket, line) in buckets.iter_mut().zip(lines) {
            for (least, &value) in bucket.0.iter_mut().zip(&line.0) {
                *least = if value < *least { value } else { *least };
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

/// The places where `values` are within `limits`, as bits.
#[inline(always)]
pub(super) fn within<const N: usize>(values: &[f32; N], limits: &[f32; N]) -> Places {
    let mut places = 0;
    for part in 0..N / 16 {
        let mut bits = 0_u32;
        for lane in 0..16 {
            bits |= u32::from(values[part * 16 + lane] <= limits[part * 16 + lane]) << lane;
        }
        places |= u64::from(bits) << (part * 16);
    }
    Places(places)
}

/// Yields the places of its set bits.
pub(super) struct Places(u64);

impl Iterator for Places {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let place = (self.0 != 0).then_some(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(place)
    }
}
