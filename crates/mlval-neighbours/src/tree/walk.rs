//! One query's way through a [`Tree`].

use std::collections::BinaryHeap;

use pulp::Simd;

use super::{Tree, clamped};
use crate::frame::UNDERFLOW;
use crate::lanes::{GROUP, Line, lesser, within};
use crate::points::{Neighbour, Points, squared_distance};

/// The room that serves query after query.
pub(crate) struct Walk<'a> {
    tree: &'a Tree,
    points: &'a Points,
    k: usize,
    cells: Vec<f32>,
    /// The nodes to visit, as their gap, level and number, with the next one last.
    waiting: Vec<(f32, usize, usize)>,
    /// The nearest rows so far. It starts full of places that any row will take.
    best: BinaryHeap<Neighbour>,
    /// How many leaves, nodes and single rows all queries have measured.
    pub steps: usize,
}

impl<'a> Walk<'a> {
    pub fn new(tree: &'a Tree, points: &'a Points, k: usize) -> Self {
        Self {
            tree,
            points,
            k,
            cells: Vec::new(),
            waiting: Vec::new(),
            best: BinaryHeap::new(),
            steps: 0,
        }
    }

    /// Appends the `k` rows nearest to `query`, in order.
    #[inline(always)]
    pub fn nearest<S: Simd>(&mut self, simd: S, query: &[f64], nearest: &mut Vec<Neighbour>) {
        let (tree, width) = (self.tree, query.len());
        let (squared, row) = (f64::INFINITY, usize::MAX);
        self.best
            .extend(std::iter::repeat_n(Neighbour { squared, row }, self.k));
        self.cells.clear();
        self.cells.extend(clamped(&tree.frame, query));
        let norm = self.cells.iter().map(|&cell| f64::from(cell).powi(2));
        let (norm, mut limit) = (norm.sum::<f64>().sqrt(), f32::MAX);
        self.waiting.push((0.0, tree.levels.len() - 1, 0));
        while let Some((gap, level, node)) = self.waiting.pop() {
            if gap > limit {
                continue;
            }
            self.steps += 1;
            let boxes = &tree.levels[level][node * width..][..width];
            let gaps = gaps(simd, boxes, &self.cells).0;
            let near = within(&gaps, &[limit; GROUP]);
            if level > 0 {
                let first = self.waiting.len();
                (self.waiting).extend(near.map(|at| (gaps[at], level - 1, node * GROUP + at)));
                self.waiting[first..].sort_unstable_by_key(|&(gap, ..)| !gap.to_bits());
                continue;
            }
            // The nearest leaf goes first while there is no limit, and spares the others' rows.
            let mut start = 0;
            if limit == f32::MAX {
                let least = gaps.into_iter().fold(f32::INFINITY, lesser);
                start = within(&gaps, &[least; GROUP]).next().unwrap_or(0);
            }
            for at in near.starting_at(start) {
                if gaps[at] > limit {
                    continue;
                }
                self.steps += 1;
                let leaf = node * GROUP + at;
                let distances = distances(simd, &tree.leaves[leaf * width..][..width], &self.cells);
                for place in within(&distances.0, &[limit; GROUP]) {
                    let row = tree.rows.get(leaf * GROUP + place);
                    if let Some(&row) = row.filter(|_| distances.0[place] <= limit) {
                        let furthest = self.offer(row, query);
                        limit = self.limit_for(furthest, norm);
                    }
                }
            }
        }
        let first = nearest.len();
        nearest.extend(self.best.drain());
        nearest[first..].sort_unstable();
    }

    /// Returns the squared distance of the furthest of the best rows.
    #[inline(always)]
    fn offer(&mut self, row: usize, query: &[f64]) -> f64 {
        self.steps += 1;
        let squared = squared_distance(query, self.points.row(row));
        let neighbour = Neighbour { squared, row };
        if let Some(mut furthest) = self.best.peek_mut().filter(|far| neighbour < **far) {
            *furthest = neighbour;
        }
        self.best.peek().map_or(squared, |far| far.squared)
    }

    /// The most that a row within `squared` of a query of this `norm`, or its box, can come out at.
    ///
    /// With u = 2⁻²⁴, rounding the cells adds at most u(|q| + |x|) ≤ u(2|q| + r) to a distance r, and
    /// the sum of d squares is off by a share of (d + 3)u. Twice as much covers the higher orders.
    #[inline(always)]
    fn limit_for(&self, squared: f64, norm: f64) -> f32 {
        let twice_u = f64::from(f32::EPSILON);
        let reach = squared.sqrt() * self.tree.frame.scale + 2.0 * twice_u * norm;
        let margin = 1.0 + (self.cells.len() + 6) as f64 * twice_u;
        lesser((reach * reach * margin + UNDERFLOW) as f32, f32::MAX)
    }
}

/// The squared distance from `query` to each row of a leaf.
#[inline(always)]
fn distances<S: Simd>(simd: S, leaf: &[Line<GROUP>], query: &[f32]) -> Line<GROUP> {
    let mut result = Line([0.0; GROUP]);
    let sums = S::as_mut_simd_f32s(&mut result.0).0;
    for (cells, &cell) in leaf.iter().zip(query) {
        for (sum, &cells) in sums.iter_mut().zip(S::as_simd_f32s(&cells.0).0) {
            let difference = simd.sub_f32s(cells, simd.splat_f32s(cell));
            *sum = simd.mul_add_e_f32s(difference, difference, *sum);
        }
    }
    result
}

/// The squared distance from `query` to the nearest point of each box.
#[inline(always)]
fn gaps<S: Simd>(simd: S, boxes: &[[Line<GROUP>; 2]], query: &[f32]) -> Line<GROUP> {
    let mut result = Line([0.0; GROUP]);
    let sums = S::as_mut_simd_f32s(&mut result.0).0;
    for ([low, high], &cell) in boxes.iter().zip(query) {
        let edges = S::as_simd_f32s(&low.0)
            .0
            .iter()
            .zip(S::as_simd_f32s(&high.0).0);
        for (sum, (&low, &high)) in sums.iter_mut().zip(edges) {
            let cell = simd.splat_f32s(cell);
            let difference = simd.sub_f32s(simd.min_f32s(simd.max_f32s(cell, low), high), cell);
            *sum = simd.mul_add_e_f32s(difference, difference, *sum);
        }
    }
    result
}
