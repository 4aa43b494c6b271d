use std::fmt::{self, Display};

use super::facts::{check_each, gather};
use crate::{Classes, Labels, Result};

/// The kind of prediction that a target asks for.
///
/// ```
/// assert_eq!(mlval_data::Task::Multiclass.to_string(), "multiclass");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Task {
    /// One of two classes.
    Binary,
    /// One of three or more classes.
    Multiclass,
    /// A number.
    Regression,
}

impl Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Binary => "binary",
            Self::Multiclass => "multiclass",
            Self::Regression => "regression",
        })
    }
}

/// What is to be predicted, for each row.
///
/// ```
/// use mlval_data::{Target, Task};
/// assert_eq!(Target::classes([true, false, true])?.task(), Task::Binary);
/// assert_eq!(Target::values([0.5, 1.5])?.task(), Task::Regression);
/// # Ok::<(), mlval_data::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    /// A class for each row.
    Classes {
        /// Each row's index into `classes`.
        codes: Vec<u32>,
        /// All classes of the data set, whether or not these rows have them.
        classes: Classes,
    },
    /// A finite number for each row.
    Values(Vec<f64>),
}

impl Target {
    /// Classes from any labels that print. Numbers compare by value, and NaN is an error.
    pub fn classes(labels: impl IntoIterator<Item: Display>) -> Result<Self> {
        let labels = Labels::new(labels);
        let nan = labels.levels.iter().position(|level| level == "NaN");
        if let Some(row) =
            nan.and_then(|nan| labels.codes.iter().position(|&code| code as usize == nan))
        {
            let problem =
                format!("the label at index {row} is NaN; leave out rows that have no class");
            return Err(crate::Error::invalid("target", problem));
        }
        Ok(Self::from_labels(labels))
    }

    /// No label may be missing.
    pub(crate) fn from_labels(Labels { codes, levels, .. }: Labels) -> Self {
        let classes = Classes::new(levels, &codes);
        Self::Classes { codes, classes }
    }

    /// Numbers to predict. Each must be finite.
    pub fn values(values: impl IntoIterator<Item = f64>) -> Result<Self> {
        let target = Self::Values(values.into_iter().collect());
        target.check()?;
        Ok(target)
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        match self {
            Self::Classes { codes, .. } => codes.len(),
            Self::Values(values) => values.len(),
        }
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The kind of prediction asked for.
    pub fn task(&self) -> Task {
        match self.as_classes() {
            Some(classes) if classes.len() > 2 => Task::Multiclass,
            Some(_) => Task::Binary,
            None => Task::Regression,
        }
    }

    /// The classes, unless this is a regression.
    pub fn as_classes(&self) -> Option<&Classes> {
        match self {
            Self::Classes { classes, .. } => Some(classes),
            Self::Values(_) => None,
        }
    }

    /// The given rows in the given order, with all the classes kept.
    ///
    /// # Panics
    /// If a row is out of range, as indexing does. [`Dataset::select`](crate::Dataset::select) checks.
    pub fn select(&self, rows: &[usize]) -> Self {
        match self {
            Self::Classes { codes, classes } => Self::Classes {
                codes: gather(codes, rows),
                classes: classes.clone(),
            },
            Self::Values(values) => Self::Values(gather(values, rows)),
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        match self {
            Self::Classes { codes, classes } => {
                let rule = "the code of one of the classes";
                check_each("target", codes, rule, |code| {
                    (code as usize) < classes.len()
                })
            }
            Self::Values(values) => check_each("target", values, "finite", f64::is_finite),
        }
    }
}
