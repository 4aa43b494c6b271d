//! The loops of [`dense`](super::dense) for rows that are mostly 0, which skip those cells.

use std::array::from_fn;

use pulp::Simd;

use crate::BATCH;
use crate::lanes::{GROUP, Line};

/// The rows whose sums are in registers at once.
const TILE: usize = 4;

/// A line of a block of queries, and the cell that multiplies it.
type Term = (u32, f32);

/// One group of rows.
pub(super) struct Group {
    norms: Line<GROUP>,
    /// The first term of each row, then the second, and so on. Zeros fill up the shorter rows.
    terms: Vec<[Term; GROUP]>,
}

impl Group {
    pub fn new(block: &[Line<GROUP>]) -> Self {
        let (mut terms, mut counts) = (Vec::new(), [0; GROUP]);
        for (cells, line) in block[1..].iter().zip(1..) {
            let sizes = from_fn(|row| -cells.0[row].abs());
            for row in crate::lanes::within(&sizes, &[-f32::from_bits(1); GROUP]) {
                if counts[row] == terms.len() {
                    terms.push([(1, 0.0); GROUP]);
                }
                terms[counts[row]][row] = (line, cells.0[row]);
                counts[row] += 1;
            }
        }
        terms.shrink_to_fit();
        let norms = block[0];
        Self { norms, terms }
    }

    /// The most cells that a row has besides zeros.
    pub fn terms(&self) -> usize {
        self.terms.len()
    }

    /// Each query's squared distance to the nearest row.
    #[inline(always)]
    pub fn least<S: Simd>(&self, simd: S, queries: &[Line<BATCH>]) -> Line<BATCH> {
        match S::REGISTER_COUNT {
            32.. => self.least_by::<S, 4>(simd, queries),
            _ => self.least_by::<S, 2>(simd, queries),
        }
    }

    #[inline(always)]
    fn least_by<S: Simd, const VECTORS: usize>(
        &self,
        simd: S,
        queries: &[Line<BATCH>],
    ) -> Line<BATCH> {
        let mut result = queries[0];
        let parts = S::as_mut_simd_f32s(&mut result.0).0;
        for (part, result) in parts.as_chunks_mut::<VECTORS>().0.iter_mut().enumerate() {
            let mut least = [simd.splat_f32s(f32::INFINITY); VECTORS];
            for tile in 0..GROUP / TILE {
                let mut sums = [least; TILE];
                for (sums, &norm) in sums
                    .iter_mut()
                    .zip(&self.norms.0.as_chunks::<TILE>().0[tile])
                {
                    *sums = [simd.splat_f32s(norm); VECTORS];
                }
                for terms in &self.terms {
                    for (sums, &(line, cell)) in
                        sums.iter_mut().zip(&terms.as_chunks::<TILE>().0[tile])
                    {
                        let queries = S::as_simd_f32s(&queries[line as usize].0).0;
                        let (queries, cell) = (
                            queries.as_chunks::<VECTORS>().0[part],
                            simd.splat_f32s(cell),
                        );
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

    /// One query's squared distance to each row.
    #[inline(always)]
    pub fn distances(&self, queries: &[Line<BATCH>], query: usize) -> Line<GROUP> {
        let mut sums = self.norms.0;
        for terms in &self.terms {
            for (sum, &(line, cell)) in sums.iter_mut().zip(terms) {
                *sum += cell * queries[line as usize].0[query];
            }
        }
        Line(sums.map(|sum| sum + queries[0].0[query]))
    }
}
