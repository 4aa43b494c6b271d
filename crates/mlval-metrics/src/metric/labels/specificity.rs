use crate::error::{NO_NEGATIVES, ONE_CLASS};
use crate::family::Describe;
use crate::family::rate::{Rate, implement_rate};
use crate::family::tally::Binary;
use crate::registry::{AVERAGE, Entry, averaged};
use crate::{ConfusionMatrix, Direction, Error, Info, Label, Needs, Result, Shape, Truth};

/// TN / (TN + FP): the share of the negative rows that are cleared. Undefined without any.
///
/// With more than two classes it is the [macro average](crate::Average).
///
/// ```
/// use mlval_metrics::{Metric, Sample, metric::Specificity};
///
/// let sample = Sample::classes(2, &[1, 1, 1, 1, 0, 0, 0, 0], &[1, 1, 0, 0, 1, 0, 0, 0]);
/// assert_eq!(Specificity.score(&sample), Ok(0.75));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Specificity;

impl Describe for Specificity {
    fn describe(&self) -> Info {
        Info::new("specificity", Needs::Labels, Direction::Higher, (0.0, 1.0))
            .shaped(Shape::Proportion)
    }
}

impl Rate for Specificity {
    const UNDEFINED: Error = NO_NEGATIVES;
    const UNDEFINED_FOR_A_CLASS: Error = ONE_CLASS;

    fn fraction(&self, class: Binary) -> (f64, f64) {
        (class.tn, class.negatives())
    }
}

implement_rate!(Specificity);

/// FP / (TN + FP): the share of the negative rows that raise an alarm. Undefined without any.
///
/// With more than two classes it is the [macro average](crate::Average).
///
/// ```
/// use mlval_metrics::{Metric, Sample, metric::FalsePositiveRate};
///
/// let sample = Sample::classes(2, &[1, 1, 1, 1, 0, 0, 0, 0], &[1, 1, 0, 0, 1, 0, 0, 0]);
/// assert_eq!(FalsePositiveRate.score(&sample), Ok(0.25));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct FalsePositiveRate;

impl Describe for FalsePositiveRate {
    fn describe(&self) -> Info {
        Info::new(
            "false-positive-rate",
            Needs::Labels,
            Direction::Lower,
            (0.0, 1.0),
        )
        .shaped(Shape::Proportion)
    }
}

impl Rate for FalsePositiveRate {
    const UNDEFINED: Error = NO_NEGATIVES;
    const UNDEFINED_FOR_A_CLASS: Error = ONE_CLASS;

    fn fraction(&self, class: Binary) -> (f64, f64) {
        (class.fp, class.negatives())
    }
}

implement_rate!(FalsePositiveRate);

/// Specificity for the class `positive`. See [`metric::Specificity`](Specificity).
///
/// ```
/// let (truth, predicted) = ([1, 1, 1, 1, 0, 0, 0], [1, 0, 0, 0, 1, 0, 0]);
/// assert_eq!(mlval_metrics::specificity(&truth, &predicted, &1), Ok(2.0 / 3.0));
/// ```
pub fn specificity<'a, L: Label + 'a>(
    truth: impl Into<Truth<'a, L>>,
    predicted: &'a [L],
    positive: &L,
) -> Result<f64> {
    ConfusionMatrix::new(truth, predicted)?.score_class(positive, &Specificity)
}

pub(crate) const ENTRIES: &[Entry] = &[
    Entry {
        name: "specificity",
        summary: "share of negative rows that are cleared",
        parameters: &[AVERAGE],
        build: |p| averaged(Specificity, p),
    },
    Entry {
        name: "false-positive-rate",
        summary: "share of negative rows that raise an alarm",
        parameters: &[AVERAGE],
        build: |p| averaged(FalsePositiveRate, p),
    },
];
