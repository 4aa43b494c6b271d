use crate::family::row_loss::RowLoss;
use crate::family::{Describe, implement_metric};
use crate::registry::{Entry, Parameter, plain};
use crate::{Direction, Float, Info, Needs, Result, Sample, Truth, check};

/// The mean loss of a predicted quantile q: q for each unit too low, and 1 − q for each too high.
///
/// ```
/// use mlval_metrics::{Metric, Sample, metric::Pinball};
///
/// assert_eq!(Pinball::new(0.9)?.score(&Sample::values(&[10.0], &[0.0]))?, 9.0);
/// # Ok::<(), mlval_metrics::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Pinball {
    quantile: f64,
}

impl Pinball {
    /// `quantile` must lie in [0, 1].
    pub fn new(quantile: f64) -> Result<Self> {
        check::parameter(
            "quantile",
            quantile,
            (0.0..=1.0).contains(&quantile),
            "from 0 to 1",
        )?;
        Ok(Self { quantile })
    }
}

impl Describe for Pinball {
    fn describe(&self) -> Info {
        Info::new(
            format!("pinball quantile={}", self.quantile),
            Needs::Values,
            Direction::Lower,
            (0.0, f64::INFINITY),
        )
    }
}

impl RowLoss for Pinball {
    fn losses(&self, sample: &Sample<'_>) -> Result<impl Fn(usize) -> f64> {
        let (truth, predicted) = sample.numbers_for(self)?;
        Ok(move |row: usize| {
            let short = truth[row] - predicted[row];
            (self.quantile * short).max((self.quantile - 1.0) * short)
        })
    }
}

implement_metric!(row_loss: Pinball);

/// The mean loss of a predicted quantile. See [`metric::Pinball`](Pinball).
///
/// ```
/// assert_eq!(mlval_metrics::pinball(&[10.0], &[0.0], 0.9), Ok(9.0));
/// ```
pub fn pinball<'a, T: Float + 'a>(
    truth: impl Into<Truth<'a, T>>,
    predicted: &[impl Float],
    quantile: f64,
) -> Result<f64> {
    truth
        .into()
        .score_values(predicted, &Pinball::new(quantile)?)
}

pub(crate) const ENTRIES: &[Entry] = &[Entry {
    name: "pinball",
    summary: "mean loss of a predicted quantile",
    parameters: &[Parameter::new(
        "quantile",
        "the quantile that is predicted (0.5)",
    )],
    build: |p| plain(Pinball::new(p.number("quantile", 0.5)?)?),
}];
