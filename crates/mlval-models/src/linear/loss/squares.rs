use faer::{Mat, MatRef};
use mlval_core::{Result, Training};
use ndarray::Array2;

use super::{Loss, Point, add_scaled, dot};
use crate::linear::fit::too_large;

/// Half the summed squared error, from the moments alone.
pub struct Squares {
    weight: f64,
    /// Of the columns and, last, of the target.
    means: Vec<f64>,
    products: Array2<f64>,
}

impl Squares {
    pub fn new(train: &Training) -> Result<Self> {
        let moments = train.moments()?;
        match moments.products.iter().all(|product| product.is_finite()) {
            true => Ok(Self {
                weight: moments.weight,
                means: moments.means,
                products: moments.products,
            }),
            false => Err(too_large()),
        }
    }

    fn width(&self) -> usize {
        self.means.len() - 1
    }

    fn cells(&self) -> &[f64] {
        self.products.as_slice().unwrap_or_default()
    }

    fn row(&self, row: usize) -> &[f64] {
        &self.cells()[row * (self.width() + 1)..][..self.width()]
    }

    /// The products of the columns with one another.
    pub fn gram(&self) -> MatRef<'_, f64> {
        let width = self.width();
        MatRef::from_column_major_slice(self.cells(), width + 1, width + 1).get(..width, ..width)
    }

    /// The products of the columns with the target.
    pub fn with_target(&self) -> &[f64] {
        self.row(self.width())
    }

    pub fn target_mean(&self) -> f64 {
        self.means[self.width()]
    }
}

impl Loss for Squares {
    fn means(&self) -> &[f64] {
        &self.means[..self.width()]
    }

    fn start(&self) -> Vec<f64> {
        let mut terms = vec![0.0; self.width()];
        terms.push(self.target_mean());
        terms
    }

    fn is_logistic(&self) -> bool {
        false
    }

    fn at(&self, terms: &[f64]) -> Point {
        let width = self.width();
        let (slopes, offset) = (&terms[..width], terms[width] - self.target_mean());
        let mut gradient: Vec<f64> = self.with_target().iter().map(|product| -product).collect();
        for (column, &slope) in slopes.iter().enumerate().filter(|(_, s)| **s != 0.0) {
            add_scaled(&mut gradient, slope, self.row(column));
        }
        let explained = dot(slopes, self.with_target()) - dot(slopes, &gradient);
        let error = self.products[[width, width]] - explained + self.weight * offset * offset;
        gradient.push(self.weight * offset);
        Point {
            value: error / 2.0,
            gradient,
            chances: Vec::new(),
        }
    }

    fn hessian(&self, _: &Point, set: &[usize]) -> Mat<f64> {
        Mat::from_fn(set.len(), set.len(), |i, j| match (set[i], set[j]) {
            (i, j) if i.max(j) < self.width() => self.products[[j, i]],
            (i, j) if i == j => self.weight,
            _ => 0.0,
        })
    }
}
