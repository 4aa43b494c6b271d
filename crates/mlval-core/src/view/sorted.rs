use std::sync::{Arc, OnceLock};

use super::shared::Shared;

/// The most that one matrix's sorted columns may occupy. Further columns are sorted on each request.
const CACHE_BYTES: usize = 512 << 20;

/// Below this share of the rows, a new sort is cheaper than filtering the shared one.
const SMALLEST_SHARE_TO_FILTER: usize = 16;

/// A column in ascending order, with ties in row order and missing values last.
/// See [`Features::sorted_column`](crate::Features::sorted_column).
///
/// ```
/// let x = mlval_core::Features::from_matrix(ndarray::array![[f64::NAN], [7.0], [5.0]])?;
/// assert_eq!(x.sorted_column(0).rows, [2, 1, 0]);
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct SortedColumn {
    /// The row that each value came from.
    pub rows: Vec<u32>,
    /// The values.
    pub values: Vec<f64>,
}

impl SortedColumn {
    pub(super) fn new(column: &[f64]) -> Self {
        let keys = column.iter().map(|&value| order_key(value));
        let mut keyed: Vec<(u64, u32)> = keys.zip(0..).collect();
        keyed.sort_by_key(|&(key, _)| key);
        let rows: Vec<u32> = keyed.into_iter().map(|(_, row)| row).collect();
        let values = rows.iter().map(|&row| column[row as usize]).collect();
        Self { rows, values }
    }
}

/// Integers that compare as the floats do, with both zeros equal and NaN last.
fn order_key(value: f64) -> u64 {
    let bits = (value + 0.0).to_bits();
    match (value.is_nan(), bits >> 63) {
        (true, _) => u64::MAX,
        (false, 0) => bits | 1 << 63,
        (false, _) => !bits,
    }
}

/// The sorted columns of a whole matrix, each made when first asked for.
pub(super) struct SortedCache {
    capacity: usize,
    columns: OnceLock<Vec<Shared<Arc<SortedColumn>>>>,
}

impl SortedCache {
    pub fn new(rows: usize, width: usize) -> Self {
        let column_bytes = rows.max(1) * (size_of::<u32>() + size_of::<f64>());
        Self {
            capacity: width.min(CACHE_BYTES / column_bytes),
            columns: OnceLock::new(),
        }
    }

    pub fn get(
        &self,
        column: usize,
        cells: impl Fn(usize) -> Vec<f64>,
    ) -> Option<Arc<SortedColumn>> {
        let all = self.columns.get_or_init(|| Shared::many(self.capacity));
        let sort = |at: usize| all[at].get_or_make(|| Arc::new(SortedColumn::new(&cells(at))));
        let wanted = all.get(column)?;
        if !wanted.claim() {
            let mut others = (column..all.len()).chain(0..column);
            while !wanted.is_made()
                && let Some(other) = others.find(|&at| all[at].claim())
            {
                sort(other);
            }
        }
        Some(sort(column).clone())
    }
}

/// Where each row of a matrix stands in a view of it.
pub(super) struct Positions {
    of_row: Vec<u32>,
    count: usize,
}

impl Positions {
    const ABSENT: u32 = u32::MAX;

    /// Only ascending rows keep their ties in order when filtered.
    pub fn new(rows: &[usize], source_rows: usize) -> Option<Self> {
        let count = rows.len();
        if count * SMALLEST_SHARE_TO_FILTER < source_rows || !rows.is_sorted_by(|a, b| a < b) {
            return None;
        }
        let mut of_row = vec![Self::ABSENT; source_rows];
        for (&row, position) in rows.iter().zip(0..) {
            of_row[row] = position;
        }
        Some(Self { of_row, count })
    }

    pub fn filter(&self, whole: &SortedColumn) -> SortedColumn {
        // Every entry is written and only some are kept, which avoids an unpredictable branch.
        let (mut rows, mut values) = (vec![0; self.count + 1], vec![0.0; self.count + 1]);
        let mut kept = 0;
        for (&row, &value) in whole.rows.iter().zip(&whole.values) {
            let position = self.of_row[row as usize];
            (rows[kept], values[kept]) = (position, value);
            kept += usize::from(position != Self::ABSENT);
        }
        rows.pop();
        values.pop();
        SortedColumn { rows, values }
    }
}
