//! A k-d tree, for many rows of few columns.
//!
//! Each node halves its rows along its widest column and keeps their bounding box. A tree that takes
//! the columns in turn wastes its depth on constant and one-hot columns, and becomes a linear scan.

use std::array::from_fn;
use std::collections::BinaryHeap;

use super::points::squared_distance;
use super::{Neighbour, Points};

/// The most rows in a leaf.
const LEAF: usize = 32;

/// A tree of any width.
pub(super) trait Tree: Send + Sync {
    /// The `k` nearest rows, in no order.
    fn shortlist(&self, query: &[f64], k: usize) -> Vec<usize>;
}

/// Whether a tree is faster than a screen. On random rows the two are level near this size.
pub(super) fn pays(rows: usize, width: usize, k: usize) -> bool {
    width <= 8 && rows >= (k + 10) * (50 << width).max(600)
}

/// `None` for too many columns.
pub(super) fn build(points: &Points, rows: &[usize]) -> Option<Box<dyn Tree>> {
    Some(match points.width() {
        1 => Box::new(Boxes::<1>::new(points, rows)),
        2 => Box::new(Boxes::<2>::new(points, rows)),
        3 => Box::new(Boxes::<3>::new(points, rows)),
        4 => Box::new(Boxes::<4>::new(points, rows)),
        5 => Box::new(Boxes::<5>::new(points, rows)),
        6 => Box::new(Boxes::<6>::new(points, rows)),
        7 => Box::new(Boxes::<7>::new(points, rows)),
        8 => Box::new(Boxes::<8>::new(points, rows)),
        _ => return None,
    })
}

/// Cells, and the row that they came from.
type Entry<const WIDTH: usize> = ([f64; WIDTH], usize);

/// The lowest and the highest corner.
type Bounds<const WIDTH: usize> = [[f64; WIDTH]; 2];

struct Boxes<const WIDTH: usize> {
    entries: Vec<Entry<WIDTH>>,
    /// The root is node 1, and the halves of node i are 2i and 2i + 1.
    bounds: Vec<Bounds<WIDTH>>,
}

impl<const WIDTH: usize> Boxes<WIDTH> {
    fn new(points: &Points, rows: &[usize]) -> Self {
        let entry = |&row: &usize| (from_fn(|column| points.row(row)[column]), row);
        let mut entries: Vec<_> = rows.iter().map(entry).collect();
        let leaves = rows.len().div_ceil(LEAF).next_power_of_two();
        let mut bounds = vec![[[0.0; WIDTH]; 2]; 2 * leaves];
        Self::split(1, &mut entries, &mut bounds);
        Self { entries, bounds }
    }

    fn split(node: usize, entries: &mut [Entry<WIDTH>], bounds: &mut [Bounds<WIDTH>]) {
        let [mut low, mut high] = [entries[0].0; 2];
        for (cells, _) in entries.iter() {
            low = from_fn(|c| lesser(cells[c], low[c]));
            high = from_fn(|c| greater(cells[c], high[c]));
        }
        bounds[node] = [low, high];
        if entries.len() > LEAF {
            let extent = |column: usize| high[column] - low[column];
            let widest = (1..WIDTH).fold(0, |w, c| if extent(c) > extent(w) { c } else { w });
            let middle = entries.len() / 2;
            entries.select_nth_unstable_by(middle, |a, b| a.0[widest].total_cmp(&b.0[widest]));
            let (first, second) = entries.split_at_mut(middle);
            Self::split(2 * node, first, bounds);
            Self::split(2 * node + 1, second, bounds);
        }
    }

    /// The squared distance to the nearest point of a node's box. Rounding is monotonic, so no row in
    /// the box can come out nearer.
    #[inline]
    fn gap(&self, node: usize, query: &[f64; WIDTH]) -> f64 {
        let [low, high] = &self.bounds[node];
        let nearest: [f64; WIDTH] = from_fn(|c| lesser(greater(query[c], low[c]), high[c]));
        squared_distance(query, &nearest)
    }

    fn visit(&self, node: usize, entries: &[Entry<WIDTH>], query: &[f64; WIDTH], best: &mut Best) {
        if entries.len() <= LEAF {
            for &(ref cells, row) in entries {
                let squared = squared_distance(query, cells);
                if squared <= best.limit {
                    best.offer(Neighbour { squared, row });
                }
            }
            return;
        }
        let (first, second) = entries.split_at(entries.len() / 2);
        let half = |node, entries| (self.gap(node, query), node, entries);
        let mut halves = [half(2 * node, first), half(2 * node + 1, second)];
        if halves[1].0 < halves[0].0 {
            halves.swap(0, 1);
        }
        for (gap, node, entries) in halves {
            if gap <= best.limit {
                self.visit(node, entries, query, best);
            }
        }
    }
}

impl<const WIDTH: usize> Tree for Boxes<WIDTH> {
    fn shortlist(&self, query: &[f64], k: usize) -> Vec<usize> {
        let (squared, row) = (f64::INFINITY, usize::MAX);
        let mut best = Best {
            heap: vec![Neighbour { squared, row }; k].into(),
            limit: squared,
        };
        self.visit(1, &self.entries, &from_fn(|c| query[c]), &mut best);
        best.heap.iter().map(|neighbour| neighbour.row).collect()
    }
}

/// The nearest rows so far. It starts full of places that any row will take.
struct Best {
    heap: BinaryHeap<Neighbour>,
    /// The squared distance of the furthest.
    limit: f64,
}

impl Best {
    fn offer(&mut self, neighbour: Neighbour) {
        if let Some(mut furthest) = self.heap.peek_mut().filter(|f| neighbour < **f) {
            *furthest = neighbour;
        }
        self.limit = self.heap.peek().map_or(self.limit, |f| f.squared);
    }
}

// Unlike `f64::min` and `max`, these need not mind NaN, and are one instruction each.
#[inline]
fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[inline]
fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}
