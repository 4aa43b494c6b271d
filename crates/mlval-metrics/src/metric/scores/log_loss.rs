use crate::family::row_loss::{RowLoss, score_probabilities};
use crate::family::{Describe, implement_metric};
use crate::registry::{Entry, plain};
use crate::support::pick;
use crate::{Direction, Float, Info, Needs, Result, Sample, Truth};

/// The mean of −ln(the probability given to the true class).
///
/// Probabilities are kept [`f64::EPSILON`] away from 0 and 1, so one row costs at most 36.04.
///
/// ```
/// use mlval_metrics::{metric::LogLoss, multiclass_score};
///
/// let scores = [0.5, 0.25, 0.25, /**/ 0.25, 0.5, 0.25];
/// assert_eq!(multiclass_score(&["a", "b"], &scores, &["a", "b", "c"], &LogLoss), Ok(2_f64.ln()));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct LogLoss;

impl Describe for LogLoss {
    fn describe(&self) -> Info {
        Info::new(
            "log-loss",
            Needs::Probabilities,
            Direction::Lower,
            (0.0, f64::INFINITY),
        )
    }
}

#[inline]
fn surprise(probability: f64) -> f64 {
    -probability.clamp(f64::EPSILON, 1.0 - f64::EPSILON).ln()
}

impl RowLoss for LogLoss {
    fn losses(&self, sample: &Sample<'_>) -> Result<impl Fn(usize) -> f64> {
        let scored = sample.probabilities_for(self)?;
        Ok(move |row: usize| surprise(scored.score(row, scored.truth(row))))
    }
}

implement_metric!(row_loss: LogLoss);

/// The log loss of the probabilities of `true`. See [`metric::LogLoss`](LogLoss).
///
/// ```
/// let score = mlval_metrics::log_loss(&[true, false], &[0.9, 0.2])?;
/// assert!((score - 0.1643).abs() < 1e-4);
/// # Ok::<(), mlval_metrics::Error>(())
/// ```
pub fn log_loss<'a>(
    truth: impl Into<Truth<'a, bool>>,
    probabilities: &[impl Float],
) -> Result<f64> {
    let loss = |truth: bool, p: f64| surprise(pick(truth, p, 1.0 - p));
    score_probabilities(&LogLoss, truth.into(), probabilities, loss)
}

pub(crate) const ENTRIES: &[Entry] = &[Entry {
    name: "log-loss",
    summary: "mean negative log of the true class's probability",
    parameters: &[],
    build: |_| plain(LogLoss),
}];
