//! Matrix products that load scattered rows while they multiply.
//!
//! A fold's rows take as long to arrive from memory as to multiply, and a processor can wait for
//! only a few at a time. A library's product leaves no place to ask for them bit by bit; this one
//! asks between its tiles.

use pulp::Simd;

use super::processor::prefetch;

/// The cells in a cache line and in the widest vector. Tables are padded to multiples of it.
const LINE: usize = 8;
/// A tile is at most this many vectors wide.
const VECTORS: usize = 3;
/// A tile sums this many products at a time, so that its factors stay in the nearest cache.
const DEPTH: usize = 128;

/// Rows of numbers, each on cache lines of its own.
pub(super) struct Table {
    cells: Vec<f64>,
    start: usize,
    stride: usize,
    width: usize,
}

impl Table {
    pub fn zeros(rows: usize, width: usize) -> Self {
        // An odd number of lines keeps a column's cells from competing for one place in the cache.
        let stride = (width.div_ceil(LINE) | 1) * LINE;
        let cells = vec![0.0; rows.next_multiple_of(LINE) * stride + LINE];
        let start = cells.as_ptr().align_offset(LINE * size_of::<f64>());
        Self {
            start: start.min(LINE),
            cells,
            stride,
            width,
        }
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[f64] {
        &self.cells[self.start + row * self.stride..][..self.width]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, row: usize) -> &mut [f64] {
        &mut self.cells[self.start + row * self.stride..][..self.width]
    }

    /// Appends the first `rows` cells of each column to its list. The table has `MOST` rows.
    #[inline(always)]
    pub fn append_columns<const MOST: usize>(&self, rows: usize, lists: &mut [Vec<f64>]) {
        for (first, lists) in (0..).step_by(LINE).zip(lists.chunks_mut(LINE)) {
            let mut lines = [[0.0; LINE]; MOST];
            for (line, cells) in lines.iter_mut().zip(self.padded(0, MOST)) {
                line.copy_from_slice(&cells[first..][..LINE]);
            }
            for (column, list) in (0..LINE).zip(lists) {
                list.extend(lines[..rows].iter().map(|line| line[column]));
                // The processor cannot foresee writes to so many lists, and would wait for each.
                prefetch(list.spare_capacity_mut().get(..MOST).unwrap_or_default());
            }
        }
    }

    #[inline(always)]
    fn padded(&self, first: usize, rows: usize) -> std::slice::ChunksExact<'_, f64> {
        self.cells[self.start + first * self.stride..][..rows * self.stride]
            .chunks_exact(self.stride)
    }

    /// Adds the first `rows` rows of `left`, times `right`. Meanwhile, the `next` rows load.
    pub fn add_product(&mut self, left: &Self, rows: usize, right: &Self, next: &[&[f64]]) {
        pulp::Arch::new().dispatch(Product::<false> {
            sums: self,
            left,
            right,
            rows,
            depth: left.width,
            next,
        });
    }

    /// Adds the products of the columns of `table`, over its first `rows` rows, to the lower
    /// triangle. Meanwhile, the `next` rows load.
    pub fn add_gram(&mut self, table: &Self, rows: usize, next: &[&[f64]]) {
        pulp::Arch::new().dispatch(Product::<true> {
            sums: self,
            left: table,
            right: table,
            rows: table.width,
            depth: rows,
            next,
        });
    }
}

/// With `GRAM`, `left` is transposed and the tiles above the diagonal are left out.
struct Product<'a, const GRAM: bool> {
    sums: &'a mut Table,
    left: &'a Table,
    right: &'a Table,
    /// Of `sums`.
    rows: usize,
    /// The number of products in each sum.
    depth: usize,
    next: &'a [&'a [f64]],
}

impl<const GRAM: bool> pulp::WithSimd for Product<'_, GRAM> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        if const { S::REGISTER_COUNT >= 32 } {
            self.in_tiles::<S, 8>(simd);
        } else {
            self.in_tiles::<S, 4>(simd);
        }
    }
}

