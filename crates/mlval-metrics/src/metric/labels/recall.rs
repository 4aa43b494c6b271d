use crate::error::NO_POSITIVES;
use crate::family::Describe;
use crate::family::rate::{Rate, implement_rate};
use crate::family::tally::Binary;
use crate::registry::{AVERAGE, Entry, averaged};
use crate::{ConfusionMatrix, Direction, Error, Info, Label, Needs, Result, Shape, Truth};

const NEVER_TRUE: Error = Error::because(
    "a predicted class is not in the truth, so its term is 0/0; try average=weighted",
);

/// TP / (TP + FN): the share of the positive rows that are found. Undefined without any.
///
/// With more than two classes it is the [macro average](crate::Average).
///
/// ```
/// use mlval_metrics::{Metric, Sample, metric::Recall};
///
/// let sample = Sample::classes(2, &[1, 1, 1, 1, 0, 0, 0, 0], &[1, 1, 0, 0, 1, 0, 0, 0]);
/// assert_eq!(Recall.score(&sample), Ok(0.5));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Recall;

impl Describe for Recall {
    fn describe(&self) -> Info {
        Info::new("recall", Needs::Labels, Direction::Higher, (0.0, 1.0)).shaped(Shape::Proportion)
    }
}

impl Rate for Recall {
    const IGNORES_TN: bool = true;
    const UNDEFINED: Error = NO_POSITIVES;
    const UNDEFINED_FOR_A_CLASS: Error = NEVER_TRUE;

    fn fraction(&self, class: Binary) -> (f64, f64) {
        (class.tp, class.positives())
    }
}

implement_rate!(Recall);

/// [`Recall`] under the name that medicine uses.
///
/// ```
/// use mlval_metrics::{Metric, Sample, metric::Sensitivity};
///
/// let sample = Sample::classes(2, &[1, 1, 1, 1, 0, 0, 0, 0], &[1, 1, 0, 0, 1, 0, 0, 0]);
/// assert_eq!(Sensitivity.score(&sample), Ok(0.5));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Sensitivity;

impl Describe for Sensitivity {
    fn describe(&self) -> Info {
        Info {
            name: "sensitivity".to_owned(),
            ..Recall.describe()
        }
    }
}

impl Rate for Sensitivity {
    const IGNORES_TN: bool = true;
    const UNDEFINED: Error = NO_POSITIVES;
    const UNDEFINED_FOR_A_CLASS: Error = NEVER_TRUE;

    fn fraction(&self, class: Binary) -> (f64, f64) {
        Recall.fraction(class)
    }
}

implement_rate!(Sensitivity);

/// FN / (TP + FN): the share of the positive rows that are missed. Undefined without any.
///
/// With more than two classes it is the [macro average](crate::Average).
///
/// ```
/// use mlval_metrics::{Metric, Sample, metric::FalseNegativeRate};
///
/// let sample = Sample::classes(2, &[1, 1, 1, 1, 0, 0, 0, 0], &[1, 1, 0, 0, 1, 0, 0, 0]);
/// assert_eq!(FalseNegativeRate.score(&sample), Ok(0.5));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct FalseNegativeRate;

impl Describe for FalseNegativeRate {
    fn describe(&self) -> Info {
        Info::new(
            "false-negative-rate",
            Needs::Labels,
            Direction::Lower,
            (0.0, 1.0),
        )
        .shaped(Shape::Proportion)
    }
}

impl Rate for FalseNegativeRate {
    const IGNORES_TN: bool = true;
    const UNDEFINED: Error = NO_POSITIVES;
    const UNDEFINED_FOR_A_CLASS: Error = NEVER_TRUE;

    fn fraction(&self, class: Binary) -> (f64, f64) {
        (class.fn_, class.positives())
    }
}

implement_rate!(FalseNegativeRate);

/// Recall, or sensitivity, for the class `positive`. See [`metric::Recall`](Recall).
///
/// ```
/// let (truth, predicted) = ([1, 1, 1, 1, 0, 0, 0], [1, 0, 0, 0, 1, 0, 0]);
/// assert_eq!(mlval_metrics::recall(&truth, &predicted, &1), Ok(0.25));
/// ```
pub fn recall<'a, L: Label + 'a>(
    truth: impl Into<Truth<'a, L>>,
    predicted: &'a [L],
    positive: &L,
) -> Result<f64> {
    ConfusionMatrix::new(truth, predicted)?.score_class(positive, &Recall)
}

pub(crate) const ENTRIES: &[Entry] = &[
    Entry {
        name: "recall",
        summary: "share of positive rows that are found",
        parameters: &[AVERAGE],
        build: |p| averaged(Recall, p),
    },
    Entry {
        name: "sensitivity",
        summary: "another name for recall",
        parameters: &[AVERAGE],
        build: |p| averaged(Sensitivity, p),
    },
    Entry {
        name: "false-negative-rate",
        summary: "share of positive rows that are missed",
        parameters: &[AVERAGE],
        build: |p| averaged(FalseNegativeRate, p),
    },
];
