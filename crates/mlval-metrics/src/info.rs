/// Which way a metric improves.
///
/// ```
/// assert!(mlval_metrics::Direction::Lower.is_better(0.1, 0.2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub enum Direction {
    /// A higher score is better.
    Higher,
    /// A lower score is better.
    Lower,
}

impl Direction {
    /// Whether `a` is strictly better than `b`.
    pub fn is_better(self, a: f64, b: f64) -> bool {
        match self {
            Self::Higher => a > b,
            Self::Lower => a < b,
        }
    }
}

/// The kind of prediction that a metric reads.
///
/// ```
/// use mlval_metrics::{Metric, Needs, metric};
///
/// assert_eq!(metric::LogLoss.info().needs, Needs::Probabilities);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub enum Needs {
    /// A predicted class for each row.
    Labels,
    /// A score for each class, of which only the order matters.
    Scores,
    /// A probability for each class.
    Probabilities,
    /// A predicted number for each row.
    Values,
}

/// When the predictions of several folds are scored together, instead of fold by fold.
///
/// ```
/// use mlval_metrics::{Metric, Pooling, metric};
///
/// assert_eq!(metric::R2.info().pooling, Pooling::Always);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub enum Pooling {
    /// Only when some fold leaves the score undefined.
    WhenUndefined,
    /// Always: the score is biased on small folds, as R² is.
    Always,
    /// Never: the scores of different fits cannot be ranked against each other.
    Never,
}

/// The statistical form of a metric, which decides the intervals that apply to it.
///
/// ```
/// use mlval_metrics::{Metric, Shape, metric};
///
/// assert_eq!(metric::Recall.info().shape, Shape::Proportion);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub enum Shape {
    /// A share of rows, wherever [`Metric::trials`](crate::Metric::trials) gives them.
    Proportion,
    /// The area under a ROC curve.
    Auc,
    /// Anything else.
    Other,
}

/// What there is to know about a metric without running it.
///
/// ```
/// use mlval_metrics::{Direction, Metric, metric};
///
/// let info = metric::Rmse.info();
/// assert_eq!((info.name.as_str(), info.direction), ("rmse", Direction::Lower));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Info {
    /// The name with its parameters, such as `roc-auc` or `cost fp=5 fn=1`.
    pub name: String,
    /// Which way is better.
    pub direction: Direction,
    /// The lowest and the highest possible score; either may be infinite.
    pub range: (f64, f64),
    /// The kind of prediction it reads.
    pub needs: Needs,
    /// When folds are scored together.
    pub pooling: Pooling,
    /// Its statistical form.
    pub shape: Shape,
}

impl Info {
    /// Describes a metric that is pooled only when undefined and has no special shape.
    pub fn new(
        name: impl Into<String>,
        needs: Needs,
        direction: Direction,
        range: (f64, f64),
    ) -> Self {
        Self {
            name: name.into(),
            direction,
            range,
            needs,
            pooling: Pooling::WhenUndefined,
            shape: Shape::Other,
        }
    }

    pub(crate) fn pooled(self, pooling: Pooling) -> Self {
        Self { pooling, ..self }
    }

    pub(crate) fn shaped(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }
}
