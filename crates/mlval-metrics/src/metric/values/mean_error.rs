use crate::family::row_loss::RowLoss;
use crate::family::{Describe, implement_metric};
use crate::registry::Entry;
use crate::{Direction, Error, Float, Info, Needs, Result, Sample, Truth};

/// The mean of your own function of a true and a predicted value. Lower is better.
///
/// It is undefined if the function gives NaN or infinity for a row that has weight.
///
/// ```
/// use mlval_metrics::{Metric, Sample, metric::MeanError};
///
/// let shortfall = MeanError::new("shortfall", |truth, predicted| (truth - predicted).max(0.0));
/// assert_eq!(shortfall.score(&Sample::values(&[5.0, 5.0], &[1.0, 9.0])), Ok(2.0));
/// ```
#[derive(Clone, Debug)]
pub struct MeanError<F> {
    name: String,
    error: F,
}

impl<F: Fn(f64, f64) -> f64 + Send + Sync> MeanError<F> {
    /// `error` takes the truth first.
    pub fn new(name: impl Into<String>, error: F) -> Self {
        Self {
            name: name.into(),
            error,
        }
    }
}

impl<F> Describe for MeanError<F> {
    fn describe(&self) -> Info {
        Info::new(
            &self.name,
            Needs::Values,
            Direction::Lower,
            (f64::NEG_INFINITY, f64::INFINITY),
        )
    }
}

impl<F: Fn(f64, f64) -> f64 + Send + Sync> RowLoss for MeanError<F> {
    const UNDEFINED: Error = Error::because("the error function has no value for some row");

    fn losses(&self, sample: &Sample<'_>) -> Result<impl Fn(usize) -> f64> {
        let (truth, predicted) = sample.numbers_for(self)?;
        Ok(move |row: usize| (self.error)(truth[row], predicted[row]))
    }
}

implement_metric!(row_loss: MeanError<F> where F: Fn(f64, f64) -> f64 + Send + Sync);

/// The mean of `error(truth, predicted)`. See [`metric::MeanError`](MeanError).
///
/// ```
/// let cubed = |truth: f64, predicted: f64| (truth - predicted).abs().powi(3);
/// assert_eq!(mlval_metrics::mean_error(&[1.0, 2.0], &[1.0, 4.0], cubed), Ok(4.0));
/// ```
pub fn mean_error<'a, T: Float + 'a>(
    truth: impl Into<Truth<'a, T>>,
    predicted: &[impl Float],
    error: impl Fn(f64, f64) -> f64 + Send + Sync,
) -> Result<f64> {
    truth
        .into()
        .score_values(predicted, &MeanError::new("mean-error", error))
}

// A closure has no name.
pub(crate) const ENTRIES: &[Entry] = &[];
