use crate::error::{NO_WEIGHT, finite};
use crate::registry::{Entry, plain};
use crate::support::{reweighting, sums, with_buffer};
use crate::{Direction, Float, Info, Metric, Needs, Resampler, Result, Sample, Truth};

/// The median absolute error. Where the weight splits evenly between two errors, it is their mean.
///
/// ```
/// use mlval_metrics::{Metric, Sample, metric::MedianError};
///
/// let sample = Sample::values(&[2.0, 2.0, 10.0, 10.0], &[2.0, 2.0, 10.0, 6.0]);
/// assert_eq!(MedianError.score(&sample), Ok(0.0));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct MedianError;

/// Weights such as 0.1 split evenly only up to rounding, so the middle is a narrow band.
const MIDDLE: [f64; 2] = [0.5 - 1e-11, 0.5 + 1e-11];

/// The absolute errors in rising order, each with its row.
struct Sorted(Vec<(f64, usize)>);

impl Sorted {
    fn new((truth, predicted): (&[f64], &[f64])) -> Self {
        let mut errors: Vec<_> = (0..truth.len())
            .map(|row| ((truth[row] - predicted[row]).abs(), row))
            .collect();
        errors.sort_unstable_by_key(|&(error, row)| (error.to_bits(), row));
        Self(errors)
    }

    /// The weight up to and including each error.
    fn running(&self, weight: impl Fn(usize) -> f64) -> Vec<f64> {
        let mut total = 0.0;
        self.0
            .iter()
            .map(|&(_, row)| {
                total += weight(row);
                total
            })
            .collect()
    }

    fn weighted(&self, weight: impl Fn(usize) -> f64) -> Result<f64> {
        let [total] = sums(0..self.0.len(), &|row| [weight(row)]);
        scan(
            self.0.iter().map(|&(error, row)| (error, weight(row))),
            0.0,
            total,
        )
    }
}

/// `first_past` gives the first error at which the running weight exceeds a level. Levels rise.
fn middle(total: f64, mut first_past: impl FnMut(f64) -> f64) -> Result<f64> {
    if total == 0.0 {
        return Err(NO_WEIGHT);
    }
    let [low, high] = MIDDLE.map(|share| first_past(share * total));
    finite(low.midpoint(high))
}

/// Reads rising errors, with their weights, up to the middle. A weight of `below` precedes them.
fn scan(mut errors: impl Iterator<Item = (f64, f64)>, mut below: f64, total: f64) -> Result<f64> {
    let mut last = 0.0;
    middle(total, |level| {
        while below <= level
            && let Some((error, weight)) = errors.next()
        {
            (last, below) = (error, below + weight);
        }
        last
    })
}

/// Halves the errors by selection, and sorts only the few that are left around the middle.
fn weighted((truth, predicted): (&[f64], &[f64]), weights: &[f64]) -> Result<f64> {
    let error = |row: usize| ((truth[row] - predicted[row]).abs(), weights[row]);
    let mut errors: Vec<(f64, f64)> = (0..truth.len()).map(error).collect();
    let weight_of = |part: &[(f64, f64)]| sums(0..part.len(), &|at| [part[at].1])[0];
    let order = |&(error, _): &(f64, f64)| error.to_bits();
    let (total, mut below, mut rest) = (weight_of(&errors), 0.0, &mut errors[..]);
    while rest.len() > 32 {
        // An uneven cut does not fall on the middle where all weights are equal.
        let cut = rest.len() / 2 + 1;
        rest.select_nth_unstable_by_key(cut, order);
        let reached = below + weight_of(&rest[..cut]);
        if reached > MIDDLE[1] * total {
            rest = &mut rest[..cut];
        } else if reached <= MIDDLE[0] * total {
            (below, rest) = (reached, &mut rest[cut..]);
        } else {
            break;
        }
    }
    rest.sort_unstable_by_key(order);
    scan(rest.iter().copied(), below, total)
}

/// Selects the middle without a sort.
fn unweighted((truth, predicted): (&[f64], &[f64])) -> Result<f64> {
    with_buffer(truth.len(), |errors: &mut [u64]| {
        // The bits of floats that are not negative sort as the floats do.
        errors
            .iter_mut()
            .enumerate()
            .for_each(|(row, error)| *error = (truth[row] - predicted[row]).abs().to_bits());
        let (below, &mut high, _) = errors.select_nth_unstable(truth.len() / 2);
        let low = if truth.len() % 2 == 0 {
            below.iter().copied().fold(0, u64::max)
        } else {
            high
        };
        finite(f64::from_bits(low).midpoint(f64::from_bits(high)))
    })
}

impl Metric for MedianError {
    fn info(&self) -> Info {
        Info::new(
            "median-error",
            Needs::Values,
            Direction::Lower,
            (0.0, f64::INFINITY),
        )
    }

    fn score(&self, sample: &Sample<'_>) -> Result<f64> {
        let columns = sample.numbers_for(self)?;
        match sample.weights {
            None => unweighted(columns),
            Some(weights) => weighted(columns, weights),
        }
    }

    fn without_each_row(&self, sample: &Sample<'_>) -> Option<Vec<f64>> {
        let sorted = Sorted::new(sample.numbers_for(self).ok()?);
        let running = sorted.running(|row| sample.weight(row));
        let total = running[running.len() - 1];
        let mut medians = vec![f64::NAN; sample.len()];
        for (at, &(_, row)) in sorted.0.iter().enumerate() {
            let weight = sample.weight(row);
            let first_past = |level: f64| match running[..at].partition_point(|&sum| sum <= level) {
                found if found < at => found,
                _ => at + 1 + running[at + 1..].partition_point(|&sum| sum - weight <= level),
            };
            // Subtracting a row that outweighs the rest would lose their digits.
            let median = if weight > total / 2.0 {
                sorted.weighted(|other| {
                    if other == row {
                        0.0
                    } else {
                        sample.weight(other)
                    }
                })
            } else {
                middle(total - weight, |level| {
                    sorted.0[first_past(level).min(running.len() - 1)].0
                })
            };
            medians[row] = median.unwrap_or(f64::NAN);
        }
        Some(medians)
    }

    fn resampler<'a>(&'a self, sample: &Sample<'a>) -> Result<Resampler<'a>> {
        let sorted = Sorted::new(sample.numbers_for(self)?);
        Ok(reweighting(sample, move |drawn| {
            sorted.weighted(|row| drawn.weight(row))
        }))
    }
}

/// The median absolute error. See [`metric::MedianError`](MedianError).
///
/// ```
/// assert_eq!(mlval_metrics::median_error(&[2.0, 2.0, 10.0, 10.0], &[2.0, 2.0, 10.0, 6.0]), Ok(0.0));
/// ```
pub fn median_error<'a, T: Float + 'a>(
    truth: impl Into<Truth<'a, T>>,
    predicted: &[impl Float],
) -> Result<f64> {
    truth.into().score_values(predicted, &MedianError)
}

pub(crate) const ENTRIES: &[Entry] = &[Entry {
    name: "median-error",
    summary: "median absolute error",
    parameters: &[],
    build: |_| plain(MedianError),
}];
