use crate::{Error, Result, check};

/// The rows that a [`Metric`](crate::Metric) scores.
///
/// ```
/// use mlval_metrics::{Metric, Sample, metric};
///
/// let sample = Sample::classes(2, &[1, 0, 1], &[1, 0, 0]).with_weights(&[1.0, 1.0, 2.0]);
/// assert_eq!(metric::Accuracy.score(&sample)?, 0.5);
/// assert_eq!(metric::Accuracy.score(&sample.select(&[0, 1]).view())?, 1.0);
/// # Ok::<(), mlval_metrics::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample<'a> {
    /// The truth and the predictions.
    pub outcomes: Outcomes<'a>,
    /// How much each row counts; a weight of 2 is the same as two copies.
    pub weights: Option<&'a [f64]>,
}

/// The truth and the predictions of a [`Sample`].
///
/// ```
/// use mlval_metrics::{Outcomes, Sample};
///
/// let sample = Sample::values(&[1.0], &[2.0]);
/// assert!(matches!(sample.outcomes, Outcomes::Values { predicted: [2.0], .. }));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcomes<'a> {
    /// Classes, coded from 0.
    Classes {
        /// How many classes there are, whether or not these rows show them all.
        classes: usize,
        /// The positive class; it matters only when there are two.
        positive: usize,
        /// The true class of each row.
        truth: &'a [u32],
        /// The predicted class of each row.
        predicted: &'a [u32],
        /// A score for each row and class, if the model gives them.
        scores: Option<Scores<'a>>,
    },
    /// Numbers.
    Values {
        /// The true value of each row.
        truth: &'a [f64],
        /// The predicted value of each row.
        predicted: &'a [f64],
    },
}

/// A score for each row and class; higher means likelier.
///
/// ```
/// use mlval_metrics::{Metric, Outcomes, Sample, Scores, metric::RocAuc};
///
/// let scores = Some(Scores { values: &[0.8, 0.2, /**/ 0.4, 0.6], probabilities: true });
/// let (truth, predicted) = (&[0, 1], &[0, 1]);
/// let outcomes = Outcomes::Classes { classes: 2, positive: 1, truth, predicted, scores };
/// assert_eq!(RocAuc.score(&Sample { outcomes, weights: None }), Ok(1.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scores<'a> {
    /// Rows × classes, row by row. Two classes have two columns.
    pub values: &'a [f64],
    /// Whether the scores are probabilities.
    pub probabilities: bool,
}

impl<'a> Sample<'a> {
    /// A sample of numbers.
    pub fn values(truth: &'a [f64], predicted: &'a [f64]) -> Self {
        Self {
            outcomes: Outcomes::Values { truth, predicted },
            weights: None,
        }
    }

    /// A sample of coded classes with no scores. Of two classes, 1 is positive.
    pub fn classes(classes: usize, truth: &'a [u32], predicted: &'a [u32]) -> Self {
        Self {
            outcomes: Outcomes::Classes {
                classes,
                positive: 1,
                truth,
                predicted,
                scores: None,
            },
            weights: None,
        }
    }

    /// A weighted row for each of the true negatives, false positives, false negatives and true
    /// positives.
    pub(crate) fn two_by_two(cells: &'a [f64; 4]) -> Self {
        Self::classes(2, &[0, 0, 1, 1], &[0, 1, 0, 1]).with_weights(cells)
    }

