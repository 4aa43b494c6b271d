//! Metrics of one class against the rest, and their averages over classes.

use super::labels::LabelMetric;
use super::tally::{Binary, Tally};
use super::{Describe, implement_metric};
use crate::error::{ONE_CLASS, ratio};
use crate::support::weigh;
use crate::{Error, Info, Metric, Result, Shape};

/// How a metric of one class becomes a metric of all classes.
///
/// A class that is neither true nor predicted in any row takes no part. A macro or weighted
/// average is undefined when one of its terms is, or when the truth has only one class.
///
/// ```
/// use mlval_metrics::{Average, ConfusionMatrix, metric};
///
/// let matrix = ConfusionMatrix::new(&[0, 0, 0, 0, 1, 1, 2], &[0, 1, 1, 2, 1, 1, 2])?;
/// assert_eq!(matrix.score(&metric::Recall.average(Average::Macro))?, 0.75);
/// assert_eq!(matrix.score(&metric::Recall.average(Average::Micro))?, 4.0 / 7.0);
/// # Ok::<(), mlval_metrics::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Average {
    /// The plain mean of the classes' scores.
    Macro,
    /// The score of the classes' counts added together.
    Micro,
    /// The mean of the classes' scores, weighted by their true rows.
    Weighted,
}

impl Average {
    pub(crate) const NAMED: [(&str, Self); 3] = [
        ("macro", Self::Macro),
        ("micro", Self::Micro),
        ("weighted", Self::Weighted),
    ];
}

pub(crate) trait Rate: Describe + Metric + Copy + 'static {
    /// Why a zero denominator leaves the score undefined, for the positive class.
    const UNDEFINED: Error;
    /// The same, for one class of an average.
    const UNDEFINED_FOR_A_CLASS: Error;
    /// Whether the fraction ignores the true negatives, which allows a shortcut.
    const IGNORES_TN: bool = false;

    /// The numerator and the denominator.
    fn fraction(&self, class: Binary) -> (f64, f64);
}

fn average<R: Rate>(rate: &R, tally: &Tally<'_>, average: Average) -> Result<f64> {
    if average != Average::Micro && !tally.has_two_true_classes() {
        return Err(ONE_CLASS);
    }
    let [sum, total, _] = tally.sum(|class| {
        let (part, whole) = rate.fraction(class);
        let weight = match average {
            Average::Micro => return [part, whole, 0.0],
            Average::Macro => 1.0,
            Average::Weighted => class.positives(),
        };
        [weigh(weight, part / whole), weight, 0.0]
    });
    if sum.is_nan() {
        return Err(R::UNDEFINED_FOR_A_CLASS);
    }
    ratio(sum, total, R::UNDEFINED_FOR_A_CLASS)
}

impl<R: Rate> LabelMetric for R {
    const IS_LINEAR: bool = R::IGNORES_TN;

    fn of(&self, tally: &Tally<'_>) -> Result<f64> {
        match tally.binary().map(|class| self.fraction(class)) {
            Some((part, whole)) => ratio(part, whole, R::UNDEFINED),
            None => average(self, tally, Average::Macro),
        }
    }

    fn is_share(&self, classes: usize) -> bool {
        classes == 2 && self.describe().shape == Shape::Proportion
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Averaged<R>(pub R, pub Average);

impl<R: Rate> Describe for Averaged<R> {
    fn describe(&self) -> Info {
        let mut info = self.0.describe().shaped(Shape::Other);
        for (name, _) in Average::NAMED
            .iter()
            .filter(|(_, average)| *average == self.1)
        {
            info.name = format!("{} average={name}", info.name);
        }
        info
    }
}

impl<R: Rate> LabelMetric for Averaged<R> {
    const IS_LINEAR: bool = R::IGNORES_TN;

    fn of(&self, tally: &Tally<'_>) -> Result<f64> {
        average(&self.0, tally, self.1)
    }
}

implement_metric!(labels: Averaged<R> where R: Rate);

/// Implements `Metric` for a [`Rate`], and gives it the method `average`.
macro_rules! implement_rate {
    ($metric:ty) => {
        $crate::family::implement_metric!(labels + trials: $metric);

        impl $metric {
            /// This average over the classes, even when there are only two.
            pub fn average(self, average: $crate::Average) -> impl $crate::Metric + Copy + std::fmt::Debug {
                $crate::family::rate::Averaged(self, average)
            }
        }
    };
}

pub(crate) use implement_rate;
