use crate::family::row_loss::{RowLoss, score_probabilities};
use crate::family::{Describe, implement_metric};
use crate::registry::{Entry, plain};
use crate::{Direction, Float, Info, Needs, Result, Sample, Truth};

/// The mean squared error of the probabilities.
///
/// For two classes it is that of the positive class, and at most 1. For more it is summed over the
/// classes, and at most 2.
///
/// ```
/// use mlval_metrics::{metric::Brier, multiclass_score};
///
/// let scores = [0.5, 0.25, 0.25, /**/ 0.25, 0.5, 0.25];
/// assert_eq!(multiclass_score(&["a", "b"], &scores, &["a", "b", "c"], &Brier), Ok(0.375));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Brier;

impl Describe for Brier {
    fn describe(&self) -> Info {
        Info::new("brier", Needs::Probabilities, Direction::Lower, (0.0, 2.0))
    }
}

#[inline]
fn squared_error(happened: bool, probability: f64) -> f64 {
    (probability - f64::from(u8::from(happened))).powi(2)
}

impl RowLoss for Brier {
    fn losses(&self, sample: &Sample<'_>) -> Result<impl Fn(usize) -> f64> {
        let scored = sample.probabilities_for(self)?;
        Ok(move |row: usize| {
            let squared =
                |class| squared_error(scored.truth(row) == class, scored.score(row, class));
            scored
                .positive
                .map_or_else(|| (0..scored.classes).map(squared).sum(), squared)
        })
    }
}

implement_metric!(row_loss: Brier);

/// The Brier score of the probabilities of `true`. See [`metric::Brier`](Brier).
///
/// ```
/// let score = mlval_metrics::brier(&[true, false], &[0.9, 0.2])?;
/// assert!((score - 0.025).abs() < 1e-4);
/// # Ok::<(), mlval_metrics::Error>(())
/// ```
pub fn brier<'a>(truth: impl Into<Truth<'a, bool>>, probabilities: &[impl Float]) -> Result<f64> {
    score_probabilities(&Brier, truth.into(), probabilities, squared_error)
}

pub(crate) const ENTRIES: &[Entry] = &[Entry {
    name: "brier",
    summary: "mean squared error of the probabilities",
    parameters: &[],
    build: |_| plain(Brier),
}];
