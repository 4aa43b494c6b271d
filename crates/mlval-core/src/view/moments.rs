use ndarray::Array2;
use rayon::prelude::*;

use super::merge_tree::MOST_NUMBERS;
use super::processor::vectorised;
use super::product::Table;
use super::summary::{self, ColumnSummary, RUN};
use super::{Scaling, Training};

/// Rows that no cache covers are cut into at most this many parts, whatever the number of threads.
const MOST_PARTS: usize = 8;
const FEWEST_ROWS_PER_PART: usize = 2_048;

/// The weighted means and cross products of the feature columns and, last, of a numeric target.
/// See [`Training::moments`].
///
/// ```
/// let products = mlval_core::Training::from(&mlval_data::demo::iris()).moments()?.products;
/// let petal_correlation = products[[2, 3]] / (products[[2, 2]] * products[[3, 3]]).sqrt();
/// assert!(petal_correlation > 0.96);
/// # Ok::<(), mlval_core::Error>(())
/// ```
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
        train.x().width() + usize::from(train.has_numeric_target())
    }

    /// Of `rows`, before any scaling, on all threads.
    pub(super) fn in_parts(train: &Training, rows: &[usize]) -> Self {
        let size = Self::size(train);
        let parts = (MOST_NUMBERS / (size * size).max(1)).clamp(1, MOST_PARTS);
        let part = |rows: &[usize]| Self::of_rows(train, rows).0;
        let length = rows.len().div_ceil(parts).max(FEWEST_ROWS_PER_PART);
        if rows.len() <= length {
            return part(rows);
        }
        let parts: Vec<Self> = rows.par_chunks(length).map(part).collect();
        Self::merged(size, &parts)
    }

    /// Of `rows`, before any scaling, and from the same pass what [`summary::summarise`] gives, to
    /// the bit. It starts no parallel work.
    pub(super) fn of_rows(train: &Training, rows: &[usize]) -> (Self, Vec<ColumnSummary>) {
        let (x, weights, size) = (train.x(), train.weights(), Self::size(train));
        let (width, target) = (x.width(), train.values().ok());
        let (mut weight, mut all) = (0.0, vec![ColumnSummary::default(); size]);
        let mut products = Table::zeros(size, size);
        let mut centred = Table::zeros(RUN.min(rows.len()) + 1, size);
        let mut later_runs = rows.chunks(RUN).skip(1);
        for rows in rows.chunks(RUN) {
            let next = later_runs.next().unwrap_or_default();
            let run = summary::weighted(rows, weights, |row| x.source_row(row));
            if run.is_empty() {
                continue;
            }
            let mut part = summary::of_run(&run, width);
            let means: Vec<f64> = part.iter().map(|column| column.mean).collect();
            vectorised!(for (at, (cells, weight)) in run.iter().enumerate() {
                let (root, out) = (weight.sqrt(), centred.row_mut(at));
                for ((out, cell), mean) in out.iter_mut().zip(*cells).zip(&means) {
                    *out = root * (cell - mean);
                }
            });
            if let Some(y) = target {
                let run = summary::weighted(rows, weights, |row| &y[row..=row]);
                part.extend(summary::of_run(&run, 1));
                for (at, (value, weight)) in run.iter().enumerate() {
                    centred.row_mut(at)[width] = weight.sqrt() * (value[0] - part[width].mean);
                }
            }

            // A run is centred on its own means. One more row makes up for their gap to the earlier.
            let added: f64 = run.iter().map(|(_, weight)| weight).sum();
            let root = (weight * (added / (weight + added))).sqrt();
            for (column, (own, earlier)) in part.iter().zip(&all).enumerate() {
                centred.row_mut(run.len())[column] = root * (own.mean - earlier.mean);
            }
            summary::merge(&mut all, &part);
            weight += added;
            let next = Vec::from_iter(next.iter().map(|&row| x.source_row(row)));
            products.add_gram(&centred, run.len() + 1, &next);
        }
        let mirrored = |(i, j): (usize, usize)| products.row(i.max(j))[i.min(j)];
        let moments = Self {
            weight,
            means: all.iter().map(|column| column.mean).collect(),
            products: Array2::from_shape_fn((size, size), mirrored),
        };
        all.truncate(width);
        (moments, all)
    }

    /// Of the rows of all `parts` together. Nothing is subtracted, so no other row leaves a trace.
    pub(super) fn merged<'a>(size: usize, parts: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut all = Self {
            weight: 0.0,
            means: vec![0.0; size],
            products: Array2::zeros((size, size)),
        };
        let mut gaps = Vec::with_capacity(size);
        for part in parts.into_iter().filter(|part| part.weight > 0.0) {
            let share = part.weight / (all.weight + part.weight);
            let root = (all.weight * share).sqrt();
            gaps.clear();
            for (mean, other) in all.means.iter_mut().zip(&part.means) {
                gaps.push(root * (other - *mean));
                *mean += share * (other - *mean);
            }
            let sums = all.products.as_slice_mut().unwrap_or_default();
            let more = part.products.as_slice().unwrap_or_default();
            vectorised!(for (row, gap) in gaps.iter().enumerate() {
                let cells = sums[row * size..].iter_mut().zip(&more[row * size..]);
                for ((sum, product), other) in cells.zip(&gaps) {
                    *sum += product + gap * other;
                }
            });
            all.weight += part.weight;
        }
        all
    }

    pub(super) fn rescale(&mut self, Scaling { shift, scale }: &Scaling) {
        for ((mean, shift), scale) in self.means.iter_mut().zip(shift).zip(scale) {
            *mean = (*mean - shift) / scale;
        }
        let mut scales = scale.clone();
        scales.resize(self.means.len(), 1.0);
        let products = self.products.as_slice_mut().unwrap_or_default();
        vectorised!(
            for (row, own) in products.chunks_mut(scales.len().max(1)).zip(&scales) {
                for (product, other) in row.iter_mut().zip(&scales) {
                    *product /= own * other;
                }
            }
        );
    }
}
