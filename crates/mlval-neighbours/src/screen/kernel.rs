//! The `f32` loops of the screen. All are inlined, to take on their caller's vector instructions.
//!
//! A block holds `N` points column by column, after one line of their squared norms. The squared
//! distance is |x|² − 2 q·x + |q|², and a block of queries holds −2q.

use std::array::from_fn;

use pulp::Simd;

use crate::BATCH;
use crate::lanes::{GROUP, Line};

/// The training rows whose sums are in registers at once.
pub(super) const TILE: usize = 4;

/// A group of training rows, however it is stored.
pub(super) trait Rows {
    fn norms(&self) -> &Line<GROUP>;

    /// Step by step, a cell of each row of one tile, beside the line of `queries` that it multiplies.
    fn tile<'q>(
        &self,
        tile: usize,
        queries: &'q [Line<BATCH>],
    ) -> impl Iterator<Item = [(&'q Line<BATCH>, f32); TILE]>;
}

impl Rows for Vec<Line<GROUP>> {
    #[inline(always)]
    fn norms(&self) -> &Line<GROUP> {
        &self[0]
    }

    #[inline(always)]
    fn tile<'q>(
        &self,
        tile: usize,
        queries: &'q [Line<BATCH>],
    ) -> impl Iterator<Item = [(&'q Line<BATCH>, f32); TILE]> {
        self[1..].iter().zip(&queries[1..]).map(
            #[inline(always)]
            move |(cells, queries)| {
                let cells = &cells.0.as_chunks::<TILE>().0[tile];
                from_fn(
                    #[inline(always)]
                    |row| (queries, cells[row]),
                )
            },
        )
    }
}

/// Each query's squared distance to the nearest row of `group`.
#[inline(always)]
pub(super) fn least<S: Simd>(simd: S, group: &impl Rows, queries: &[Line<BATCH>]) -> Line<BATCH> {
    match S::REGISTER_COUNT {
        32.. => least_by::<S, 4>(simd, group, queries),
        _ => least_by::<S, 2>(simd, group, queries),
    }
}

#[inline(always)]
fn least_by<S: Simd, const VECTORS: usize>(
    simd: S,
    group: &impl Rows,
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
            for (sums, &norm) in sums
                .iter_mut()
                .zip(&group.norms().0.as_chunks::<TILE>().0[tile])
            {
                *sums = [simd.splat_f32s(norm); VECTORS];
            }
            for terms in group.tile(tile, queries) {
                for (sums, (queries, cell)) in sums.iter_mut().zip(terms) {
                    let queries = S::as_simd_f32s(&queries.0).0.as_chunks::<VECTORS>().0[part];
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

/// One query's squared distance to each row of a block.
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
