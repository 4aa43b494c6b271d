use crate::family::Describe;
use crate::family::rate::{Rate, implement_rate};
use crate::family::tally::Binary;
use crate::registry::{AVERAGE, Entry, averaged};
use crate::{ConfusionMatrix, Direction, Error, Info, Label, Needs, Result, Shape, Truth};

/// TP / (TP + FP): the share of the positive predictions that are right. Undefined without any.
///
/// With more than two classes it is the [macro average](crate::Average).
///
/// ```
/// use mlval_metrics::{Metric, Sample, metric::Precision};
///
/// let sample = Sample::classes(2, &[1, 1, 1, 1, 0, 0, 0, 0], &[1, 1, 0, 0, 1, 0, 0, 0]);
/// assert_eq!(Precision.score(&sample), Ok(2.0 / 3.0));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Precision;

impl Describe for Precision {
    fn describe(&self) -> Info {
        Info::new("precision", Needs::Labels, Direction::Higher, (0.0, 1.0))
            .shaped(Shape::Proportion)
    }
}

impl Rate for Precision {
    const IGNORES_TN: bool = true;
    const UNDEFINED: Error = Error::because("no row is predicted positive");
    const UNDEFINED_FOR_A_CLASS: Error =
        Error::because("a class is never predicted, so its precision is 0/0; try f1");

    fn fraction(&self, class: Binary) -> (f64, f64) {
        (class.tp, class.predicted_positives())
    }
}

implement_rate!(Precision);

/// The negative predictive value, TN / (TN + FN): the share of the negative predictions that are
/// right. Undefined without any.
///
/// With more than two classes it is the [macro average](crate::Average).
///
/// ```
/// use mlval_metrics::{Metric, Sample, metric::Npv};
///
/// let sample = Sample::classes(2, &[1, 1, 1, 1, 0, 0, 0, 0], &[1, 1, 0, 0, 1, 0, 0, 0]);
/// assert_eq!(Npv.score(&sample), Ok(0.6));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Npv;

impl Describe for Npv {
    fn describe(&self) -> Info {
        Info::new("npv", Needs::Labels, Direction::Higher, (0.0, 1.0)).shaped(Shape::Proportion)
    }
}

impl Rate for Npv {
    const UNDEFINED: Error = Error::because("no row is predicted negative");
    const UNDEFINED_FOR_A_CLASS: Error =
        Error::because("every row is predicted to be of one class");

    fn fraction(&self, class: Binary) -> (f64, f64) {
        (class.tn, class.predicted_negatives())
    }
}

implement_rate!(Npv);

/// Precision for the class `positive`. See [`metric::Precision`](Precision).
///
/// ```
/// let (truth, predicted) = ([1, 1, 1, 1, 0, 0, 0], [1, 0, 0, 0, 1, 0, 0]);
/// assert_eq!(mlval_metrics::precision(&truth, &predicted, &1), Ok(0.5));
/// ```
pub fn precision<'a, L: Label + 'a>(
    truth: impl Into<Truth<'a, L>>,
    predicted: &'a [L],
    positive: &L,
) -> Result<f64> {
    ConfusionMatrix::new(truth, predicted)?.score_class(positive, &Precision)
}

pub(crate) const ENTRIES: &[Entry] = &[
    Entry {
        name: "precision",
        summary: "share of positive predictions that are right",
        parameters: &[AVERAGE],
        build: |p| averaged(Precision, p),
    },
    Entry {
        name: "npv",
        summary: "share of negative predictions that are right",
        parameters: &[AVERAGE],
        build: |p| averaged(Npv, p),
    },
];
