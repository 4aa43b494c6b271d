//! A tree of bounding boxes in `f32`, for rows that spread in few directions.
//!
//! A leaf holds [`GROUP`] rows that lie close together, and a node the boxes of as many children, so
//! that one pass of vector instructions measures them all. A row that `f32` cannot rule out is
//! measured exactly.

mod order;
mod walk;

use super::Points;
use super::frame::Frame;
use super::lanes::{GROUP, Line, greater, lesser};
pub(super) use walk::Walk;

/// Cells are clamped to this, so that no squared distance overflows. That brings no points further
/// apart, and so rules out no row wrongly.
const LARGEST_CELL: f32 = 1e15;

pub(super) struct Tree {
    frame: Frame,
    /// Leaf after leaf.
    rows: Vec<usize>,
    /// A line for each column of each leaf. The last leaf is filled up with its last row.
    leaves: Vec<Line<GROUP>>,
    /// From the parents of the leaves to the root. For each column of each node, its children's
    /// lowest and highest cells. A child that is missing has an empty box, infinitely far.
    levels: Vec<Vec<[Line<GROUP>; 2]>>,
}

impl Tree {
    pub fn new(points: &Points, rows: &[usize]) -> Self {
        let (frame, width) = (Frame::new(points), points.width());
        let mut cells = Vec::with_capacity(rows.len() * width);
        for &row in rows {
            cells.extend(clamped(&frame, points.row(row)));
        }
        let order = order::by_halves(&cells, width);
        let mut leaves = vec![Line([0.0; GROUP]); rows.len().div_ceil(GROUP) * width];
        for (leaf, members) in leaves.chunks_exact_mut(width).zip(order.chunks(GROUP)) {
            for place in 0..GROUP {
                let cells = &cells[members[place.min(members.len() - 1)] * width..];
                leaf.iter_mut()
                    .zip(cells)
                    .for_each(|(line, &cell)| line.0[place] = cell);
            }
        }
        let mut levels = vec![parents(&leaves, width, |cells| [cells, cells])];
        while let Some(top) = levels.last().filter(|top| top.len() > width) {
            levels.push(parents(top, width, <[_; 2]>::each_ref));
        }
        Self {
            frame,
            rows: order.into_iter().map(|place| rows[place]).collect(),
            leaves,
            levels,
        }
    }

    /// Whether most of it lies beyond the nearer caches.
    pub fn is_large(&self) -> bool {
        size_of_val(&self.leaves[..]) > 2 << 20
    }

    /// An order of the `queries` in which each lies near the last.
    pub fn route(&self, queries: &[f64]) -> Vec<usize> {
        let width = self.frame.width();
        let cells = queries
            .chunks_exact(width)
            .flat_map(|query| clamped(&self.frame, query));
        order::by_halves(&cells.collect::<Vec<_>>(), width)
    }
}

#[inline(always)]
fn clamped<'a>(frame: &'a Frame, point: &'a [f64]) -> impl Iterator<Item = f32> + 'a {
    (frame.cells(point)).map(|cell| lesser(greater(cell, -LARGEST_CELL), LARGEST_CELL))
}

/// The level above `children`, each column of which has these lower and upper `bounds`.
fn parents<T>(
    children: &[T],
    width: usize,
    bounds: impl Fn(&T) -> [&Line<GROUP>; 2],
) -> Vec<[Line<GROUP>; 2]> {
    let empty = [f32::INFINITY, f32::NEG_INFINITY].map(|edge| Line([edge; GROUP]));
    let mut parents = vec![empty; (children.len() / width).div_ceil(GROUP) * width];
    for (child, columns) in children.chunks_exact(width).enumerate() {
        for ([low, high], column) in parents[child / GROUP * width..].iter_mut().zip(columns) {
            let [lows, highs] = bounds(column);
            low.0[child % GROUP] = lows.0.into_iter().fold(f32::INFINITY, lesser);
            high.0[child % GROUP] = highs.0.into_iter().fold(f32::NEG_INFINITY, greater);
        }
    }
    parents
}
