use crate::{Error, Info, Metric, Result, Sample};

/// Your own metric, from a closure.
///
/// The closure is given only samples with equal lengths, valid codes, finite values and valid
/// weights. If it returns NaN or infinity, the score is undefined.
///
/// ```
/// use mlval_metrics::{Direction, Error, Info, Metric, Needs, Outcomes, Sample, metric::FromFn};
///
/// let info = Info::new("too-low", Needs::Values, Direction::Lower, (0.0, f64::INFINITY));
/// let too_low = FromFn::new(info, |sample| match sample.outcomes {
///     Outcomes::Values { truth, predicted } => {
///         Ok(truth.iter().zip(predicted).filter(|(t, p)| p < t).count() as f64)
///     }
///     Outcomes::Classes { .. } => Err(Error::invalid("`too-low` needs numbers")),
/// });
/// assert_eq!(too_low.score(&Sample::values(&[1.0, 2.0], &[0.0, 3.0])), Ok(1.0));
/// ```
#[derive(Clone, Debug)]
pub struct FromFn<F> {
    info: Info,
    score: F,
}

impl<F: Fn(&Sample<'_>) -> Result<f64> + Send + Sync> FromFn<F> {
    /// A metric that `info` describes and `score` computes.
    pub fn new(info: Info, score: F) -> Self {
        Self { info, score }
    }
}

impl<F: Fn(&Sample<'_>) -> Result<f64> + Send + Sync> Metric for FromFn<F> {
    fn info(&self) -> Info {
        self.info.clone()
    }

    fn score(&self, sample: &Sample<'_>) -> Result<f64> {
        sample.check()?;
        match (self.score)(sample)? {
            score if score.is_finite() => Ok(score),
            score => Err(Error::undefined(format!(
                "`{}` gave {score}",
                self.info.name
            ))),
        }
    }
}
