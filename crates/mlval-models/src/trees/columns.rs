//! Sorts the training columns, for each kind of tree to turn into the form that it reads.

use std::sync::Arc;

use mlval_core::{Features, columns::SortedColumn, vectorised};

use rayon::prelude::*;

/// The rows that are read to guess at each column's commonest value. A wrong guess only costs time.
const SAMPLED_ROWS: usize = 32;

/// Fewer cells are not worth another thread.
const CELLS_PER_TASK: usize = 1 << 13;

/// The most tasks that read rows for the sparse columns.
const MOST_READERS: usize = 16;

/// The columns that are compared with their common values at once.
const WORD: usize = 32;

/// A cell and its row.
type Cell = (f64, u32);

/// One column in ascending order, with ties in row order.
pub(super) struct Listing {
    pub column: usize,
    pub sorted: Arc<SortedColumn>,
    /// A value that fills most of the column, as 0 does a one-hot column. Its rows are not listed.
    pub common: Option<f64>,
}

impl Listing {
    /// How many of the listed cells are below the common value.
    pub fn below_common(&self) -> usize {
        let common = self.common.unwrap_or(f64::INFINITY);
        self.sorted.values.partition_point(|&value| value < common)
    }
}

/// What `finish` makes of each column,  in order.
pub(super) fn map<T: Send>(x: &Features, finish: impl Fn(Listing) -> T + Sync) -> Vec<T> {
    let commons = common_values(x);
    let uncommon = uncommon_cells(x, &commons);
    let list = |column: usize| {
        let common = commons[column];
        let sorted = match common {
            None => x.sorted_column(column),
            Some(_) => {
                let mut cells: Vec<Cell> = Vec::new();
                uncommon.iter().for_each(|part| cells.extend(&part[column]));
                cells.sort_by(|a, b| (a.0 + 0.0).total_cmp(&(b.0 + 0.0)));
                let (values, rows) = cells.into_iter().unzip();
                Arc::new(SortedColumn { rows, values })
            }
        };
        finish(Listing {
            column,
            sorted,
            common,
        })
    };
    let columns = (0..x.width()).into_par_iter();
    columns
        .with_min_len(CELLS_PER_TASK / x.rows())
        .map(list)
        .collect()
}

/// For each column, the value that seems to fill more than half of it.
fn common_values(x: &Features) -> Vec<Option<f64>> {
    let (rows, width) = (SAMPLED_ROWS.min(x.rows()), x.width());
    let mut sample = vec![0.0; rows * width];
    for (index, row) in sample.chunks_exact_mut(width.max(1)).enumerate() {
        x.copy_rows(index * x.rows() / rows, row);
    }
    let majority = |column: usize| {
        let cells = sample[column..].iter().step_by(width);
        // Boyer and Moore's vote, which only a majority is sure to win.
        let (winner, _) = (cells.clone()).fold((0.0, 0), |(leader, lead), &cell| match lead {
            0 => (cell, 1),
            _ if cell == leader => (leader, lead + 1),
            _ => (leader, lead - 1),
        });
        (2 * cells.filter(|&&cell| cell == winner).count() > rows).then_some(winner)
    };
    (0..width).map(majority).collect()
}

/// For each stretch of rows and each column that has a common value, the cells that differ from it.
/// One pass along the rows spares these columns a full sort each.
fn uncommon_cells(x: &Features, commons: &[Option<f64>]) -> Vec<Vec<Vec<Cell>>> {
    if commons.iter().all(Option::is_none) {
        return Vec::new();
    }
    // No difference from NaN is above 0, so NaN stands for no common value.
    let mut commons: Vec<f64> = commons.iter().map(|c| c.unwrap_or(f64::NAN)).collect();
    commons.resize(x.width().next_multiple_of(WORD), f64::NAN);
    let stretch = (x.rows().div_ceil(MOST_READERS)).max(CELLS_PER_TASK / x.width());
    let read = |first: usize| {
        let (mut found, mut cells) = (vec![Vec::new(); x.width()], vec![0.0; commons.len()]);
        vectorised!(for row in first..x.rows().min(first + stretch) {
            x.copy_rows(row, &mut cells[..x.width()]);
            let words = cells
                .as_chunks::<WORD>()
                .0
                .iter()
                .zip(commons.as_chunks::<WORD>().0);
            for (word, (cells, commons)) in words.enumerate() {
                let mut differing = 0_u32;
                for at in 0..WORD {
                    differing |= u32::from((cells[at] - commons[at]).abs() > 0.0) << at;
                }
                while differing != 0 {
                    let at = differing.trailing_zeros() as usize;
                    found[word * WORD + at].push((cells[at], row as u32));
                    differing &= differing - 1;
                }
            }
        });
        found
    };
    let firsts = (0..x.rows()).into_par_iter().step_by(stretch);
    firsts.map(read).collect()
}
