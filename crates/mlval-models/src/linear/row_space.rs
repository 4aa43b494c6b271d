//! Turns wide data into narrow data with the same solution.

use faer::{Col, ColRef, Mat, MatRef};
use mlval_core::{Features, Result, Training};
use ndarray::Array2;

use super::loss::add_gram;
use super::solve::{Solution, Spectrum};

/// A copy of the rows, less the columns' means.
pub struct CentredRows {
    pub means: Vec<f64>,
    cells: Vec<f64>,
}

impl CentredRows {
    /// Multiplies each row by its `factor`. There is at least one column.
    pub fn new(train: &Training, factor: impl Fn(usize) -> f64) -> Self {
        let means: Vec<f64> = train.summary().iter().map(|column| column.mean).collect();
        let mut cells = vec![0.0; train.rows() * means.len()];
        train.x().copy_rows(0, &mut cells);
        for (at, row) in cells.chunks_exact_mut(means.len()).enumerate() {
            let factor = factor(at);
            (row.iter_mut().zip(&means)).for_each(|(x, mean)| *x = factor * (*x - mean));
        }
        Self { means, cells }
    }

    fn transposed(&self) -> MatRef<'_, f64> {
        let width = self.means.len();
        MatRef::from_column_major_slice(&self.cells, width, self.cells.len() / width)
    }

    /// The lower triangle of the rows' inner products.
    pub fn kernel(&self) -> Mat<f64> {
        let rows = self.transposed().ncols();
        let mut kernel = Mat::zeros(rows, rows);
        add_gram(kernel.as_mut(), self.transposed());
        kernel
    }

    /// The sum of the rows, each times its share.
    pub fn combined(&self, shares: ColRef<'_, f64>) -> Col<f64> {
        self.transposed() * shares
    }
}

/// The centred rows, in an orthonormal basis of the space that they span.
///
/// A squared penalty keeps the coefficients inside that space and is the same in any such basis.
pub struct RowSpace {
    training: Training,
    centred: CentredRows,
    /// Each basis vector as a combination of the centred rows.
    basis: Mat<f64>,
}

impl RowSpace {
    pub fn new(train: &Training) -> Result<Self> {
        let (rows, centred) = (train.rows(), CentredRows::new(train, |_| 1.0));
        let Spectrum { values, vectors } = Spectrum::new(centred.kernel().as_ref())?;
        let lengths: Vec<f64> = values.into_iter().map(f64::sqrt).collect();
        let shape = (rows, lengths.len());
        let coordinates = Array2::from_shape_fn(shape, |(i, j)| vectors[(i, j)] * lengths[j]);
        Ok(Self {
            training: train.with_features(Features::from_matrix(coordinates)?)?,
            centred,
            basis: Mat::from_fn(rows, lengths.len(), |i, j| vectors[(i, j)] / lengths[j]),
        })
    }

    pub fn training(&self) -> &Training {
        &self.training
    }

    /// A solution for [`training`](Self::training), in terms of the original columns.
    pub fn restore(&self, solution: Solution) -> Solution {
        let rank = self.basis.ncols();
        let mut terms = Vec::new();
        for output in solution.terms.chunks_exact(rank + 1) {
            let shares = &self.basis * ColRef::from_slice(&output[..rank]);
            terms.extend(self.centred.combined(shares.as_ref()).iter());
            terms.push(output[rank]);
        }
        Solution { terms, ..solution }.uncentred(&self.centred.means)
    }
}
