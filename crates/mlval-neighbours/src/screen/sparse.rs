//! Rows that are mostly 0, as lists of their other cells.

use std::array::from_fn;

use super::kernel::{Rows, TILE};
use crate::BATCH;
use crate::lanes::{GROUP, Line};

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
}

impl Rows for Group {
    #[inline(always)]
    fn norms(&self) -> &Line<GROUP> {
        &self.norms
    }

    #[inline(always)]
    fn tile<'q>(
        &self,
        tile: usize,
        queries: &'q [Line<BATCH>],
    ) -> impl Iterator<Item = [(&'q Line<BATCH>, f32); TILE]> {
        self.terms.iter().map(
            #[inline(always)]
            move |terms| {
                let terms = &terms.as_chunks::<TILE>().0[tile];
                from_fn(
                    #[inline(always)]
                    |row| (&queries[terms[row].0 as usize], terms[row].1),
                )
            },
        )
    }
}

impl Group {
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
