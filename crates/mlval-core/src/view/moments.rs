use faer::linalg::matmul::triangular::{BlockStructure, matmul};
use faer::{Accum, MatMut, MatRef, Par};
use ndarray::Array2;
use rayon::prelude::*;

use super::summary::{self, ColumnSummary};
use super::{Scaling, Training};

/// Rows are multiplied in runs that stay in cache.
const RUN: usize = 256;

/// Rows that no cache covers are cut into at most this many parts, whatever the number of threads.
const MOST_PARTS: usize = 8;
const FEWEST_ROWS_PER_PART: usize = 2_048;

/// The most products held at once for the parts of one data set: 128 MB.
pub(super) const MOST_PRODUCTS: usize = 1 << 24;

/// The weighted means and cross products of the feature columns and, last, of a numeric target.
/// See [`Training::moments`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Moments {
    /// The total weight of the rows.
    pub weight: f64,
    /// The weighted mean of each column.
    pub means: Vec<f64>,
    /// For each pair of columns, the weighted sum of the products of their deviations from the
    /// means. It is symmetric, and exactly zero for a constant column.
    pub products: Array2<f64>,
}

impl Moments {
    /// The number of columns that the moments of `train` have.
    pub(super) fn size(train: &Training) -> usize {
        train.x().width() + usize::from(train.values().is_ok())
    }

    /// Of all rows, before any scaling.
    pub(super) fn direct(train: &Training) -> Self {
        let size = Self::size(train);
        let parts = (MOST_PRODUCTS / (size * size).max(1)).clamp(1, MOST_PARTS);
        let rows: Vec<usize> = (0..train.rows()).collect();
        let part = |rows: &[usize]| {
            let summary = summary::summarise(train.x(), train.weights(), rows);
            Self::of_rows(train, rows, &summary)
        };
        let length = rows.len().div_ceil(parts).max(FEWEST_ROWS_PER_PART);
        let parts: Vec<Self> = rows.par_chunks(length).map(part).collect();
        Self::merged(size, &parts)
    }

    /// Of `rows`, whose `summary` is known, before any scaling. It starts no parallel work.
    pub(super) fn of_rows(train: &Training, rows: &[usize], summary: &[ColumnSummary]) -> Self {
        let (x, target, size) = (train.x(), train.values().ok(), Self::size(train));
        let weight_of = |row: usize| train.weights().map_or(1.0, |weights| weights[row]);
        let rows: Vec<usize> = (rows.iter().copied())
            .filter(|&row| weight_of(row) > 0.0)
            .collect();
        let weight: f64 = rows.iter().map(|&row| weight_of(row)).sum();
        let mut means: Vec<f64> = summary.iter().map(|column| column.mean).collect();
        means.extend(target.map(|y| {
            let origin = rows.first().map_or(0.0, |&row| y[row]);
            let gaps = rows.iter().map(|&row| weight_of(row) * (y[row] - origin));
            origin + gaps.sum::<f64>() / weight.max(f64::MIN_POSITIVE)
        }));

        let mut products = vec![0.0; size * size];
        let mut centred = vec![0.0; RUN.min(rows.len()) * size];
        for run in rows.chunks(RUN) {
            x.fetch(run.iter().copied());
            for (&row, out) in run.iter().zip(centred.chunks_exact_mut(size.max(1))) {
                let root = weight_of(row).sqrt();
                for ((out, cell), mean) in out.iter_mut().zip(x.source_row(row)).zip(&means) {
                    *out = root * (cell - mean);
                }
                if let Some(y) = target {
                    out[size - 1] = root * (y[row] - means[size - 1]);
                }
            }
            let run = MatRef::from_row_major_slice(&centred[..run.len() * size], run.len(), size);
            matmul(
                MatMut::from_column_major_slice_mut(&mut products, size, size),
                BlockStructure::TriangularLower,
                Accum::Add,
                run.transpose(),
                BlockStructure::Rectangular,
                run,
                BlockStructure::Rectangular,
                1.0,
                Par::Seq,
            );
        }
        let mirrored = |(i, j): (usize, usize)| products[i.min(j) * size + i.max(j)];
        Self {
            weight,
            means,
            products: Array2::from_shape_fn((size, size), mirrored),
        }
    }

    /// Of the rows of all `parts` together. Nothing is subtracted, so no other row leaves a trace.
    pub(super) fn merged<'a>(size: usize, parts: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut all = Self {
            weight: 0.0,
            means: vec![0.0; size],
            products: Array2::zeros((size, size)),
        };
        for part in parts.into_iter().filter(|part| part.weight > 0.0) {
            let share = part.weight / (all.weight + part.weight);
            let root = (all.weight * share).sqrt();
            let mut gaps = Vec::with_capacity(size);
            for (mean, other) in all.means.iter_mut().zip(&part.means) {
                gaps.push(root * (other - *mean));
                *mean += share * (other - *mean);
            }
            ndarray::Zip::indexed(&mut all.products)
                .and(&part.products)
                .for_each(|(i, j), sum, product| *sum += product + gaps[i] * gaps[j]);
            all.weight += part.weight;
        }
        all
    }

    pub(super) fn rescale(&mut self, Scaling { shift, scale }: &Scaling) {
        for ((mean, shift), scale) in self.means.iter_mut().zip(shift).zip(scale) {
            *mean = (*mean - shift) / scale;
        }
        let scale = |column: usize| scale.get(column).copied().unwrap_or(1.0);
        for ((i, j), product) in self.products.indexed_iter_mut() {
            *product /= scale(i) * scale(j);
        }
    }
}
