use std::fmt::Display;

/// The result of anything that fits, predicts or evaluates.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a fit, a prediction or an evaluation did not succeed.
///
/// ```
/// let error = mlval_core::Error::setting("knn", "k", "at least 1", 0);
/// assert_eq!(error.to_string(), "knn: k must be at least 1, but is 0");
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The data set is not usable.
    #[error(transparent)]
    Data(#[from] mlval_data::Error),
    /// The rows cannot be split as asked.
    #[error(transparent)]
    Split(#[from] mlval_split::Error),
    /// A score is undefined, or the metric does not suit the predictions.
    #[error(transparent)]
    Metric(#[from] mlval_metrics::Error),
    /// There is no honest interval or test.
    #[error(transparent)]
    Stats(#[from] mlval_stats::Error),
    /// A setting or an argument is wrong whatever the data.
    #[error("{0}")]
    Setting(String),
    /// The learner does not take this kind of task, column or weight.
    #[error("{0}")]
    Unsupported(String),
    /// The work was refused before it began, because it would need too much memory.
    #[error("{0}")]
    TooLarge(String),
    /// A fit or a prediction failed on these rows.
    #[error("{0}")]
    Fit(String),
    /// The run ended before it had a result. What its journal holds is still good.
    #[error("{0}")]
    Stopped(String),
    /// A model has no estimate, because one of its fits failed.
    #[error("{model} failed on fold {fold} of {folds}: {cause}")]
    FailedFold {
        /// The learner's name.
        model: String,
        /// The first fold that failed, counted from 1.
        fold: usize,
        /// The number of folds.
        folds: usize,
        /// What went wrong there.
        cause: Box<Error>,
    },
}

impl From<mlval_registry::Error> for Error {
    fn from(error: mlval_registry::Error) -> Self {
        Self::Setting(error.0)
    }
}

impl Error {
    /// Says that `owner`'s `setting` breaks `rule`.
    pub fn setting(owner: &str, setting: &str, rule: &str, value: impl Display) -> Self {
        mlval_registry::Error::setting(owner, setting, rule, value).into()
    }

    /// Turns any error or message into a failed fit, as in `.map_err(Error::fit)`.
    pub fn fit(cause: impl Display) -> Self {
        Self::Fit(cause.to_string())
    }
}
