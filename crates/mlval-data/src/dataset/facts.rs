use std::fmt::Display;

use crate::{Error, Result, Target};

/// All that travels with a row, apart from its features.
///
/// ```
/// use mlval_data::{RowFacts, Target};
/// let target = Target::values([1.0, 2.0, 3.0])?;
/// let facts = RowFacts { groups: Some(vec![7, 7, 8]), ..RowFacts::new(target) };
/// assert_eq!(facts.select(&[2, 0]).groups, Some(vec![8, 7]));
/// # Ok::<(), mlval_data::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct RowFacts {
    /// What is to be predicted.
    pub target: Target,
    /// How much each row counts, in fits and in scores.
    pub weights: Option<Vec<f64>>,
    /// Rows with the same code must stay on the same side of a split.
    pub groups: Option<Vec<u32>>,
    /// When each row was observed, in any unit.
    pub times: Option<Vec<f64>>,
}

impl RowFacts {
    /// A target without weights, groups or times.
    pub fn new(target: Target) -> Self {
        Self {
            target,
            weights: None,
            groups: None,
            times: None,
        }
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.target.len()
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.target.is_empty()
    }

    /// The given rows in the given order.
    ///
    /// # Panics
    /// If a row is out of range, as indexing does. [`Dataset::select`](crate::Dataset::select) checks.
    pub fn select(&self, rows: &[usize]) -> Self {
        Self {
            target: self.target.select(rows),
            weights: self.weights.as_deref().map(|all| gather(all, rows)),
            groups: self.groups.as_deref().map(|all| gather(all, rows)),
            times: self.times.as_deref().map(|all| gather(all, rows)),
        }
    }

    /// Checks that the lengths agree, class codes are in range, numbers are finite,
    /// and weights are neither negative nor all 0.
    pub fn check(&self) -> Result<()> {
        self.target.check()?;
        if let Some(weights) = &self.weights {
            check_length("weights", weights.len(), self.len())?;
            let is_valid = |weight: f64| weight.is_finite() && weight >= 0.0;
            check_each("weights", weights, "finite and at least 0", is_valid)?;
            if weights.iter().all(|&weight| weight == 0.0) {
                return Err(Error::invalid(
                    "weights",
                    "all are 0; give some row a weight above 0",
                ));
            }
        }
        if let Some(groups) = &self.groups {
            check_length("groups", groups.len(), self.len())?;
        }
        if let Some(times) = &self.times {
            check_length("times", times.len(), self.len())?;
            check_each("times", times, "finite", f64::is_finite)?;
        }
        Ok(())
    }
}

pub(crate) fn gather<T: Copy>(all: &[T], rows: &[usize]) -> Vec<T> {
    rows.iter().map(|&row| all[row]).collect()
}

pub(super) fn check_length(argument: &'static str, length: usize, rows: usize) -> Result<()> {
    if length == rows {
        return Ok(());
    }
    let problem = format!("there are {length} values for {rows} rows; give one for each row");
    Err(Error::invalid(argument, problem))
}

pub(super) fn check_each<T: Copy + Display>(
    argument: &'static str,
    values: &[T],
    rule: &str,
    is_valid: impl Fn(T) -> bool,
) -> Result<()> {
    let Some(index) = values.iter().position(|&value| !is_valid(value)) else {
        return Ok(());
    };
    let value = values[index];
    let problem = format!(
        "the value at index {index} is {value}, but each must be {rule}; correct it or leave the row out"
    );
    Err(Error::invalid(argument, problem))
}
