//! Ridge regression in closed form.

use std::cell::LazyCell;

use faer::linalg::solvers::Solve;
use faer::{Col, ColRef, Mat, MatRef, Side};
use mlval_core::Result;

use super::Solution;
use crate::linear::fit::too_large;
use crate::linear::loss::{Loss, Squares};

/// Up to this many penalties, a Cholesky factor for each is cheaper than the eigenvectors for all.
const MOST_FACTORISED: usize = 12;
/// Eigenvectors lose the small columns when sums of squares differ by much more than this.
const MOST_UNEVEN: f64 = 1e4;
/// A column is collinear when earlier ones leave less than this share of its sum of squares.
const LEAST_PIVOT: f64 = 1e-8;

/// The eigenvalues of a Gram matrix that are more than rounding errors, and their vectors.
pub struct Spectrum {
    pub values: Vec<f64>,
    pub vectors: Mat<f64>,
}

impl Spectrum {
    /// Reads the lower triangle.
    pub fn new(gram: MatRef<'_, f64>) -> Result<Self> {
        let size = gram.nrows();
        let largest = gram.diagonal().column_vector().norm_max();
        if !gram.is_all_finite() {
            return Err(too_large());
        }
        if !largest.is_normal() {
            let (values, vectors) = (Vec::new(), Mat::zeros(size, 0));
            return Ok(Self { values, vectors });
        }
        let unit = Mat::from_fn(size, size, |i, j| gram[(i, j)] / largest);
        let eigen = (unit.self_adjoint_eigen(Side::Lower)).map_err(|_| too_large())?;
        let ascending = eigen.S().column_vector();
        let noise = ascending[size - 1] * f64::EPSILON * size.max(64) as f64;
        let real = ascending.iter().filter(|&&value| value > noise);
        let values: Vec<f64> = real.map(|value| value * largest).collect();
        let vectors = eigen.U().get(.., size - values.len()..).to_owned();
        Ok(Self { values, vectors })
    }

    /// The solution of least norm to `(gram + alpha) · x = right`.
    fn solve(&self, right: ColRef<'_, f64>, alpha: f64) -> Col<f64> {
        let mut rotated = self.vectors.transpose() * right;
        for (part, value) in rotated.iter_mut().zip(&self.values) {
            *part /= value + alpha;
        }
        &self.vectors * rotated
    }
}

/// A solution for each of `alphas`.
pub fn ridge(squares: &Squares, alphas: &[f64]) -> Vec<Result<Solution>> {
    let all = squares.gram();
    let varying: Vec<usize> = (0..all.nrows())
        .filter(|&j| all[(j, j)].is_normal())
        .collect();
    let size = varying.len();
    let gram = Mat::from_fn(size, size, |i, j| all[(varying[i], varying[j])]);
    let right = Col::from_fn(size, |i| squares.with_target()[varying[i]]);
    let diagonal = gram.diagonal().column_vector();
    let least = diagonal.norm_max() / MOST_UNEVEN;
    let even = diagonal.iter().all(|&sum| sum >= least);
    let spectrum = LazyCell::new(|| Spectrum::new(gram.as_ref()));
    let from_spectrum = |alpha| match &*spectrum {
        Ok(spectrum) => Ok(spectrum.solve(right.as_ref(), alpha)),
        Err(error) => Err(error.clone()),
    };

    let slopes = |alpha: f64| {
        if even && alphas.len() > MOST_FACTORISED {
            return from_spectrum(alpha);
        }
        // With a diagonal of ones, the columns' units cost no precision.
        let units = Col::from_fn(size, |j| (diagonal[j] + alpha).sqrt().recip());
        let balanced = Mat::from_fn(size, size, |i, j| match i == j {
            true => 1.0,
            false => gram[(i, j)] * units[i] * units[j],
        });
        let right = units.as_diagonal() * &right;
        let factor = balanced.llt(Side::Lower).ok();
        let solved = match factor.filter(|f| (0..size).all(|j| f.L()[(j, j)].powi(2) > LEAST_PIVOT))
        {
            Some(factor) => factor.solve(right),
            None if even => return from_spectrum(alpha),
            None => Spectrum::new(balanced.as_ref())?.solve(right.as_ref(), 0.0),
        };
        Ok(units.as_diagonal() * solved)
    };
    let solution = |&alpha: &f64| {
        let (mut terms, warning) = (squares.start(), None);
        for (&column, &slope) in varying.iter().zip(slopes(alpha)?.iter()) {
            terms[column] = slope;
        }
        Ok(Solution { terms, warning }.uncentred(squares.means()))
    };
    alphas.iter().map(solution).collect()
}
