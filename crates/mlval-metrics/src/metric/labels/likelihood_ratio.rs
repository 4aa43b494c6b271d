use crate::error::{NO_NEGATIVES, NO_POSITIVES, ratio};
use crate::family::labels::LabelMetric;
use crate::family::tally::{Binary, Tally};
use crate::family::{Describe, implement_metric};
use crate::registry::{Entry, plain};
use crate::view::unfit;
use crate::{Direction, Error, Info, Metric, Needs, Result};

/// How much likelier an answer is for a positive row than for a negative one. `given` picks the
/// positive and the negative rows that got the answer.
fn likelihood_ratio(
    metric: &dyn Metric,
    tally: &Tally<'_>,
    given: impl Fn(Binary) -> (f64, f64),
    infinite: Error,
) -> Result<f64> {
    let class = tally
        .binary()
        .ok_or_else(|| unfit(metric, "two classes; score one class against the rest"))?;
    let (positives, negatives) = given(class);
    ratio(
        ratio(positives, class.positives(), NO_POSITIVES)?,
        ratio(negatives, class.negatives(), NO_NEGATIVES)?,
        infinite,
    )
}

/// Sensitivity / (1 − specificity): the factor by which a positive answer multiplies the odds.
///
/// For two classes. Undefined without positive rows or without false positives.
///
/// ```
/// use mlval_metrics::{Metric, Sample, metric::PositiveLikelihoodRatio};
///
/// let sample = Sample::classes(2, &[1, 1, 1, 1, 0, 0, 0, 0], &[1, 1, 0, 0, 1, 0, 0, 0]);
/// assert_eq!(PositiveLikelihoodRatio.score(&sample), Ok(2.0));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct PositiveLikelihoodRatio;

impl Describe for PositiveLikelihoodRatio {
    fn describe(&self) -> Info {
        Info::new(
            "positive-likelihood-ratio",
            Needs::Labels,
            Direction::Higher,
            (0.0, f64::INFINITY),
        )
    }
}

impl LabelMetric for PositiveLikelihoodRatio {
    fn of(&self, tally: &Tally<'_>) -> Result<f64> {
        likelihood_ratio(
            self,
            tally,
            |class| (class.tp, class.fp),
            Error::because("there are no false positives"),
        )
    }
}

implement_metric!(labels: PositiveLikelihoodRatio);

/// (1 − sensitivity) / specificity: the factor by which a negative answer multiplies the odds.
///
/// For two classes. Undefined without positive rows or without true negatives.
///
/// ```
/// use mlval_metrics::{Metric, Sample, metric::NegativeLikelihoodRatio};
///
/// let sample = Sample::classes(2, &[1, 1, 1, 1, 0, 0, 0, 0], &[1, 1, 0, 0, 1, 0, 0, 0]);
/// assert_eq!(NegativeLikelihoodRatio.score(&sample), Ok(0.5 / 0.75));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct NegativeLikelihoodRatio;

impl Describe for NegativeLikelihoodRatio {
    fn describe(&self) -> Info {
        Info::new(
            "negative-likelihood-ratio",
            Needs::Labels,
            Direction::Lower,
            (0.0, f64::INFINITY),
        )
    }
}

impl LabelMetric for NegativeLikelihoodRatio {
    fn of(&self, tally: &Tally<'_>) -> Result<f64> {
        likelihood_ratio(
            self,
            tally,
            |class| (class.fn_, class.tn),
            Error::because("there are no true negatives"),
        )
    }
}

implement_metric!(labels: NegativeLikelihoodRatio);

pub(crate) const ENTRIES: &[Entry] = &[
    Entry {
        name: "positive-likelihood-ratio",
        summary: "factor on the odds after a positive answer",
        parameters: &[],
        build: |_| plain(PositiveLikelihoodRatio),
    },
    Entry {
        name: "negative-likelihood-ratio",
        summary: "factor on the odds after a negative answer",
        parameters: &[],
        build: |_| plain(NegativeLikelihoodRatio),
    },
];
