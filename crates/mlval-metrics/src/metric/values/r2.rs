use crate::family::variance::{Moments, VarianceShare};
use crate::family::{Describe, implement_metric};
use crate::registry::{Entry, plain};
use crate::{Direction, Float, Info, Needs, Pooling, Result, Truth};

/// 1 − MSE / the variance of the truth. Predicting the mean scores 0.
///
/// Undefined when the truth is constant.
///
/// ```
/// use mlval_metrics::{Metric, Sample, metric::R2};
///
/// let sample = Sample::values(&[2.0, 2.0, 10.0, 10.0], &[2.0, 2.0, 10.0, 6.0]);
/// assert_eq!(R2.score(&sample), Ok(0.75));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct R2;

impl Describe for R2 {
    fn describe(&self) -> Info {
        Info::new(
            "r2",
            Needs::Values,
            Direction::Higher,
            (f64::NEG_INFINITY, 1.0),
        )
        .pooled(Pooling::Always)
    }
}

impl VarianceShare for R2 {
    fn unexplained(&self, errors: Moments) -> f64 {
        errors.squares + errors.weight * errors.mean * errors.mean
    }
}

implement_metric!(variance: R2);

/// 1 − the variance of the errors / the variance of the truth: [`R2`] that forgives a constant bias.
///
/// Undefined when the truth is constant.
///
/// ```
/// use mlval_metrics::{Metric, Sample, metric::ExplainedVariance};
///
/// let sample = Sample::values(&[2.0, 2.0, 10.0, 10.0], &[2.0, 2.0, 10.0, 6.0]);
/// assert_eq!(ExplainedVariance.score(&sample), Ok(0.8125));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct ExplainedVariance;

impl Describe for ExplainedVariance {
    fn describe(&self) -> Info {
        Info::new(
            "explained-variance",
            Needs::Values,
            Direction::Higher,
            (f64::NEG_INFINITY, 1.0),
        )
        .pooled(Pooling::Always)
    }
}

impl VarianceShare for ExplainedVariance {
    fn unexplained(&self, errors: Moments) -> f64 {
        errors.squares
    }
}

implement_metric!(variance: ExplainedVariance);

/// The coefficient of determination. See [`metric::R2`](R2).
///
/// ```
/// assert_eq!(mlval_metrics::r2(&[2.0, 2.0, 10.0, 10.0], &[2.0, 2.0, 10.0, 6.0]), Ok(0.75));
/// ```
pub fn r2<'a, T: Float + 'a>(
    truth: impl Into<Truth<'a, T>>,
    predicted: &[impl Float],
) -> Result<f64> {
    truth.into().score_values(predicted, &R2)
}

/// The share of the truth's variance that is not left in the errors. See [`metric::ExplainedVariance`](ExplainedVariance).
///
/// ```
/// assert_eq!(mlval_metrics::explained_variance(&[2.0, 2.0, 10.0, 10.0], &[2.0, 2.0, 10.0, 6.0]), Ok(0.8125));
/// ```
pub fn explained_variance<'a, T: Float + 'a>(
    truth: impl Into<Truth<'a, T>>,
    predicted: &[impl Float],
) -> Result<f64> {
    truth.into().score_values(predicted, &ExplainedVariance)
}

pub(crate) const ENTRIES: &[Entry] = &[
    Entry {
        name: "r2",
        summary: "share of the truth's variance that is predicted",
        parameters: &[],
        build: |_| plain(R2),
    },
    Entry {
        name: "explained-variance",
        summary: "R² that forgives a constant bias",
        parameters: &[],
        build: |_| plain(ExplainedVariance),
    },
];
