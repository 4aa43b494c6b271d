use super::processor::{prefetch, vectorised};
use super::{Features, Scaling};

/// Rows are summarised in runs short enough to stay in cache for a second pass.
pub(super) const RUN: usize = 256;

/// The weighted mean and variance of a column, over the cells that are not missing.
/// See [`Training::summary`](crate::Training::summary).
///
/// ```
/// let sepal_length = mlval_core::Training::from(&mlval_data::demo::iris()).summary()[0];
/// assert!((sepal_length.mean - 5.843).abs() < 1e-3);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ColumnSummary {
    /// The total weight of the cells that are present. If it is zero, so are the other fields.
    pub weight: f64,
    /// The weighted mean.
    pub mean: f64,
    /// The population variance; exactly zero for a constant column.
    pub variance: f64,
}

impl ColumnSummary {
    /// Merging, unlike subtracting a part from a total, loses no precision and keeps no trace of
    /// other rows.
    fn merge(&mut self, other: &Self) {
        if other.weight == 0.0 {
            return;
        }
        if self.weight == 0.0 {
            *self = *other;
            return;
        }
        let weight = self.weight + other.weight;
        let (own, share, gap) = (
            self.weight / weight,
            other.weight / weight,
            other.mean - self.mean,
        );
        *self = Self {
            weight,
            mean: self.mean + share * gap,
            variance: own * self.variance + share * other.variance + own * share * gap * gap,
        };
    }
}

pub(super) fn merge(all: &mut [ColumnSummary], part: &[ColumnSummary]) {
    all.iter_mut().zip(part).for_each(|(a, p)| a.merge(p));
}

pub(super) fn rescale(summary: &mut [ColumnSummary], scaling: &Scaling) {
    let terms = scaling.shift.iter().zip(&scaling.scale);
    for (column, (shift, scale)) in summary.iter_mut().zip(terms) {
        if column.weight > 0.0 {
            column.mean = (column.mean - shift) / scale;
            column.variance /= scale * scale;
        }
    }
}

/// Summarises `rows` of `x`, before any scaling.
pub(super) fn summarise(
    x: &Features,
    weights: Option<&[f64]>,
    rows: &[usize],
) -> Vec<ColumnSummary> {
    let mut summary = vec![ColumnSummary::default(); x.width()];
    for rows in rows.chunks(RUN) {
        let run = weighted(rows, weights, |row| x.source_row(row));
        run.iter().for_each(|(cells, _)| prefetch(cells));
        merge(&mut summary, &of_run(&run, x.width()));
    }
    summary
}

/// The `cells` and the weight of each of `rows` that counts.
pub(super) fn weighted<'a>(
    rows: &[usize],
    weights: Option<&[f64]>,
    cells: impl Fn(usize) -> &'a [f64],
) -> Vec<(&'a [f64], f64)> {
    let with_weight = |&row: &usize| (cells(row), weights.map_or(1.0, |weights| weights[row]));
    let mut run: Vec<_> = rows.iter().map(with_weight).collect();
    run.retain(|&(_, weight)| weight > 0.0);
    run
}

/// Summarises at most [`RUN`] rows.
pub(super) fn of_run(run: &[(&[f64], f64)], width: usize) -> Vec<ColumnSummary> {
    summarise_complete_run(run).unwrap_or_else(|| summarise_run(run, width))
}

/// What [`summarise_run`] gives, to the bit but much sooner, unless a cell is missing.
fn summarise_complete_run(run: &[(&[f64], f64)]) -> Option<Vec<ColumnSummary>> {
    let origin = run.first()?.0;
    let weight: f64 = run.iter().map(|(_, weight)| weight).sum();
    let sums = column_sums(run, origin, |weight, gap| weight * gap);
    if sums.iter().any(|sum| sum.is_nan()) {
        return None;
    }
    let means: Vec<f64> = origin
        .iter()
        .zip(sums)
        .map(|(o, sum)| o + sum / weight)
        .collect();
    let squares = column_sums(run, &means, |weight, gap| weight * gap * gap);
    let column = |(mean, squares): (f64, f64)| ColumnSummary {
        weight,
        mean,
        variance: squares / weight.max(f64::MIN_POSITIVE),
    };
    Some(means.into_iter().zip(squares).map(column).collect())
}

/// Sums `term(weight, cell - origin)` down each column, storing the sums once in four rows.
fn column_sums(run: &[(&[f64], f64)], origin: &[f64], term: impl Fn(f64, f64) -> f64) -> Vec<f64> {
    let mut sums = vec![0.0; origin.len()];
    let (fours, rest) = run.as_chunks::<4>();
    vectorised!(for &[(a, wa), (b, wb), (c, wc), (d, wd)] in fours {
        let cells = a.iter().zip(b).zip(c).zip(d);
        for ((sum, o), (((a, b), c), d)) in sums.iter_mut().zip(origin).zip(cells) {
            *sum = *sum + term(wa, a - o) + term(wb, b - o) + term(wc, c - o) + term(wd, d - o);
        }
    });
    for &(row, weight) in rest {
        for ((sum, origin), cell) in sums.iter_mut().zip(origin).zip(row) {
            *sum += term(weight, cell - origin);
        }
    }
    sums
}

fn summarise_run(run: &[(&[f64], f64)], width: usize) -> Vec<ColumnSummary> {
    // Sums about one of the column's own values are exactly zero when the column is constant.
    let first_present = |j: usize| run.iter().map(|(row, _)| row[j]).find(|v| !v.is_nan());
    let mut mean: Vec<f64> = (0..width)
        .map(|j| first_present(j).unwrap_or(0.0))
        .collect();
    let (mut total, mut sum, mut squares) = (vec![0.0; width], vec![0.0; width], vec![0.0; width]);
    for &(row, weight) in run {
        for (((cell, origin), total), sum) in row.iter().zip(&mean).zip(&mut total).zip(&mut sum) {
            *total += if cell.is_nan() { 0.0 } else { weight };
            *sum += weight * if cell.is_nan() { 0.0 } else { cell - origin };
        }
    }
    for j in (0..width).filter(|&j| total[j] > 0.0) {
        mean[j] += sum[j] / total[j];
    }
    for &(row, weight) in run {
        for ((cell, mean), squares) in row.iter().zip(&mean).zip(&mut squares) {
            let gap = if cell.is_nan() { 0.0 } else { cell - mean };
            *squares += weight * gap * gap;
        }
    }
    let column = |j: usize| ColumnSummary {
        weight: total[j],
        mean: mean[j],
        variance: squares[j] / total[j].max(f64::MIN_POSITIVE),
    };
    (0..width).map(column).collect()
}
