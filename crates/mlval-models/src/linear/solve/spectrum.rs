use faer::{Col, ColRef, Mat, MatRef, Side};
use mlval_core::Result;

use crate::linear::fit::too_large;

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
    pub fn solve(&self, right: ColRef<'_, f64>, alpha: f64) -> Col<f64> {
        let mut rotated = self.vectors.transpose() * right;
        for (part, value) in rotated.iter_mut().zip(&self.values) {
            *part /= value + alpha;
        }
        &self.vectors * rotated
    }
}
