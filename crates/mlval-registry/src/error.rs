use std::fmt::{self, Display};

/// The result of reading settings.
pub type Result<T> = std::result::Result<T, Error>;

/// A setting is wrong, whatever the data.
///
/// ```
/// let error = mlval_registry::Error::setting("knn", "k", "at least 1", 0);
/// assert_eq!(error.to_string(), "knn: k must be at least 1, but is 0");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(pub String);

impl Error {
    /// Says that `owner`'s `setting` breaks `rule`.
    pub fn setting(owner: &str, setting: &str, rule: &str, value: impl Display) -> Self {
        Self(format!("{owner}: {setting} must be {rule}, but is {value}"))
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
