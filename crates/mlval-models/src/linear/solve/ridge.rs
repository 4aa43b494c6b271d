//! Ridge regression in closed form.

use std::cell::LazyCell;

use faer::linalg::solvers::{Llt, Solve};
use faer::{Col, ColRef, Mat, MatRef, Side};
use mlval_core::{Result, Training};

use super::tridiagonal::Tridiagonal;
use super::{Solution, Spectrum};
use crate::linear::loss::{Loss, Squares};
use crate::linear::row_space::CentredRows;

/// Up to this many penalties, a Cholesky factor for each is cheaper than one reduction for all.
const MOST_FACTORISED: usize = 5;
/// Rotations lose the small columns when sums of squares differ by much more than this.
const MOST_UNEVEN: f64 = 1e4;
/// A column is collinear when earlier ones leave less than this share of its sum of squares.
const LEAST_PIVOT: f64 = 1e-8;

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
    let solution = |slopes: Result<Col<f64>>| {
        let (mut terms, warning) = (squares.start(), None);
        for (&column, &slope) in varying.iter().zip(slopes?.iter()) {
            terms[column] = slope;
        }
        Ok(Solution { terms, warning }.uncentred(squares.means()))
    };
    let slopes = solve(gram.as_ref(), right.as_ref(), alphas, even);
    slopes.into_iter().map(solution).collect()
}

/// [`ridge`] for more columns than rows, where the slopes are a combination of the centred rows.
pub fn ridge_of_rows(train: &Training, alphas: &[f64]) -> Result<Vec<Result<Solution>>> {
    let (y, mean) = (train.values()?, train.target_means()[0]);
    let root = |row: usize| train.weights().map_or(1.0, |weights| weights[row].sqrt());
    let rows = CentredRows::new(train, root);
    let right = Col::from_fn(y.len(), |row| root(row) * (y[row] - mean));
    let solution = |shares: Result<Col<f64>>| {
        let slopes = rows.combined(shares?.as_ref());
        let (terms, warning) = (slopes.iter().copied().chain([mean]).collect(), None);
        Ok(Solution { terms, warning }.uncentred(&rows.means))
    };
    let shares = solve(rows.kernel().as_ref(), right.as_ref(), alphas, true);
    Ok(shares.into_iter().map(solution).collect())
}

/// Solves `(gram + alpha) · x = right` for each of `alphas`, and reads only the lower triangle.
/// Where that has no one solution, `rotate` gives the shortest, and otherwise the units are ignored.
fn solve(
    gram: MatRef<'_, f64>,
    right: ColRef<'_, f64>,
    alphas: &[f64],
    rotate: bool,
) -> Vec<Result<Col<f64>>> {
    let spectrum = LazyCell::new(|| Spectrum::new(gram));
    let from_spectrum = |alpha| match &*spectrum {
        Ok(spectrum) => Ok(spectrum.solve(right, alpha)),
        Err(error) => Err(error.clone()),
    };
    if rotate && alphas.len() > MOST_FACTORISED {
        let solved =
            Tridiagonal::new(gram).map(|reduced| reduced.solve(right, alphas, LEAST_PIVOT));
        let solved = solved.unwrap_or_else(|| vec![None; alphas.len()]);
        let or_spectrum = |(x, &alpha): (Option<_>, _)| x.map_or_else(|| from_spectrum(alpha), Ok);
        return solved.into_iter().zip(alphas).map(or_spectrum).collect();
    }
    let size = gram.nrows();
    let by_factors = |&alpha: &f64| {
        // With a diagonal of ones, the columns' units cost no precision.
        let units = Col::from_fn(size, |j| (gram[(j, j)] + alpha).sqrt().recip());
        let balanced = Mat::from_fn(size, size, |i, j| match i == j {
            true => 1.0,
            false => gram[(i, j)] * units[i] * units[j],
        });
        let right = units.as_diagonal() * right;
        let factor = balanced.llt(Side::Lower).ok();
        let is_sound = |f: &Llt<f64>| (0..size).all(|j| f.L()[(j, j)].powi(2) > LEAST_PIVOT);
        let solved = match factor.filter(|f| is_sound(f) && units.is_all_finite()) {
            Some(factor) => factor.solve(right),
            None if rotate => return from_spectrum(alpha),
            None => Spectrum::new(balanced.as_ref())?.solve(right.as_ref(), 0.0),
        };
        Ok(units.as_diagonal() * solved)
    };
    alphas.iter().map(by_factors).collect()
}
