/// The result of anything in this crate that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// Why data was refused. The message gives the rule, the offending value and the remedy.
///
/// ```
/// let error = mlval_data::Target::values([1.0, f64::NAN]).unwrap_err();
/// assert!(error.to_string().starts_with("target: the value at index 1 is NaN"));
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An argument breaks a rule.
    #[error("{argument}: {problem}")]
    Invalid {
        /// The argument at fault.
        argument: &'static str,
        /// The rule, the value and the remedy.
        problem: String,
    },
    /// A name matches nothing.
    #[error("there is no {what} `{name}`; {hint}")]
    Unknown {
        /// The kind of thing that was asked for, such as `column`.
        what: &'static str,
        /// The name as it was given.
        name: String,
        /// The nearest name, or the names to choose from.
        hint: String,
    },
    /// A file cannot be read, or not in the way that was asked for.
    #[error("{file}{}: {problem}", line.map_or(String::new(), |line| format!(", line {line}")))]
    File {
        /// The file's path, or `input` for a reader.
        file: String,
        /// The line at fault, from 1, where there is one.
        line: Option<usize>,
        /// The cause and the remedy.
        problem: String,
    },
}

impl Error {
    pub(crate) fn file(file: &str, line: Option<usize>, problem: impl Into<String>) -> Self {
        Self::File {
            file: file.to_owned(),
            line,
            problem: problem.into(),
        }
    }

    pub(crate) fn invalid(argument: &'static str, problem: impl Into<String>) -> Self {
        let problem = problem.into();
        Self::Invalid { argument, problem }
    }
}
