//! The rows times a matrix, without a copy of them.

use std::ops::Range;

use rayon::prelude::*;

use super::product::Table;
use super::{Features, vectorised};

/// A group is multiplied while the next arrives from memory.
const GROUP: usize = 16;
/// The multiplications in one thread's part. Joining parts costs a copy of the sums.
const WORK_PER_PART: usize = 1 << 26;

impl Features {
    /// For each list of `terms`, which holds a factor for each column and then a constant, the
    /// weighted sum of each row. The caller has checked the width.
    #[doc(hidden)]
    pub fn weighted_sums(&self, terms: &[&[f64]]) -> Vec<Vec<f64>> {
        let (rows, width) = (self.rows(), self.width());
        // Dividing the factors by the scale spares dividing every cell.
        let mut factors = Table::zeros(width, terms.len());
        for column in 0..width {
            let scale = self.scaling().map_or(1.0, |by| by.scale[column]);
            for (factor, terms) in factors.row_mut(column).iter_mut().zip(terms) {
                *factor = terms[column] / scale;
            }
        }
        let constants: Vec<f64> = terms.iter().map(|terms| terms[width]).collect();
        let length = (WORK_PER_PART / (width.max(1) * terms.len().max(32))).max(GROUP);
        let part =
            |first: usize| self.sums_of(first..rows.min(first + length), &factors, &constants);
        if rows <= length {
            return part(0);
        }
        let parts: Vec<_> = (0..rows)
            .into_par_iter()
            .step_by(length)
            .map(part)
            .collect();
        let joined = |output: usize| Vec::from_iter(parts.iter().map(|p| &p[output][..])).concat();
        (0..terms.len()).into_par_iter().map(joined).collect()
    }

    fn sums_of(&self, rows: Range<usize>, factors: &Table, constants: &[f64]) -> Vec<Vec<f64>> {
        let unshifted = vec![0.0; self.width()];
        let shift = self.scaling().map_or(&unshifted, |by| &by.shift);
        let mut all = Vec::from_iter(constants.iter().map(|_| Vec::with_capacity(rows.len())));
        let mut cells = Table::zeros(GROUP.min(rows.len()), self.width());
        let mut sums = Table::zeros(GROUP, constants.len());
        let sources: Vec<&[f64]> = rows.map(|row| self.source_row(row)).collect();
        let mut later_groups = sources.chunks(GROUP).skip(1);
        for group in sources.chunks(GROUP) {
            vectorised!(for (at, row) in group.iter().enumerate() {
                for ((out, cell), shift) in cells.row_mut(at).iter_mut().zip(*row).zip(shift) {
                    *out = cell - shift;
                }
                sums.row_mut(at).copy_from_slice(constants);
            });
            let next = later_groups.next().unwrap_or_default();
            sums.add_product(&cells, group.len(), factors, next);
            vectorised!(sums.append_columns::<GROUP>(group.len(), &mut all));
        }
        all
    }
}