impl<const GRAM: bool> Product<'_, GRAM> {
    #[inline(always)]
    fn in_tiles<S: Simd, const ROWS: usize>(mut self, simd: S) {
        let (width, span) = (self.sums.width, VECTORS * S::F64_LANES);
        let tiles = self.depth.div_ceil(DEPTH) * width.div_ceil(span) * self.rows.div_ceil(ROWS);
        let tiles = if GRAM { tiles / 2 } else { tiles };
        let mut next = (self.next).chunks(self.next.len().div_ceil(tiles.max(1)).max(1));
        // Finding a row's page holds the processor up, but it can look for several at once.
        for row in self.next {
            prefetch(row.get(..1).unwrap_or_default());
        }
        for first in (0..self.depth).step_by(DEPTH) {
            for column in (0..width).step_by(span) {
                let top = if GRAM { column / ROWS * ROWS } else { 0 };
                for row in (top..self.rows).step_by(ROWS) {
                    for row in next.next().unwrap_or_default() {
                        prefetch(row);
                    }
                    let end = if GRAM { width.min(row + ROWS) } else { width };
                    match (end - column).div_ceil(S::F64_LANES) {
                        1 => self.tile::<S, ROWS, 1>(simd, row, column, first),
                        2 => self.tile::<S, ROWS, 2>(simd, row, column, first),
                        _ => self.tile::<S, ROWS, VECTORS>(simd, row, column, first),
                    }
                }
            }
        }
    }

    /// Each sum takes its products in order, so it does not depend on the tile that it is in.
    #[inline(always)]
    #[expect(clippy::needless_range_loop, reason = "the indices name registers")]
    fn tile<S: Simd, const ROWS: usize, const WIDE: usize>(
        &mut self,
        simd: S,
        row: usize,
        column: usize,
        first: usize,
    ) {
        let (depth, span) = (DEPTH.min(self.depth - first), WIDE * S::F64_LANES);
        let (corner, stride) = (self.sums.start + column, self.sums.stride);
        let mut sums = [[simd.splat_f64s(0.0); WIDE]; ROWS];
        for r in 0..ROWS {
            let stored = &self.sums.cells[corner + (row + r) * stride..][..span];
            sums[r].copy_from_slice(S::as_simd_f64s(stored).0);
        }
        let mut own: [&[f64]; ROWS] = [&[]; ROWS];
        if !GRAM {
            for r in 0..ROWS {
                let start = self.left.start + (row + r) * self.left.stride + first;
                own[r] = &self.left.cells[start..][..depth];
            }
        }
        for (step, cells) in (0..depth).zip(self.right.padded(first, depth)) {
            let right = S::as_simd_f64s(&cells[column..][..span]).0;
            let transposed = if GRAM { &cells[row..][..ROWS] } else { &[] };
            for r in 0..ROWS {
                let left = simd.splat_f64s(if GRAM { transposed[r] } else { own[r][step] });
                for v in 0..WIDE {
                    sums[r][v] = simd.mul_add_e_f64s(left, right[v], sums[r][v]);
                }
            }
        }
        for r in 0..ROWS {
            let stored = &mut self.sums.cells[corner + (row + r) * stride..][..span];
            S::as_mut_simd_f64s(stored).0.copy_from_slice(&sums[r]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Small whole numbers, whose sums are exact in any order.
    fn filled(rows: usize, width: usize) -> Table {
        let mut table = Table::zeros(rows, width);
        for (i, j) in (0..rows).flat_map(|i| (0..width).map(move |j| (i, j))) {
            table.row_mut(i)[j] = (mlval_split::derive_seed(i as u64, j as u64) % 19) as f64 - 9.0;
        }
        table
    }

    fn check<S: Simd>(simd: S) {
        for (rows, depth, width) in [
            (1, 1, 1),
            (5, 0, 3),
            (9, 7, 17),
            (33, 130, 50),
            (8, 257, 24),
        ] {
            let (left, right) = (&filled(rows, depth), &filled(depth, width));
            let (before, mut product) = (filled(rows, width), filled(rows, width));
            let (sums, next) = (&mut product, &[left.row(0)]);
            simd.vectorize(Product::<false> {
                sums,
                left,
                right,
                rows,
                depth,
                next,
            });
            let mut gram = Table::zeros(width, width);
            let sums = &mut gram;
            simd.vectorize(Product::<true> {
                sums,
                left: right,
                right,
                rows: width,
                depth,
                next,
            });
            let column = |j: usize| (0..depth).map(move |k| right.row(k)[j]);
            for j in 0..width {
                let dot =
                    |other: Vec<f64>| -> f64 { column(j).zip(other).map(|(a, b)| a * b).sum() };
                for i in 0..rows {
                    assert_eq!(
                        product.row(i)[j],
                        before.row(i)[j] + dot(left.row(i).to_vec())
                    );
                }
                for i in j..width {
                    assert_eq!(gram.row(i)[j], dot(column(i).collect()));
                }
            }
        }
    }

    #[test]
    fn products_equal_plain_sums_with_vectors_of_each_width() {
        check(pulp::Scalar::new());
        #[cfg(target_arch = "x86_64")]
        {
            pulp::x86::V3::try_new().into_iter().for_each(check);
            pulp::x86::V4::try_new().into_iter().for_each(check);
        }
    }
}
