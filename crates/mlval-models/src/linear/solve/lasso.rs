//! Minimises a quadratic plus absolute values.
//!
//! Coordinate descent finds the signs quickly, but crawls among correlated columns. So it takes
//! turns with an exact solution for the signs that it has found.

use faer::linalg::triangular_solve::{
    solve_lower_triangular_in_place, solve_upper_triangular_in_place,
};
use faer::{ColMut, Mat, Par, Side};
use mlval_core::vectorised;

use crate::linear::loss::add_scaled;

const MOST_ROUNDS: usize = 100;

pub struct Lasso {
    hessian: Mat<f64>,
    terms: Vec<f64>,
    /// Of the quadratic, at `terms`.
    gradient: Vec<f64>,
    /// The factor of each term's absolute value.
    thresholds: Vec<f64>,
}

impl Lasso {
    /// `hessian` is the lower triangle of a positive definite matrix.
    pub fn new(
        mut hessian: Mat<f64>,
        terms: Vec<f64>,
        gradient: Vec<f64>,
        thresholds: Vec<f64>,
    ) -> Self {
        for j in 0..terms.len() {
            (0..j).for_each(|i| hessian[(i, j)] = hessian[(j, i)]);
        }
        Self {
            hessian,
            terms,
            gradient,
            thresholds,
        }
    }

    pub fn terms(&self) -> &[f64] {
        &self.terms
    }

    /// Whether it reached a point from which no more than `negligible` is to be gained.
    pub fn solve(&mut self, negligible: f64) -> bool {
        // The sweeps of a round cost about what its factorisation does.
        let sweeps = 4 + self.terms.len() / 32;
        (0..MOST_ROUNDS).any(|_| {
            (0..sweeps).any(|_| self.sweep() <= negligible);
            self.solve_for_signs();
            self.sweep() <= negligible
        })
    }

    #[inline(always)]
    fn set(&mut self, term: usize, value: f64) {
        let change = value - std::mem::replace(&mut self.terms[term], value);
        if change != 0.0 {
            add_scaled(&mut self.gradient, change, self.hessian.col_as_slice(term));
        }
    }

    /// Minimises along each term in turn, and returns about twice the gain.
    fn sweep(&mut self) -> f64 {
        let mut gain = 0.0;
        vectorised!(for term in 0..self.terms.len() {
            let (old, curve) = (self.terms[term], self.hessian[(term, term)]);
            let pull = curve * old - self.gradient[term];
            let new = (pull.abs() - self.thresholds[term]).max(0.0).copysign(pull) / curve;
            gain += curve * (new - old) * (new - old);
            self.set(term, new);
        });
        gain
    }

    /// Heads for the minimum at the present signs. A term that reaches zero on the way stays there.
    fn solve_for_signs(&mut self) {
        let in_use = |&term: &usize| self.terms[term] != 0.0 || self.thresholds[term] == 0.0;
        let set: Vec<usize> = (0..self.terms.len()).filter(in_use).collect();
        let among = Mat::from_fn(set.len(), set.len(), |i, j| self.hessian[(set[i], set[j])]);
        let Ok(mut factor) = among.llt(Side::Lower).map(|llt| llt.L().to_owned()) else {
            return;
        };
        let mut values: Vec<f64> = set.iter().map(|&term| self.terms[term]).collect();
        let pull = |&t: &usize| -self.gradient[t] - self.thresholds[t].copysign(self.terms[t]);
        let mut pulls: Vec<f64> = set.iter().map(pull).collect();
        loop {
            let mut step = pulls.clone();
            let mut column = ColMut::from_slice_mut(&mut step).as_mat_mut();
            solve_lower_triangular_in_place(factor.as_ref(), column.as_mut(), Par::Seq);
            solve_upper_triangular_in_place(factor.transpose(), column, Par::Seq);
            let first_zero = (0..set.len())
                .filter(|&at| self.thresholds[set[at]] > 0.0 && values[at] != 0.0)
                .map(|at| (-values[at] / step[at], at))
                .filter(|(length, _)| (0.0..1.0).contains(length))
                .min_by(|a, b| a.0.total_cmp(&b.0));
            let length = first_zero.map_or(1.0, |(length, _)| length);
            add_scaled(&mut values, length, &step);
            let Some((_, at)) = first_zero else { break };
            pulls.iter_mut().for_each(|pull| *pull *= 1.0 - length);
            (values[at], pulls[at]) = (0.0, 0.0);
            detach(&mut factor, at);
        }
        for (term, value) in set.into_iter().zip(values) {
            self.set(term, value);
        }
    }
}

/// Updates a Cholesky factor for its matrix's row and column `at` becoming those of the identity.
fn detach(factor: &mut Mat<f64>, at: usize) {
    let mut spare = factor.col_as_slice(at).to_vec();
    factor.col_mut(at).fill(0.0);
    factor.row_mut(at).fill(0.0);
    factor[(at, at)] = 1.0;
    vectorised!(for j in at + 1..spare.len() {
        let column = &mut factor.col_as_slice_mut(j)[j..];
        let length = (column[0] * column[0] + spare[j] * spare[j]).sqrt();
        let (cos, sin) = (column[0] / length, spare[j] / length);
        for (own, spare) in column.iter_mut().zip(&mut spare[j..]) {
            (*own, *spare) = (cos * *own + sin * *spare, cos * *spare - sin * *own);
        }
    });
}
