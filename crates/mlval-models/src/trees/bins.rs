//! Columns cut into at most 256 bins, at weighted quantiles of the training rows.

use mlval_core::Training;

use super::columns::{self, Listing};
use super::nodes::threshold_between;

/// As many as a byte can number.
pub(super) const MAX_BINS: usize = 256;

/// One column. With at most [`MAX_BINS`] distinct values, each has a bin of its own.
pub(super) struct Binned {
    /// Ascending, and midway between neighbouring training values. A cell is in bin `b` or a lower
    /// one if it is at most `thresholds[b]`; the last bin has no threshold.
    pub thresholds: Vec<f64>,
    /// The bin of each training row.
    pub codes: Vec<u8>,
}

/// Bins every column of `train`, whose cells must be numbers. Rows of weight 0 shape no bin.
pub(super) fn bin_columns(train: &Training) -> Vec<Binned> {
    let bin = |column| Binned::new(&column, train.rows(), train.weights());
    columns::map(train.x(), bin)
}

impl Binned {
    fn new(listing: &Listing, rows: usize, weights: Option<&[f64]>) -> Self {
        let thresholds = thresholds(&distinct(listing, rows, weights));
        let bin_of = |value| thresholds.partition_point(|&top| value > top) as u8;
        let (sorted, mut codes) = (
            &listing.sorted,
            vec![listing.common.map_or(0, bin_of); rows],
        );
        let mut bin = 0;
        for (&row, &value) in sorted.rows.iter().zip(&sorted.values) {
            while thresholds.get(bin).is_some_and(|&top| value > top) {
                bin += 1;
            }
            codes[row as usize] = bin as u8;
        }
        Self { thresholds, codes }
    }

    /// The number of bins.
    pub fn bins(&self) -> usize {
        self.thresholds.len() + 1
    }
}

/// Each value of positive weight, with that weight.
fn distinct(listing: &Listing, rows: usize, weights: Option<&[f64]>) -> Vec<(f64, f64)> {
    let sorted = &listing.sorted;
    let mut rest = &sorted.rows[..];
    let weigh = |run: &[f64]| {
        let rows;
        (rows, rest) = rest.split_at(run.len());
        let weight = match weights {
            Some(weights) => rows.iter().map(|&row| weights[row as usize]).sum(),
            None => rows.len() as f64,
        };
        (weight > 0.0).then_some((run[0], weight))
    };
    let runs = sorted.values.chunk_by(|a, b| a == b);
    let mut distinct: Vec<_> = runs.filter_map(weigh).collect();
    if let Some(common) = listing.common {
        // Subtracting the listed rows' weight from the total would not leave an exact 0.
        let weight = weights.map_or((rows - sorted.rows.len()) as f64, |weights| {
            let mut unlisted = weights.to_vec();
            sorted
                .rows
                .iter()
                .for_each(|&row| unlisted[row as usize] = 0.0);
            unlisted.iter().sum()
        });
        if weight > 0.0 {
            let place = distinct.partition_point(|&(value, _)| value < common);
            distinct.insert(place, (common, weight));
        }
    }
    distinct
}

/// Each bin aims at an equal share of the weight that is left, so a heavy value wastes no bins.
fn thresholds(distinct: &[(f64, f64)]) -> Vec<f64> {
    let mut thresholds = Vec::with_capacity(distinct.len().min(MAX_BINS));
    let mut unbinned: f64 = distinct.iter().map(|&(_, weight)| weight).sum();
    let mut filled = 0.0;
    for (index, &[(value, weight), (next, next_weight)]) in distinct.array_windows().enumerate() {
        let bins_left = MAX_BINS - thresholds.len();
        filled += weight;
        let is_full = (filled + next_weight / 2.0) * bins_left as f64 > unbinned;
        if bins_left > 1 && (is_full || distinct.len() - index <= bins_left) {
            thresholds.push(threshold_between(value, next));
            unbinned -= filled;
            filled = 0.0;
        }
    }
    thresholds
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Bins ascending `values`, and checks that leaving any of a few of them unlisted changes nothing.
    fn binned(values: Vec<f64>, weights: Option<&[f64]>) -> Binned {
        let without = |common: Option<f64>| {
            let cells = values.iter().copied().zip(0..);
            let (listed, rows) = cells.filter(|&(value, _)| Some(value) != common).unzip();
            let sorted = mlval_core::columns::SortedColumn {
                rows,
                values: listed,
            }
            .into();
            Binned::new(
                &Listing {
                    column: 0,
                    sorted,
                    common,
                },
                values.len(),
                weights,
            )
        };
        let plain = without(None);
        for place in [0, 1, values.len() / 2, values.len() - 1] {
            let short = without(Some(values[place]));
            assert_eq!(
                (&short.thresholds, &short.codes),
                (&plain.thresholds, &plain.codes)
            );
        }
        plain
    }

    fn sizes(column: &Binned) -> Vec<usize> {
        let bins = column.codes.chunk_by(|a, b| a == b);
        bins.map(<[u8]>::len).collect()
    }

    #[test]
    fn few_values_get_a_bin_each() {
        let values = [vec![0.0; 5000], (1..256).map(f64::from).collect()].concat();
        let midpoints: Vec<f64> = (0..255).map(|value| f64::from(value) + 0.5).collect();
        assert_eq!(binned(values, None).thresholds, midpoints);
        let neighbours = vec![1f64.next_down(), 1.0, 1f64.next_up(), f64::MAX];
        assert_eq!(binned(neighbours, None).codes, [0, 1, 2, 3]);
    }

    #[test]
    fn many_values_share_the_bins_evenly() {
        let even = binned((0..2560).map(f64::from).collect(), None);
        assert_eq!(sizes(&even), [10; 256]);
        let values = [vec![-1.0; 9000], (0..2550).map(f64::from).collect()].concat();
        assert_eq!(sizes(&binned(values, None))[1..], [10; 255]);
    }

    #[test]
    fn weightless_rows_shape_no_bin() {
        let column = binned(vec![0.0, 1.0, 4.0, 9.0], Some(&[1.0, 0.0, 2.0, 0.0]));
        assert_eq!(column.thresholds, [2.0]);
        assert_eq!(column.codes, [0, 0, 1, 1]);
    }
}
