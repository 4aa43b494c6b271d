use std::borrow::Cow;
use std::fmt;

/// A score, or why there is none.
pub type Result<T> = std::result::Result<T, Error>;

/// Why there is no score: the input is bad, or the score is undefined on it.
///
/// ```
/// let error = mlval_metrics::roc_auc(&[true, true], &[0.2, 0.9]).unwrap_err();
/// assert!(error.is_undefined());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    undefined: bool,
    message: Cow<'static, str>,
}

impl Error {
    /// The input is valid, but the score has no value on it, for this reason.
    pub fn undefined(reason: impl Into<String>) -> Self {
        Self {
            undefined: true,
            message: Cow::Owned(reason.into()),
        }
    }

    /// The input breaks a rule, which the message names.
    pub fn invalid(message: impl Into<String>) -> Self {
        Self {
            undefined: false,
            message: Cow::Owned(message.into()),
        }
    }

    /// [`Error::undefined`] without an allocation, for reasons that arise in every fold.
    pub(crate) const fn because(reason: &'static str) -> Self {
        Self {
            undefined: true,
            message: Cow::Borrowed(reason),
        }
    }

    /// Whether the score is undefined on valid input, rather than the input being bad.
    pub fn is_undefined(&self) -> bool {
        self.undefined
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

pub(crate) const NO_WEIGHT: Error = Error::because("no row has a weight above zero");
pub(crate) const NO_POSITIVES: Error = Error::because("the truth has no positive rows");
pub(crate) const NO_NEGATIVES: Error = Error::because("the truth has no negative rows");
pub(crate) const ONE_CLASS: Error = Error::because("the truth has fewer than two classes");
pub(crate) const TOO_LARGE: Error = Error::because(
    "the arithmetic leaves the range of an f64; rescale the truth, the predictions or the weights to be nearer 1",
);

/// Keeps NaN and infinity from passing for a score.
pub(crate) fn finite(score: f64) -> Result<f64> {
    if score.is_finite() {
        Ok(score)
    } else {
        Err(TOO_LARGE)
    }
}

/// A quotient that is undefined, for this reason, when the denominator is zero.
pub(crate) fn ratio(numerator: f64, denominator: f64, reason: Error) -> Result<f64> {
    if denominator == 0.0 {
        Err(reason)
    } else {
        finite(numerator / denominator)
    }
}
