use mlval_data::{RowFacts, Target};
use mlval_metrics::{Outcomes, Sample, Scores};

use crate::view::all_finite;
use crate::{Error, Result};

/// What a model says about some rows.
///
/// ```
/// use mlval_core::Predictions;
///
/// let two_rows = Predictions::from_probabilities(vec![0.9, 0.1, 0.3, 0.7], 2);
/// assert_eq!(two_rows.labels(), Some(&[0, 1][..]));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub enum Predictions {
    /// A class for each row.
    Classes {
        /// Indices into the data set's classes.
        labels: Vec<u32>,
        /// How likely each class is, where the model can tell.
        scores: Option<ClassScores>,
    },
    /// A number for each row.
    Values(Vec<f64>),
}

/// A score for each row and each class of the data set, even a class that training lacked.
///
/// ```
/// let margins = mlval_core::Predictions::from_scores(vec![-2.0, 2.0], 2);
/// assert!(margins.scores().is_some_and(|scores| !scores.probabilities));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct ClassScores {
    /// Row after row. Higher means likelier.
    pub values: Vec<f64>,
    /// Whether each row is a probability distribution, and not merely a ranking.
    pub probabilities: bool,
}

impl Predictions {
    /// Classes without scores.
    pub fn from_labels(labels: Vec<u32>) -> Self {
        let scores = None;
        Self::Classes { labels, scores }
    }

    /// Rows of `classes` probabilities. The label is the likeliest class, and the first on a tie.
    pub fn from_probabilities(values: Vec<f64>, classes: usize) -> Self {
        Self::from_highest(values, classes, true)
    }

    /// Like [`from_probabilities`](Self::from_probabilities), for scores that only rank.
    pub fn from_scores(values: Vec<f64>, classes: usize) -> Self {
        Self::from_highest(values, classes, false)
    }

    fn from_highest(values: Vec<f64>, classes: usize, probabilities: bool) -> Self {
        let highest = |row: &[f64]| {
            (1..row.len()).fold(0, |best, c| if row[c] > row[best] { c } else { best }) as u32
        };
        Self::Classes {
            labels: values.chunks_exact(classes.max(1)).map(highest).collect(),
            scores: Some(ClassScores {
                values,
                probabilities,
            }),
        }
    }

    /// The number of rows predicted.
    pub fn rows(&self) -> usize {
        match self {
            Self::Classes { labels, .. } => labels.len(),
            Self::Values(values) => values.len(),
        }
    }

    /// The classes, unless these are numbers.
    pub fn labels(&self) -> Option<&[u32]> {
        match self {
            Self::Classes { labels, .. } => Some(labels),
            Self::Values(_) => None,
        }
    }

    /// The class scores, where there are any.
    pub fn scores(&self) -> Option<&ClassScores> {
        match self {
            Self::Classes { scores, .. } => scores.as_ref(),
            Self::Values(_) => None,
        }
    }

    /// The numbers, unless these are classes.
    pub fn values(&self) -> Option<&[f64]> {
        match self {
            Self::Classes { .. } => None,
            Self::Values(values) => Some(values),
        }
    }

    /// Pairs the predictions with the truth and weights of the same rows, ready for any metric.
    pub fn beside<'a>(&'a self, facts: &'a RowFacts) -> Result<Sample<'a>> {
        let outcomes = match (self, &facts.target) {
            (Self::Values(predicted), Target::Values(truth)) => {
                Outcomes::Values { truth, predicted }
            }
            (Self::Classes { labels, scores }, Target::Classes { codes, classes }) => {
                Outcomes::Classes {
                    classes: classes.len(),
                    positive: classes.positive(),
                    truth: codes,
                    predicted: labels,
                    scores: scores.as_ref().map(|scores| Scores {
                        values: &scores.values,
                        probabilities: scores.probabilities,
                    }),
                }
            }
            _ => return Err(wrong_kind(&facts.target)),
        };
        let weights = facts.weights.as_deref();
        Ok(Sample { outcomes, weights })
    }

    /// Makes room for this many more rows.
    pub(crate) fn reserve(&mut self, rows: usize) {
        match self {
            Self::Values(values) => values.reserve_exact(rows),
            Self::Classes { labels, scores } => {
                if let Some(ClassScores { values, .. }) = scores {
                    values.reserve_exact(rows * (values.len() / labels.len().max(1)));
                }
                labels.reserve_exact(rows);
            }
        }
    }

    /// Appends `more`. Scores survive only if both sides have them.
    pub(crate) fn extend(&mut self, more: &Self) {
        match self {
            Self::Values(values) => values.extend(more.values().unwrap_or_default()),
            Self::Classes { labels, scores } => {
                labels.extend(more.labels().unwrap_or_default());
                *scores = scores.take().zip(more.scores()).map(|(mut all, more)| {
                    all.values.extend(&more.values);
                    all.probabilities &= more.probabilities;
                    all
                });
            }
        }
    }

    /// Keeps a faulty model's answers from reaching a score.
    pub(crate) fn checked(self, rows: usize, target: &Target) -> Result<Self> {
        if self.rows() != rows {
            let given = self.rows();
            return Err(Error::fit(format!(
                "the model made {given} predictions for {rows} rows"
            )));
        }
        match (&self, target) {
            (Self::Values(values), Target::Values(_)) => check_finite(values)?,
            (Self::Classes { labels, scores }, Target::Classes { classes, .. }) => {
                let count = classes.len();
                if let Some(label) = labels.iter().max().filter(|&&l| l as usize >= count) {
                    return Err(Error::fit(format!(
                        "the model predicted class {label}, but the classes are 0 to {}",
                        count - 1
                    )));
                }
                if let Some(ClassScores { values, .. }) = scores {
                    if values.len() != rows * count {
                        return Err(Error::fit(format!(
                            "the model gave {} scores for {rows} rows; it must score all \
                             {count} classes, even one that its training rows lack",
                            values.len()
                        )));
                    }
                    check_finite(values)?;
                }
            }
            _ => return Err(wrong_kind(target)),
        }
        Ok(self)
    }
}

fn check_finite(values: &[f64]) -> Result<()> {
    if all_finite(values) {
        return Ok(());
    }
    Err(Error::fit("the model predicted NaN or an infinity"))
}

fn wrong_kind(target: &Target) -> Error {
    Error::Unsupported(
        match target {
            Target::Classes { .. } => "the model predicts numbers, but the target holds classes",
            Target::Values(_) => "the model predicts classes, but the target holds numbers",
        }
        .to_owned(),
    )
}
