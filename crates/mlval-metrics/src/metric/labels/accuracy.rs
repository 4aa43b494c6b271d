use std::fmt::Debug;

use crate::confusion::overlap::check_overlap;
use crate::family::labels::LabelMetric;
use crate::family::tally::Tally;
use crate::family::{Describe, implement_metric};
use crate::registry::{Entry, plain};
use crate::support::{pick, sums};
use crate::{Direction, Error, Info, Metric, Needs, Result, Sample, Shape, Truth};

/// The share of the rows that are predicted correctly.
///
/// ```
/// use mlval_metrics::{Metric, Sample, metric::Accuracy};
///
/// let sample = Sample::classes(2, &[1, 1, 1, 1, 0, 0, 0, 0], &[1, 1, 0, 0, 1, 0, 0, 0]);
/// assert_eq!(Accuracy.score(&sample), Ok(0.625));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Accuracy;

impl Describe for Accuracy {
    fn describe(&self) -> Info {
        Info::new("accuracy", Needs::Labels, Direction::Higher, (0.0, 1.0))
            .shaped(Shape::Proportion)
    }
}

impl LabelMetric for Accuracy {
    const IS_LINEAR: bool = true;

    fn of(&self, tally: &Tally<'_>) -> Result<f64> {
        Ok(tally.right / tally.total())
    }

    fn is_share(&self, _classes: usize) -> bool {
        true
    }
}

implement_metric!(labels + trials: Accuracy);

/// The misclassification error: the share of the rows that are predicted wrongly.
///
/// ```
/// use mlval_metrics::{Metric, Sample, metric::ErrorRate};
///
/// let sample = Sample::classes(2, &[1, 1, 1, 1, 0, 0, 0, 0], &[1, 1, 0, 0, 1, 0, 0, 0]);
/// assert_eq!(ErrorRate.score(&sample), Ok(0.375));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct ErrorRate;

impl Describe for ErrorRate {
    fn describe(&self) -> Info {
        Info::new("error-rate", Needs::Labels, Direction::Lower, (0.0, 1.0))
            .shaped(Shape::Proportion)
    }
}

impl LabelMetric for ErrorRate {
    const IS_LINEAR: bool = true;

    fn of(&self, tally: &Tally<'_>) -> Result<f64> {
        Ok(tally.wrong / tally.total())
    }

    fn is_share(&self, _classes: usize) -> bool {
        true
    }
}

implement_metric!(labels + trials: ErrorRate);

/// The share of the rows that are predicted correctly, for labels of any type that can be compared.
///
/// Columns that share no label are an error, unless each is constant. So is a NaN.
///
/// ```
/// use mlval_metrics::accuracy;
///
/// assert_eq!(accuracy(&["cat", "dog"], &["cat", "cat"]), Ok(0.5));
/// assert_eq!(accuracy(&[true, true], &[false, false]), Ok(0.0));
/// assert!(accuracy(&["1", "0"], &["yes", "no"]).is_err());
/// ```
pub fn accuracy<'a, L: PartialEq + Debug + 'a>(
    truth: impl Into<Truth<'a, L>>,
    predicted: &[L],
) -> Result<f64> {
    let truth = truth.into();
    truth.check("predicted", predicted.len())?;
    check_comparable("truth", truth.values)?;
    check_comparable("predicted", predicted)?;
    let hits = truth
        .values
        .iter()
        .zip(predicted)
        .filter(|(truth, predicted)| truth == predicted)
        .count();
    if hits == 0 {
        let (in_truth, in_predicted) = (first_distinct(truth.values), first_distinct(predicted));
        let shared = predicted.iter().any(|label| in_truth.contains(&label))
            || truth
                .values
                .iter()
                .any(|label| in_predicted.contains(&label));
        check_overlap(&in_truth, &in_predicted, shared)?;
    }
    let [right, wrong] = match truth.weights {
        None => [hits as f64, (predicted.len() - hits) as f64],
        Some(weights) => sums(0..weights.len(), &|row| {
            let right = pick(truth.values[row] == predicted[row], weights[row], 0.0);
            [right, weights[row] - right]
        }),
    };
    Accuracy.score(&Sample::two_by_two(&[right, wrong, 0.0, 0.0]))
}

#[expect(
    clippy::eq_op,
    reason = "a NaN of any type is a value that differs from itself"
)]
fn check_comparable<L: PartialEq + Debug>(name: &str, labels: &[L]) -> Result<()> {
    match labels.iter().position(|label| label != label) {
        Some(at) => Err(Error::invalid(format!(
            "`{name}[{at}]` is {:?}, which is no label; drop or fill that row",
            labels[at]
        ))),
        None => Ok(()),
    }
}

/// The list is cut short, because labels that can only be compared are searched one by one.
fn first_distinct<L: PartialEq>(labels: &[L]) -> Vec<&L> {
    const ENOUGH: usize = 1000;
    let mut distinct = Vec::new();
    for label in labels {
        if distinct.len() < ENOUGH && !distinct.contains(&label) {
            distinct.push(label);
        }
    }
    distinct
}

pub(crate) const ENTRIES: &[Entry] = &[
    Entry {
        name: "accuracy",
        summary: "share of rows predicted correctly",
        parameters: &[],
        build: |_| plain(Accuracy),
    },
    Entry {
        name: "error-rate",
        summary: "share of rows predicted wrongly",
        parameters: &[],
        build: |_| plain(ErrorRate),
    },
];
