use mlval_data::TaskKind;

use crate::Input;

/// A description of an audit of predictions that any tool made. Finish it with
/// [`run`](Self::run).
///
/// The fields mirror the flags of `mlval score`, and the methods are shorthand for the common
/// ones. A column is a name, a number from 1, or `last`.
///
/// ```
/// let report = mlval_run::Scoring::new("demo:hospital", "truth")
///     .positive("cancer")
///     .score("score")
///     .by("subgroup")
///     .claim("accuracy>=99%")
///     .run()?;
/// assert!(!report.claims_hold());
/// # Ok::<(), mlval_run::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Scoring {
    /// The rows.
    pub input: Input,
    /// The column of right answers. Rows without one are left out.
    pub truth: String,
    /// A column of predicted labels or numbers for each model.
    pub predictions: Vec<String>,
    /// For two classes, a column of scores for each model. Else one model's column for each
    /// class, named after it.
    pub scores: Vec<String>,
    /// The positive class of two.
    pub positive: Option<String>,
    /// Overrides the task that the columns suggest.
    pub task: Option<TaskKind>,
    /// A score of at least this predicts its class. With none, 0.5 for probabilities, and no
    /// labels for other scores.
    pub threshold: Option<f64>,
    /// Metrics, of which the first orders subgroups and compares models. With none, a default set.
    pub metrics: Vec<String>,
    /// Claims, such as `accuracy>=0.99`.
    pub claims: Vec<String>,
    /// Columns that divide the rows into subgroups.
    pub by: Vec<String>,
    /// The column whose groups, and not the rows, are independent.
    pub group: Option<String>,
    /// The column of row weights.
    pub weight: Option<String>,
    /// The share of positive rows where the model will be used.
    pub prevalence: Option<f64>,
    /// The rows that the model was trained on.
    pub train: Option<Input>,
    /// Whether to gather what plots of the predictions need.
    pub pictures: bool,
    /// Fixes the bootstrap.
    pub seed: u64,
}

impl Scoring {
    /// An audit that still needs a [`prediction`](Self::prediction) or a [`score`](Self::score).
    pub fn new(input: impl Into<Input>, truth: &str) -> Self {
        Self {
            input: input.into(),
            truth: truth.to_owned(),
            ..Self::default()
        }
    }

    /// Adds a column of predicted labels or numbers.
    #[must_use]
    pub fn prediction(mut self, column: &str) -> Self {
        self.predictions.push(column.to_owned());
        self
    }

    /// Adds a column of scores or probabilities.
    #[must_use]
    pub fn score(mut self, column: &str) -> Self {
        self.scores.push(column.to_owned());
        self
    }

    /// Sets the positive class.
    #[must_use]
    pub fn positive(mut self, label: &str) -> Self {
        self.positive = Some(label.to_owned());
        self
    }

    /// Adds a column of subgroups.
    #[must_use]
    pub fn by(mut self, column: &str) -> Self {
        self.by.push(column.to_owned());
        self
    }

    /// Adds a claim.
    #[must_use]
    pub fn claim(mut self, claim: &str) -> Self {
        self.claims.push(claim.to_owned());
        self
    }
}
