use crate::family::row_loss::RowLoss;
use crate::family::{Describe, implement_metric};
use crate::registry::{Entry, plain};
use crate::{Direction, Float, Info, Needs, Result, Sample, Truth};

/// The mean squared error.
///
/// ```
/// use mlval_metrics::{Metric, Sample, metric::Mse};
///
/// let sample = Sample::values(&[2.0, 2.0, 10.0, 10.0], &[2.0, 2.0, 10.0, 6.0]);
/// assert_eq!(Mse.score(&sample), Ok(4.0));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Mse;

impl Describe for Mse {
    fn describe(&self) -> Info {
        Info::new("mse", Needs::Values, Direction::Lower, (0.0, f64::INFINITY))
    }
}

impl RowLoss for Mse {
    fn losses(&self, sample: &Sample<'_>) -> Result<impl Fn(usize) -> f64> {
        let (truth, predicted) = sample.numbers_for(self)?;
        Ok(squared_errors(truth, predicted))
    }
}

implement_metric!(row_loss: Mse);

/// The root of the mean squared error, in the units of the truth.
///
/// ```
/// use mlval_metrics::{Metric, Sample, metric::Rmse};
///
/// let sample = Sample::values(&[2.0, 2.0, 10.0, 10.0], &[2.0, 2.0, 10.0, 6.0]);
/// assert_eq!(Rmse.score(&sample), Ok(2.0));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Rmse;

impl Describe for Rmse {
    fn describe(&self) -> Info {
        Info::new(
            "rmse",
            Needs::Values,
            Direction::Lower,
            (0.0, f64::INFINITY),
        )
    }
}

impl RowLoss for Rmse {
    fn losses(&self, sample: &Sample<'_>) -> Result<impl Fn(usize) -> f64> {
        let (truth, predicted) = sample.numbers_for(self)?;
        Ok(squared_errors(truth, predicted))
    }

    fn finish(&self, mean: f64) -> f64 {
        mean.sqrt()
    }
}

implement_metric!(row_loss: Rmse);

fn squared_errors(truth: &[f64], predicted: &[f64]) -> impl Fn(usize) -> f64 {
    move |row| (truth[row] - predicted[row]).powi(2)
}

/// The mean squared error. See [`metric::Mse`](Mse).
///
/// ```
/// assert_eq!(mlval_metrics::mse(&[2.0, 2.0, 10.0, 10.0], &[2.0, 2.0, 10.0, 6.0]), Ok(4.0));
/// ```
pub fn mse<'a, T: Float + 'a>(
    truth: impl Into<Truth<'a, T>>,
    predicted: &[impl Float],
) -> Result<f64> {
    truth.into().score_values(predicted, &Mse)
}

/// The root of the mean squared error. See [`metric::Rmse`](Rmse).
///
/// ```
/// assert_eq!(mlval_metrics::rmse(&[2.0, 2.0, 10.0, 10.0], &[2.0, 2.0, 10.0, 6.0]), Ok(2.0));
/// ```
pub fn rmse<'a, T: Float + 'a>(
    truth: impl Into<Truth<'a, T>>,
    predicted: &[impl Float],
) -> Result<f64> {
    truth.into().score_values(predicted, &Rmse)
}

pub(crate) const ENTRIES: &[Entry] = &[
    Entry {
        name: "mse",
        summary: "mean squared error",
        parameters: &[],
        build: |_| plain(Mse),
    },
    Entry {
        name: "rmse",
        summary: "root of the mean squared error",
        parameters: &[],
        build: |_| plain(Rmse),
    },
];
