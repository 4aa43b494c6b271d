use std::fmt;

/// The result of splitting.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a split cannot be made, and what to do about it.
///
/// ```
/// use mlval_split::{KFold, Rows, Splitter};
///
/// let error = KFold::new(5).split(&Rows::new(3), 0).unwrap_err();
/// assert_eq!(error.problem(), "k = 5 folds need at least 5 rows, but the data has 3");
/// assert_eq!(error.remedy(), "lower k to 3 or less");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    problem: String,
    remedy: String,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}; {}", self.problem, self.remedy)
    }
}

impl std::error::Error for Error {}

impl Error {
    /// An error for a splitter of your own to return.
    ///
    /// ```
    /// let error = mlval_split::Error::new("no row is from 2020", "pick another year");
    /// assert_eq!(error.to_string(), "no row is from 2020; pick another year");
    /// ```
    pub fn new(problem: impl fmt::Display, remedy: impl fmt::Display) -> Self {
        Self {
            problem: problem.to_string(),
            remedy: remedy.to_string(),
        }
    }

    /// The rule that was broken, with the offending value.
    pub fn problem(&self) -> &str {
        &self.problem
    }

    /// What to change.
    pub fn remedy(&self) -> &str {
        &self.remedy
    }
}

pub(crate) fn at_least(argument: &str, least: usize, value: usize) -> Result<()> {
    if value >= least {
        return Ok(());
    }
    Err(Error::new(
        format!("{argument} must be at least {least}, but is {value}"),
        format!("raise {argument}"),
    ))
}

pub(crate) fn one_per_row(argument: &str, len: usize, rows: usize) -> Result<()> {
    if len == rows {
        return Ok(());
    }
    Err(Error::new(
        format!(
            "{argument} must have one value per row, but the length is {len} and the row count {rows}"
        ),
        "take both from the same rows",
    ))
}

pub(crate) const GIVE_A_SHARE: &str = "give a share, such as 0.2 for 20%";

pub(crate) fn test_share(test: f64) -> Result<()> {
    if test > 0.0 && test < 1.0 {
        return Ok(());
    }
    let rule = format!("test must be above 0 and below 1, but is {test}");
    Err(Error::new(rule, GIVE_A_SHARE))
}
