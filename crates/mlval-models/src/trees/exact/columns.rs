//! Turns the training columns into the root's lanes.

use mlval_core::Features;
use mlval_split::derive_seed;
use rayon::prelude::*;

use super::lane::{Entry, Scale};
use crate::trees::targets::Numbering;

/// The rows that are read to guess at each column's commonest value. A wrong guess only costs time.
const SAMPLED_ROWS: usize = 32;

/// Fewer cells are not worth another thread.
const CELLS_PER_TASK: usize = 1 << 13;

/// The most tasks that read rows for the sparse columns.
const MOST_READERS: usize = 16;

pub type OwnedLane = (Scale, Vec<Entry>);

/// A cell, and its row's number.
type Cell = (f64, u32);

/// The lanes of all columns, in order, with a column's ascending lane first.
/// `seed` changes only the order of the work.
pub fn read(x: &Features, numbering: &Numbering, seed: u64) -> Vec<OwnedLane> {
    let common = common_values(x);
    let uncommon = uncommon_cells(x, numbering, &common);
    let lanes = |column: usize| match common[column] {
        None => [Some(dense(x, numbering, column)), None],
        Some(common) => {
            let parts: Vec<&[Cell]> = uncommon.iter().map(|part| &part[column][..]).collect();
            sparse(parts.concat(), common, column).map(Some)
        }
    };
    // Folds share their sorts. If all went in one order, each would wait for the other's column.
    let mut order: Vec<usize> = (0..x.width()).collect();
    order.sort_unstable_by_key(|&column| derive_seed(seed, column as u64));
    let columns = order
        .into_par_iter()
        .with_min_len(CELLS_PER_TASK / x.rows());
    let lanes: Vec<_> = columns.map(lanes).collect();
    let mut lanes: Vec<_> = lanes.into_iter().flatten().flatten().collect();
    lanes.sort_unstable_by_key(|(scale, _)| (scale.column, scale.descending));
    lanes
}

fn dense(x: &Features, numbering: &Numbering, column: usize) -> OwnedLane {
    let sorted = x.sorted_column(column);
    let cells = sorted.values.iter().zip(&sorted.rows);
    let kept = cells.filter_map(|(&value, &row)| Some((value, numbering[row as usize]?)));
    ranked(kept, x.rows(), column, false)
}

fn sparse(mut cells: Vec<Cell>, common: f64, column: usize) -> [OwnedLane; 2] {
    cells.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (below, above) = cells.split_at(cells.partition_point(|cell| cell.0 < common));
    let mut lanes = [
        ranked(below.iter().copied(), below.len(), column, false),
        ranked(above.iter().copied().rev(), above.len(), column, true),
    ];
    for (scale, _) in &mut lanes {
        scale.values.push(common);
    }
    lanes
}

fn ranked(
    cells: impl Iterator<Item = Cell>,
    most: usize,
    column: usize,
    descending: bool,
) -> OwnedLane {
    let (mut entries, mut values) = (Vec::with_capacity(most), Vec::with_capacity(most + 1));
    let mut last = f64::NAN;
    for (value, row) in cells {
        if value != last {
            values.push(value);
            last = value;
        }
        let rank = values.len() as u32 - 1;
        entries.push(Entry { row, rank });
    }
    let scale = Scale {
        column: column as u32,
        descending,
        values,
    };
    (scale, entries)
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
fn uncommon_cells(
    x: &Features,
    numbering: &Numbering,
    common: &[Option<f64>],
) -> Vec<Vec<Vec<Cell>>> {
    let sparse = common.iter().enumerate();
    let sparse: Vec<_> = sparse
        .filter_map(|(at, &value)| Some((at, value?)))
        .collect();
    if sparse.is_empty() {
        return Vec::new();
    }
    let stretch = (x.rows().div_ceil(MOST_READERS)).max(CELLS_PER_TASK / x.width());
    let read = |(index, numbers): (usize, &Numbering)| {
        let (mut found, mut cells) = (vec![Vec::new(); x.width()], vec![0.0; x.width()]);
        let mut differing = vec![0; sparse.len()];
        for (row, number) in (index * stretch..).zip(numbers) {
            let Some(number) = *number else { continue };
            x.copy_rows(row, &mut cells);
            // Every column is written and only some are kept, which avoids an unpredictable branch.
            let mut count = 0;
            for &(column, common) in &sparse {
                differing[count] = column;
                count += usize::from(cells[column] != common);
            }
            for &column in &differing[..count] {
                found[column].push((cells[column], number));
            }
        }
        found
    };
    numbering
        .par_chunks(stretch)
        .enumerate()
        .map(read)
        .collect()
}
