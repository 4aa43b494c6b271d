//! The smooth part of the objective.
//!
//! Its argument, the terms, lists for each output the coefficients of the centred columns and then
//! the intercept.

mod design;
pub mod link;
mod squares;

use faer::linalg::matmul::triangular::{BlockStructure, matmul};
use faer::{Accum, Mat, MatMut, MatRef, Par};

pub use design::Design;
pub use squares::Squares;

/// A convex function of the terms.
pub trait Loss {
    /// What was subtracted from each column.
    fn means(&self) -> &[f64];

    /// The best terms whose coefficients are all zero.
    fn start(&self) -> Vec<f64>;

    /// Whether the terms can make a log loss vanish only by growing without end.
    fn is_logistic(&self) -> bool;

    /// About the same function from a few of the rows, if there are rows to spare.
    fn sample(&self) -> Option<Box<dyn Loss>> {
        None
    }

    fn at(&self, terms: &[f64]) -> Point;

    /// The lower triangle of the second derivatives among the terms in `set`, which ascends.
    fn hessian(&self, point: &Point, set: &[usize]) -> Mat<f64>;
}

/// The loss at some terms.
pub struct Point {
    pub value: f64,
    pub gradient: Vec<f64>,
    /// For each block of rows, the probabilities of one output after another.
    chances: Vec<Vec<f64>>,
}

/// Adds the inner products of `columns` to the lower triangle of `sum`.
pub fn add_gram(sum: MatMut<'_, f64>, columns: MatRef<'_, f64>) {
    matmul(
        sum,
        BlockStructure::TriangularLower,
        Accum::Add,
        columns.transpose(),
        BlockStructure::Rectangular,
        columns,
        BlockStructure::Rectangular,
        1.0,
        Par::Seq,
    );
}

/// Keeps eight running sums, which the compiler can put in vector registers.
#[inline(always)]
pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let mut sums = [0.0; 8];
    for (a, b) in a.iter().zip(b) {
        sums = std::array::from_fn(|lane| sums[lane] + a[lane] * b[lane]);
    }
    let rest = a_rest.iter().zip(b_rest).map(|(a, b)| a * b);
    sums.into_iter().chain(rest).sum()
}

#[inline(always)]
pub fn add_scaled(sum: &mut [f64], factor: f64, more: &[f64]) {
    sum.iter_mut().zip(more).for_each(|(s, m)| *s += factor * m);
}