    /// The same rows with these weights.
    #[must_use]
    pub fn with_weights(self, weights: &'a [f64]) -> Self {
        Self {
            weights: Some(weights),
            ..self
        }
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        match self.outcomes {
            Outcomes::Classes { truth, .. } => truth.len(),
            Outcomes::Values { truth, .. } => truth.len(),
        }
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(crate) fn weight(&self, row: usize) -> f64 {
        self.weights.map_or(1.0, |weights| weights[row])
    }

    /// Copies these rows, in this order; a row may be named more than once.
    ///
    /// A row that is out of range is copied as NaN or as an impossible code, so scoring the copy
    /// is an error.
    pub fn select(&self, rows: &[usize]) -> OwnedSample {
        let outcomes = match self.outcomes {
            Outcomes::Classes {
                classes,
                positive,
                truth,
                predicted,
                scores,
            } => OwnedOutcomes::Classes {
                classes,
                positive,
                truth: gather(truth, rows, u32::MAX),
                predicted: gather(predicted, rows, u32::MAX),
                scores: scores.map(|scores| {
                    (
                        gather_runs(scores.values, classes, rows),
                        scores.probabilities,
                    )
                }),
            },
            Outcomes::Values { truth, predicted } => OwnedOutcomes::Values {
                truth: gather(truth, rows, f64::NAN),
                predicted: gather(predicted, rows, f64::NAN),
            },
        };
        OwnedSample {
            outcomes,
            weights: self.weights.map(|weights| gather(weights, rows, f64::NAN)),
        }
    }

    /// Checks the lengths, the weights, the class codes and the values. The metrics that read
    /// scores check those.
    pub(crate) fn check(&self) -> Result<()> {
        match self.outcomes {
            Outcomes::Classes {
                classes,
                positive,
                truth,
                predicted,
                scores,
            } => {
                check::paired(truth.len(), "predicted", predicted.len())?;
                check::parameter("classes", classes, classes <= 1 << 24, "at most 2^24")?;
                for (name, codes) in [("truth", truth), ("predicted", predicted)] {
                    let rule =
                        format_args!("the codes of {classes} classes must be below {classes}");
                    check::each(name, codes, |code| code < classes as u32, rule)?;
                }
                if classes == 2 && positive > 1 {
                    return Err(Error::invalid(format!(
                        "`positive` is {positive}; with two classes it must be 0 or 1"
                    )));
                }
                if let Some(Scores { values, .. }) = scores
                    && Some(values.len()) != truth.len().checked_mul(classes)
                {
                    return Err(Error::invalid(format!(
                        "`scores` has {} values; give one for each of {} rows and {classes} classes",
                        values.len(),
                        truth.len()
                    )));
                }
            }
            Outcomes::Values { truth, predicted } => {
                check::paired(truth.len(), "predicted", predicted.len())?;
                check::finite("truth", truth)?;
                check::finite("predicted", predicted)?;
            }
        }
        check::weights(self.len(), self.weights)
    }
}

fn gather<T: Copy>(values: &[T], rows: &[usize], invalid: T) -> Vec<T> {
    rows.iter()
        .map(|&row| values.get(row).copied().unwrap_or(invalid))
        .collect()
}

/// Leaves out what is out of range, so that the copy fails the check of its length.
fn gather_runs(values: &[f64], width: usize, rows: &[usize]) -> Vec<f64> {
    let mut copy = Vec::with_capacity(rows.len().saturating_mul(width).min(values.len()));
    for &row in rows {
        let run = values
            .get(row.saturating_mul(width)..)
            .and_then(|rest| rest.get(..width));
        copy.extend_from_slice(run.unwrap_or_default());
    }
    copy
}

/// Rows copied out of a [`Sample`] by [`Sample::select`].
///
/// ```
/// use mlval_metrics::Sample;
///
/// let copy = Sample::values(&[1.0, 2.0], &[3.0, 4.0]).select(&[1, 1]);
/// assert_eq!(copy.view(), Sample::values(&[2.0, 2.0], &[4.0, 4.0]));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct OwnedSample {
    outcomes: OwnedOutcomes,
    weights: Option<Vec<f64>>,
}

#[derive(Clone, Debug, PartialEq)]
enum OwnedOutcomes {
    Classes {
        classes: usize,
        positive: usize,
        truth: Vec<u32>,
        predicted: Vec<u32>,
        scores: Option<(Vec<f64>, bool)>,
    },
    Values {
        truth: Vec<f64>,
        predicted: Vec<f64>,
    },
}

impl OwnedSample {
    /// Borrows the rows, to score them.
    pub fn view(&self) -> Sample<'_> {
        let outcomes = match &self.outcomes {
            OwnedOutcomes::Classes {
                classes,
                positive,
                truth,
                predicted,
                scores,
            } => Outcomes::Classes {
                classes: *classes,
                positive: *positive,
                truth,
                predicted,
                scores: scores.as_ref().map(|(values, probabilities)| Scores {
                    values,
                    probabilities: *probabilities,
                }),
            },
            OwnedOutcomes::Values { truth, predicted } => Outcomes::Values { truth, predicted },
        };
        Sample {
            outcomes,
            weights: self.weights.as_deref(),
        }
    }
}
