use std::fmt;

/// An interval or a test, or why there is none.
pub type Result<T> = std::result::Result<T, Error>;

/// Why there is no interval or test.
///
/// ```
/// assert!(mlval_stats::wilson(0, 0, 0.95).unwrap_err().is_undefined());
/// assert!(!mlval_stats::wilson(4, 3, 0.95).unwrap_err().is_undefined());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// The input is valid but supports no honest answer, for this reason.
    Undefined(String),
    /// The input breaks a rule, which the message names.
    Invalid(String),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Undefined(message) | Self::Invalid(message)) = self;
        f.write_str(message)
    }
}

impl std::error::Error for Error {}

impl Error {
    /// Whether the input is valid but supports no answer.
    pub fn is_undefined(&self) -> bool {
        matches!(self, Self::Undefined(_))
    }

    pub(crate) fn no_variation() -> Self {
        Self::Undefined(
            "the score does not vary between rows, so its uncertainty cannot be measured".into(),
        )
    }
}

impl From<mlval_metrics::Error> for Error {
    fn from(error: mlval_metrics::Error) -> Self {
        if error.is_undefined() {
            Self::Undefined(error.to_string())
        } else {
            Self::Invalid(error.to_string())
        }
    }
}

pub(crate) fn check_length(name: &str, length: usize, expected: usize) -> Result<()> {
    if length == expected {
        return Ok(());
    }
    Err(Error::Invalid(format!(
        "`{name}` has {length} values; give one for each of the {expected} rows"
    )))
}

pub(crate) fn check_finite(name: &str, values: &[f64]) -> Result<()> {
    match values.iter().position(|value| !value.is_finite()) {
        None => Ok(()),
        Some(at) => Err(Error::Invalid(format!(
            "`{name}` is {} at position {at}; give finite numbers only",
            values[at]
        ))),
    }
}

pub(crate) fn check_level(level: f64) -> Result<()> {
    if level > 0.0 && level < 1.0 {
        return Ok(());
    }
    Err(Error::Invalid(format!(
        "`level` is {level}; give a share between 0 and 1, such as 0.95"
    )))
}
