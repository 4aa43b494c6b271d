use crate::error::{NO_WEIGHT, finite};
use crate::registry::{Entry, plain};
use crate::support::{others, reweighting};
use crate::{Direction, Float, Info, Metric, Needs, Resampler, Result, Sample, Truth};

/// The largest absolute error among the rows that have weight.
///
/// ```
/// use mlval_metrics::{Metric, Sample, metric::MaxError};
///
/// let sample = Sample::values(&[2.0, 2.0, 10.0, 10.0], &[2.0, 2.0, 10.0, 6.0]);
/// assert_eq!(MaxError.score(&sample), Ok(4.0));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct MaxError;

/// Stands for a row of no weight; it is below every absolute error.
const ABSENT: f64 = -1.0;

fn error((truth, predicted): (&[f64], &[f64]), row: usize, weight: f64) -> f64 {
    if weight > 0.0 {
        (truth[row] - predicted[row]).abs()
    } else {
        ABSENT
    }
}

fn checked(largest: f64) -> Result<f64> {
    if largest == ABSENT {
        Err(NO_WEIGHT)
    } else {
        finite(largest)
    }
}

fn largest(columns: (&[f64], &[f64]), weight: impl Fn(usize) -> f64) -> Result<f64> {
    checked(
        (0..columns.0.len())
            .map(|row| error(columns, row, weight(row)))
            .fold(ABSENT, f64::max),
    )
}

impl Metric for MaxError {
    fn info(&self) -> Info {
        Info::new(
            "max-error",
            Needs::Values,
            Direction::Lower,
            (0.0, f64::INFINITY),
        )
    }

    fn score(&self, sample: &Sample<'_>) -> Result<f64> {
        largest(sample.numbers_for(self)?, |row| sample.weight(row))
    }

    fn without_each_row(&self, sample: &Sample<'_>) -> Option<Vec<f64>> {
        let columns = sample.numbers_for(self).ok()?;
        let others = others::merged(
            sample.len(),
            ABSENT,
            |row| error(columns, row, sample.weight(row)),
            f64::max,
        );
        Some(
            others
                .into_iter()
                .map(|largest| checked(largest).unwrap_or(f64::NAN))
                .collect(),
        )
    }

    fn resampler<'a>(&'a self, sample: &Sample<'a>) -> Result<Resampler<'a>> {
        let columns = sample.numbers_for(self)?;
        Ok(reweighting(sample, move |drawn| {
            largest(columns, |row| drawn.weight(row))
        }))
    }
}

/// The largest absolute error. See [`metric::MaxError`](MaxError).
///
/// ```
/// assert_eq!(mlval_metrics::max_error(&[2.0, 2.0, 10.0, 10.0], &[2.0, 2.0, 10.0, 6.0]), Ok(4.0));
/// ```
pub fn max_error<'a, T: Float + 'a>(
    truth: impl Into<Truth<'a, T>>,
    predicted: &[impl Float],
) -> Result<f64> {
    truth.into().score_values(predicted, &MaxError)
}

pub(crate) const ENTRIES: &[Entry] = &[Entry {
    name: "max-error",
    summary: "largest absolute error",
    parameters: &[],
    build: |_| plain(MaxError),
}];
