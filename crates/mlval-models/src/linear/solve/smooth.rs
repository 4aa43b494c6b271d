//! L-BFGS that starts from blocks of the true Hessian, for objectives without a lasso penalty.
//!
//! With one output and up to [`LARGEST_BLOCK`] terms the block is the whole Hessian, and a step
//! after a refresh is Newton's.

use std::collections::VecDeque;

use faer::linalg::solvers::{Llt, Solve};
use faer::{ColMut, Mat, Side};

use super::descent::Descent;
use crate::linear::loss::{add_scaled, dot};

const MOST_STEPS: usize = 1_000;
const REMEMBERED_STEPS: usize = 20;
const LARGEST_BLOCK: usize = 1_024;
/// The most cells in all blocks together: 64 MB.
const MOST_CELLS: usize = 1 << 23;
/// Progress is slow when a step promises more than this share of what the last one did.
const SLOW: f64 = 0.02;

/// What is known of the loss's curvature. It leaves out the penalty, so it serves the next one too.
#[derive(Default)]
pub struct QuasiNewton {
    /// Runs of terms, and the Hessian among them.
    blocks: Vec<(Vec<usize>, Mat<f64>)>,
    /// Recent changes of the terms and of the gradient.
    changes: VecDeque<(Vec<f64>, Vec<f64>)>,
    steps_since_refresh: usize,
}

impl QuasiNewton {
    /// Returns the best terms, or `None` if it gives up.
    pub fn minimise(&mut self, descent: &mut Descent<'_>) -> Option<Vec<f64>> {
        if self.blocks.is_empty() {
            self.refresh(descent);
        }
        // About as many steps as cost what a refresh does. Blocks that are only part of the Hessian
        // need time for the remembered steps to supply the rest.
        let patience = self.blocks[0].0.len() / 32 + if self.blocks.len() > 1 { 8 } else { 1 };
        let mut factors = self.factorise(descent)?;
        let mut last_promised = f64::INFINITY;
        for _ in 0..MOST_STEPS {
            let (mut step, mut promised) = self.step(descent, &factors);
            let slow = promised > SLOW * last_promised && promised > descent.negligible();
            if slow && self.steps_since_refresh >= patience {
                self.refresh(descent);
                factors = self.factorise(descent)?;
                (step, promised) = self.step(descent, &factors);
            }
            if promised <= descent.negligible() {
                return Some(descent.moved(1.0, &step));
            }
            let before = (descent.terms.clone(), descent.point.gradient.clone());
            if !descent.advance(&step, promised) {
                return None;
            }
            self.remember(descent, &before.0, &before.1);
            last_promised = promised;
        }
        None
    }

    fn refresh(&mut self, descent: &Descent<'_>) {
        let terms: Vec<usize> = (0..descent.terms.len()).collect();
        let size = (MOST_CELLS / terms.len()).clamp(1, LARGEST_BLOCK);
        let sets = terms.chunks(descent.stride()).flat_map(|o| o.chunks(size));
        let block = |set: &[usize]| (set.to_vec(), descent.loss.hessian(&descent.point, set));
        self.blocks = sets.map(block).collect();
        let kept = if self.blocks.len() > 1 { 5 } else { 0 };
        self.changes.truncate(kept);
        self.steps_since_refresh = 0;
    }

    fn factorise(&self, descent: &Descent<'_>) -> Option<Vec<Llt<f64>>> {
        let factor = |(set, hessian): &(Vec<usize>, Mat<f64>)| {
            let hessian = descent.regularised(hessian.clone(), set);
            hessian.llt(Side::Lower).ok()
        };
        self.blocks.iter().map(factor).collect()
    }

    fn remember(&mut self, descent: &Descent<'_>, terms: &[f64], gradient: &[f64]) {
        let gap = |now: &[f64], then: &[f64]| now.iter().zip(then).map(|(n, t)| n - t).collect();
        let change = (
            gap(&descent.terms, terms),
            gap(&descent.point.gradient, gradient),
        );
        self.changes.truncate(REMEMBERED_STEPS - 1);
        self.changes.push_front(change);
        self.steps_since_refresh += 1;
    }

    /// The two-loop recursion. Returns the step, and the decrease that its slope promises.
    fn step(&self, descent: &Descent<'_>, factors: &[Llt<f64>]) -> (Vec<f64>, f64) {
        let gradient = descent.gradient();
        let mut step: Vec<f64> = gradient.iter().map(|slope| -slope).collect();
        let mut used = Vec::with_capacity(self.changes.len());
        for (moved, turned) in &self.changes {
            let turned = descent.with_ridge(turned, moved);
            let curve = dot(moved, &turned);
            if curve > 0.0 {
                let share = dot(moved, &step) / curve;
                add_scaled(&mut step, -share, &turned);
                used.push((moved, turned, curve, share));
            }
        }
        precondition(&mut step, factors, descent.stride());
        if let Some((_, turned, curve, _)) = used.first() {
            let mut expected = turned.clone();
            precondition(&mut expected, factors, descent.stride());
            let scale = curve / dot(turned, &expected);
            step.iter_mut().for_each(|term| *term *= scale);
        }
        for (moved, turned, curve, share) in used.iter().rev() {
            let correction = share - dot(turned, &step) / curve;
            add_scaled(&mut step, correction, moved);
        }
        let promised = -dot(&gradient, &step);
        (step, promised)
    }
}

/// Divides by the blocks of the Hessian.
fn precondition(vector: &mut [f64], factors: &[Llt<f64>], stride: usize) {
    let mut first = 0;
    for factor in factors {
        let size = factor.L().nrows();
        factor.solve_in_place(ColMut::from_slice_mut(&mut vector[first..first + size]));
        first += size;
    }
    // Shifting all classes alike changes no probability, which the blocks cannot see. The smallest
    // penalty is where each column's terms sum to zero, so steps keep to that.
    let outputs = vector.len() / stride;
    if outputs > 1 {
        let mut sums = vec![0.0; stride];
        for output in vector.chunks_exact(stride) {
            add_scaled(&mut sums, 1.0, output);
        }
        for output in vector.chunks_exact_mut(stride) {
            add_scaled(output, -1.0 / outputs as f64, &sums);
        }
    }
}
