use crate::error::ratio;
use crate::family::labels::LabelMetric;
use crate::family::tally::{Binary, Tally};
use crate::family::{Describe, implement_metric};
use crate::registry::{Entry, plain};
use crate::{ConfusionMatrix, Direction, Error, Info, Label, Needs, Result, Truth};

/// The accuracy, less that of guessing with the same shares of each class; then the sums of two
/// more products of counts over the classes, as shares of the squared total.
fn beyond_chance(tally: &Tally<'_>, products: impl Fn(Binary) -> [f64; 2]) -> [f64; 3] {
    let sums = tally.sum(|class| {
        let [first, second] = products(class);
        [class.tp * class.tn - class.fp * class.fn_, first, second]
    });
    sums.map(|sum| sum / tally.total() / tally.total())
}

/// Matthews' correlation between the true and the predicted class, for any number of classes.
///
/// Undefined when the truth or the predictions are constant.
///
/// ```
/// use mlval_metrics::{Metric, Sample, metric::Mcc};
///
/// assert_eq!(Mcc.score(&Sample::classes(2, &[1, 1, 0, 0], &[0, 0, 1, 1])), Ok(-1.0));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Mcc;

impl Describe for Mcc {
    fn describe(&self) -> Info {
        Info::new("mcc", Needs::Labels, Direction::Higher, (-1.0, 1.0))
    }
}

impl LabelMetric for Mcc {
    const IS_LINEAR: bool = true;

    fn of(&self, tally: &Tally<'_>) -> Result<f64> {
        let [gain, truth, predicted] = beyond_chance(tally, |class| {
            [
                class.positives() * class.negatives(),
                class.predicted_positives() * class.predicted_negatives(),
            ]
        });
        let constant = Error::because(if truth == 0.0 {
            "the truth is all one class"
        } else {
            "the predictions are all one class"
        });
        Ok(ratio(gain, (truth * predicted).sqrt(), constant)?.clamp(-1.0, 1.0))
    }
}

implement_metric!(labels: Mcc);

/// Cohen's kappa: (accuracy − chance) / (1 − chance), where chance is the accuracy of guessing
/// with the same shares of each class.
///
/// Undefined when the truth and the predictions are all the same class.
///
/// ```
/// use mlval_metrics::{Metric, Sample, metric::Kappa};
///
/// let sample = Sample::classes(2, &[1, 1, 1, 1, 0, 0, 0, 0], &[1, 1, 0, 0, 1, 0, 0, 0]);
/// assert_eq!(Kappa.score(&sample), Ok(0.25));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Kappa;

impl Describe for Kappa {
    fn describe(&self) -> Info {
        Info::new("kappa", Needs::Labels, Direction::Higher, (-1.0, 1.0))
    }
}

impl LabelMetric for Kappa {
    const IS_LINEAR: bool = true;

    fn of(&self, tally: &Tally<'_>) -> Result<f64> {
        let [gain, room, _] = beyond_chance(tally, |class| {
            [class.positives() * class.predicted_negatives(), 0.0]
        });
        let constant = Error::because("the truth and the predictions are all the same class");
        Ok(ratio(gain, room, constant)?.clamp(-1.0, 1.0))
    }
}

implement_metric!(labels: Kappa);

/// Matthews' correlation coefficient. See [`metric::Mcc`](Mcc).
///
/// ```
/// let score = mlval_metrics::mcc(&["a", "a", "b", "b"], &["a", "b", "b", "b"]);
/// assert!((score.unwrap() - 0.577).abs() < 1e-3);
/// ```
pub fn mcc<'a, L: Label + 'a>(truth: impl Into<Truth<'a, L>>, predicted: &'a [L]) -> Result<f64> {
    ConfusionMatrix::new(truth, predicted)?.score(&Mcc)
}

/// Cohen's kappa. See [`metric::Kappa`](Kappa).
///
/// ```
/// let score = mlval_metrics::kappa(&["a", "a", "b", "b"], &["a", "b", "b", "b"]);
/// assert!((score.unwrap() - 0.5).abs() < 1e-3);
/// ```
pub fn kappa<'a, L: Label + 'a>(truth: impl Into<Truth<'a, L>>, predicted: &'a [L]) -> Result<f64> {
    ConfusionMatrix::new(truth, predicted)?.score(&Kappa)
}

pub(crate) const ENTRIES: &[Entry] = &[
    Entry {
        name: "mcc",
        summary: "Matthews' correlation of truth and prediction",
        parameters: &[],
        build: |_| plain(Mcc),
    },
    Entry {
        name: "kappa",
        summary: "Cohen's agreement beyond chance",
        parameters: &[],
        build: |_| plain(Kappa),
    },
];
