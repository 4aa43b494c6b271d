use crate::error::ONE_CLASS;
use crate::family::labels::LabelMetric;
use crate::family::tally::Tally;
use crate::family::{Describe, implement_metric};
use crate::registry::{Entry, plain};
use crate::{ConfusionMatrix, Direction, Info, Label, Needs, Result, Truth};

/// The mean recall of the classes in the truth. Undefined unless there are at least two.
///
/// ```
/// use mlval_metrics::{Metric, Sample, metric::BalancedAccuracy};
///
/// let sample = Sample::classes(2, &[1, 1, 1, 1, 0, 0, 0, 0], &[1, 1, 0, 0, 1, 0, 0, 0]);
/// assert_eq!(BalancedAccuracy.score(&sample), Ok(0.625));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct BalancedAccuracy;

impl Describe for BalancedAccuracy {
    fn describe(&self) -> Info {
        Info::new(
            "balanced-accuracy",
            Needs::Labels,
            Direction::Higher,
            (0.0, 1.0),
        )
    }
}

impl LabelMetric for BalancedAccuracy {
    const IS_LINEAR: bool = true;

    fn of(&self, tally: &Tally<'_>) -> Result<f64> {
        if !tally.has_two_true_classes() {
            return Err(ONE_CLASS);
        }
        let [sum, classes, _] = tally.sum(|class| match class.positives() {
            0.0 => [0.0; 3],
            rows => [class.tp / rows, 1.0, 0.0],
        });
        Ok(sum / classes)
    }
}

implement_metric!(labels: BalancedAccuracy);

/// 1 − [`BalancedAccuracy`].
///
/// ```
/// use mlval_metrics::{Metric, Sample, metric::BalancedErrorRate};
///
/// let sample = Sample::classes(2, &[1, 1, 1, 1, 0, 0, 0, 0], &[1, 1, 0, 0, 1, 0, 0, 0]);
/// assert_eq!(BalancedErrorRate.score(&sample), Ok(0.375));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct BalancedErrorRate;

impl Describe for BalancedErrorRate {
    fn describe(&self) -> Info {
        Info::new(
            "balanced-error-rate",
            Needs::Labels,
            Direction::Lower,
            (0.0, 1.0),
        )
    }
}

impl LabelMetric for BalancedErrorRate {
    const IS_LINEAR: bool = true;

    fn of(&self, tally: &Tally<'_>) -> Result<f64> {
        Ok(1.0 - BalancedAccuracy.of(tally)?)
    }
}

implement_metric!(labels: BalancedErrorRate);

/// The mean recall of the classes. See [`metric::BalancedAccuracy`](BalancedAccuracy).
///
/// ```
/// let score = mlval_metrics::balanced_accuracy(&["a", "a", "b", "b"], &["a", "b", "b", "b"]);
/// assert!((score.unwrap() - 0.75).abs() < 1e-3);
/// ```
pub fn balanced_accuracy<'a, L: Label + 'a>(
    truth: impl Into<Truth<'a, L>>,
    predicted: &'a [L],
) -> Result<f64> {
    ConfusionMatrix::new(truth, predicted)?.score(&BalancedAccuracy)
}

pub(crate) const ENTRIES: &[Entry] = &[
    Entry {
        name: "balanced-accuracy",
        summary: "mean recall of the classes",
        parameters: &[],
        build: |_| plain(BalancedAccuracy),
    },
    Entry {
        name: "balanced-error-rate",
        summary: "mean error rate of the classes",
        parameters: &[],
        build: |_| plain(BalancedErrorRate),
    },
];
