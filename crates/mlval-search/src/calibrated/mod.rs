//! From scores to probabilities.

mod isotonic;
mod sigmoid;

use std::fmt;
use std::sync::Arc;

use mlval_core::{
    ClassScores, Error, Family, IntoLearner, Learner, Model, Predictions, Result, Training,
};
use mlval_data::Classes;
use mlval_split::Splitter;

use crate::inner::InnerFolds;
use crate::wrapper::{self, Adjustment, HeldOut, Wrapper};
use isotonic::Isotonic;
use sigmoid::Sigmoid;

/// A classifier whose scores are mapped to probabilities by a curve fitted on inner folds. The
/// wrapped learner is then fitted on all rows, and the label is the likeliest class.
///
/// With more than two classes, each gets a curve against the rest, and a row's probabilities are
/// divided by their sum. A class that training lacks has probability 0.
///
/// ```
/// use mlval_metrics::metric::Brier;
/// use mlval_search::Calibrated;
///
/// let (tree, data) = (mlval_models::Tree::new(), mlval_data::demo::breast_cancer());
/// let calibrated = mlval_core::cross_validate(&Calibrated::new(tree), &data)?;
/// assert!(calibrated.score(&Brier)? < 0.1);
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Calibrated {
    learner: Arc<dyn Learner>,
    method: Calibration,
    inner: InnerFolds,
}

/// The kind of curve that [`Calibrated`] fits.
///
/// ```
/// use mlval_core::Learner;
/// use mlval_search::{Calibrated, Calibration};
///
/// let knn = Calibrated::new(mlval_models::Knn::new(9)).method(Calibration::Isotonic);
/// assert_eq!(knn.name(), "knn k=9 > isotonic calibration");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Calibration {
    /// Platt's logistic curve of the score, or of its log-odds if it is a probability already. It has
    /// two parameters, so few rows will do.
    #[default]
    Sigmoid,
    /// The best curve that never falls. It needs many rows, and may give exactly 0 or 1.
    Isotonic,
}

impl fmt::Display for Calibration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Sigmoid => "sigmoid",
            Self::Isotonic => "isotonic",
        })
    }
}

impl Calibrated {
    /// Fits a sigmoid, on the inner folds of [`Tuned::new`](crate::Tuned::new).
    pub fn new(learner: impl IntoLearner) -> Self {
        Self {
            learner: learner.into_learner(),
            method: Calibration::default(),
            inner: InnerFolds::default(),
        }
    }

    /// Sets the kind of curve.
    #[must_use]
    pub fn method(self, method: Calibration) -> Self {
        Self { method, ..self }
    }

    /// Sets the inner splitter.
    #[must_use]
    pub fn inner(mut self, splitter: impl Splitter + 'static) -> Self {
        self.inner = InnerFolds::new(splitter);
        self
    }

    fn curve(&self, held_out: &HeldOut<'_>, class: usize) -> Result<Curve> {
        let (truth, scores) = held_out.one_against_rest(class);
        let point = |row: usize| Point {
            score: scores[row],
            hit: truth[row],
            weight: held_out.weights.map_or(1.0, |weights| weights[row]),
        };
        let points = (0..truth.len()).map(point).filter(|p| p.weight > 0.0);
        let points: Vec<Point> = points.collect();
        if points.is_empty() {
            return Err(Error::fit("no row of the inner folds has a weight above 0"));
        }
        Ok(match self.method {
            Calibration::Sigmoid => {
                Curve::Sigmoid(Sigmoid::fit(points, held_out.scores.probabilities))
            }
            Calibration::Isotonic => Curve::Isotonic(Isotonic::fit(points)),
        })
    }
}

impl Learner for Calibrated {
    fn fit(&self, train: &Training) -> Result<Box<dyn Model>> {
        Family::fit_alone(self, train)
    }

    fn name(&self) -> String {
        format!("{} > {} calibration", self.learner.name(), self.method)
    }

    fn check(&self) -> Result<()> {
        self.learner.check()
    }

    fn family(&self) -> Option<Family> {
        Some(Family::new("", wrapper::fit_all::<Self>))
    }
}

impl Wrapper for Calibrated {
    type Adjustment = Curves;

    fn wrapped(&self) -> &dyn Learner {
        self.learner.as_ref()
    }

    fn folds(&self) -> &InnerFolds {
        &self.inner
    }

    fn classes(train: &Training) -> Result<&Classes> {
        let message = "calibration needs classes, but the target holds numbers; leave it out";
        (train.target().as_classes()).ok_or_else(|| Error::Unsupported(message.to_owned()))
    }

    fn learn(&self, held_out: &HeldOut<'_>, train: &Training) -> Result<Curves> {
        let classes = held_out.classes.len();
        let mut seen = vec![false; classes];
        let codes = train.classes()?.0;
        for row in train.counted_rows() {
            seen[codes[row] as usize] = true;
        }
        if seen == [true, true] {
            let positive = held_out.classes.positive();
            return Ok(Curves::Binary(positive, self.curve(held_out, positive)?));
        }
        let curve = |class: usize| seen[class].then(|| self.curve(held_out, class)).transpose();
        Ok(Curves::EachClass(
            (0..classes).map(curve).collect::<Result<_>>()?,
        ))
    }
}

/// A held-out row, as one class sees it.
struct Point {
    score: f64,
    hit: bool,
    /// Above 0.
    weight: f64,
}

pub(crate) enum Curve {
    Sigmoid(Sigmoid),
    Isotonic(Isotonic),
}

impl Curve {
    fn at(&self, score: f64) -> f64 {
        match self {
            Self::Sigmoid(curve) => curve.at(score),
            Self::Isotonic(curve) => curve.at(score),
        }
    }
}

pub(crate) enum Curves {
    /// The positive class, and its curve.
    Binary(usize, Curve),
    /// `None` for a class that training lacks.
    EachClass(Vec<Option<Curve>>),
}

impl Adjustment for Curves {
    fn apply(&self, ClassScores { mut values, .. }: ClassScores) -> Predictions {
        match self {
            Self::Binary(positive, curve) => {
                for row in values.chunks_mut(2) {
                    row[*positive] = curve.at(row[*positive]);
                    row[1 - positive] = 1.0 - row[*positive];
                }
                Predictions::from_probabilities(values, 2)
            }
            Self::EachClass(curves) => {
                for row in values.chunks_mut(curves.len()) {
                    // The floor shares a row out evenly when every curve gives 0.
                    for (score, curve) in row.iter_mut().zip(curves) {
                        *score = curve
                            .as_ref()
                            .map_or(0.0, |c| c.at(*score).max(f64::MIN_POSITIVE));
                    }
                    let total: f64 = row.iter().sum();
                    row.iter_mut().for_each(|share| *share /= total);
                }
                Predictions::from_probabilities(values, curves.len())
            }
        }
    }
}
