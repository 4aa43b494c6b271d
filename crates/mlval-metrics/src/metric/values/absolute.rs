use crate::family::row_loss::RowLoss;
use crate::family::{Describe, implement_metric};
use crate::registry::{Entry, plain};
use crate::{Direction, Error, Float, Info, Needs, Result, Sample, Truth};

/// The mean absolute error.
///
/// ```
/// use mlval_metrics::{Metric, Sample, metric::Mae};
///
/// let sample = Sample::values(&[2.0, 2.0, 10.0, 10.0], &[2.0, 2.0, 10.0, 6.0]);
/// assert_eq!(Mae.score(&sample), Ok(1.0));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Mae;

impl Describe for Mae {
    fn describe(&self) -> Info {
        Info::new("mae", Needs::Values, Direction::Lower, (0.0, f64::INFINITY))
    }
}

impl RowLoss for Mae {
    fn losses(&self, sample: &Sample<'_>) -> Result<impl Fn(usize) -> f64> {
        let (truth, predicted) = sample.numbers_for(self)?;
        Ok(move |row: usize| (truth[row] - predicted[row]).abs())
    }
}

implement_metric!(row_loss: Mae);

/// The mean of 100 · |truth − predicted| / |truth|: a percentage. Undefined if a true value is 0.
///
/// ```
/// use mlval_metrics::{Metric, Sample, metric::Mape};
///
/// let sample = Sample::values(&[2.0, 2.0, 10.0, 10.0], &[2.0, 2.0, 10.0, 6.0]);
/// assert_eq!(Mape.score(&sample), Ok(10.0));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Mape;

impl Describe for Mape {
    fn describe(&self) -> Info {
        Info::new(
            "mape",
            Needs::Values,
            Direction::Lower,
            (0.0, f64::INFINITY),
        )
    }
}

impl RowLoss for Mape {
    const UNDEFINED: Error =
        Error::because("a true value is 0, so its percentage error has no value; try mae");

    fn losses(&self, sample: &Sample<'_>) -> Result<impl Fn(usize) -> f64> {
        let (truth, predicted) = sample.numbers_for(self)?;
        Ok(move |row: usize| {
            if truth[row] == 0.0 {
                f64::NAN
            } else {
                100.0 * ((truth[row] - predicted[row]) / truth[row]).abs()
            }
        })
    }
}

implement_metric!(row_loss: Mape);

/// The mean absolute error. See [`metric::Mae`](Mae).
///
/// ```
/// assert_eq!(mlval_metrics::mae(&[2.0, 2.0, 10.0, 10.0], &[2.0, 2.0, 10.0, 6.0]), Ok(1.0));
/// ```
pub fn mae<'a, T: Float + 'a>(
    truth: impl Into<Truth<'a, T>>,
    predicted: &[impl Float],
) -> Result<f64> {
    truth.into().score_values(predicted, &Mae)
}

/// The mean absolute error as a percentage of the truth. See [`metric::Mape`](Mape).
///
/// ```
/// assert_eq!(mlval_metrics::mape(&[2.0, 2.0, 10.0, 10.0], &[2.0, 2.0, 10.0, 6.0]), Ok(10.0));
/// ```
pub fn mape<'a, T: Float + 'a>(
    truth: impl Into<Truth<'a, T>>,
    predicted: &[impl Float],
) -> Result<f64> {
    truth.into().score_values(predicted, &Mape)
}

pub(crate) const ENTRIES: &[Entry] = &[
    Entry {
        name: "mae",
        summary: "mean absolute error",
        parameters: &[],
        build: |_| plain(Mae),
    },
    Entry {
        name: "mape",
        summary: "mean absolute error as a percentage of the truth",
        parameters: &[],
        build: |_| plain(Mape),
    },
];
