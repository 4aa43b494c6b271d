//! Turns wide data into narrow data with the same solution.

use faer::{Mat, MatRef};
use mlval_core::{Features, Result, Training};
use ndarray::Array2;

use super::loss::add_gram;
use super::solve::{Solution, Spectrum};

/// The centred rows, in an orthonormal basis of the space that they span.
///
/// A squared penalty keeps the coefficients inside that space and is the same in any such basis.
pub struct RowSpace {
    training: Training,
    means: Vec<f64>,
    centred: Vec<f64>,
    /// Each basis vector as a combination of the centred rows.
    basis: Mat<f64>,
}

impl RowSpace {
    pub fn new(train: &Training) -> Result<Self> {
        let (rows, width) = (train.rows(), train.x().width());
        let means: Vec<f64> = train.summary().iter().map(|column| column.mean).collect();
        let mut centred = vec![0.0; rows * width];
        train.x().copy_rows(0, &mut centred);
        for row in centred.chunks_exact_mut(width) {
            row.iter_mut().zip(&means).for_each(|(x, mean)| *x -= mean);
        }
        let mut kernel = Mat::zeros(rows, rows);
        let columns = MatRef::from_column_major_slice(&centred, width, rows);
        add_gram(kernel.as_mut(), columns);
        let Spectrum { values, vectors } = Spectrum::new(kernel.as_ref())?;
        let lengths: Vec<f64> = values.into_iter().map(f64::sqrt).collect();
        let shape = (rows, lengths.len());
        let coordinates = Array2::from_shape_fn(shape, |(i, j)| vectors[(i, j)] * lengths[j]);
        Ok(Self {
            training: train.with_features(Features::from_matrix(coordinates)?)?,
            means,
            centred,
            basis: Mat::from_fn(rows, lengths.len(), |i, j| vectors[(i, j)] / lengths[j]),
        })
    }

    pub fn training(&self) -> &Training {
        &self.training
    }

    /// A solution for [`training`](Self::training), in terms of the original columns.
    pub fn restore(&self, solution: Solution) -> Solution {
        let (rows, rank) = self.basis.shape();
        let columns = MatRef::from_column_major_slice(&self.centred, self.means.len(), rows);
        let mut terms = Vec::new();
        for output in solution.terms.chunks_exact(rank + 1) {
            let slopes = faer::ColRef::from_slice(&output[..rank]);
            terms.extend((columns * (&self.basis * slopes)).iter());
            terms.push(output[rank]);
        }
        Solution { terms, ..solution }.uncentred(&self.means)
    }
}
