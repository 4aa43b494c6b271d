//! The rules that input must meet, and the words for breaking them.

use std::fmt::Display;

use crate::{Error, Result};

pub(crate) fn same_length(rows: usize, name: &str, length: usize) -> Result<()> {
    if length == rows {
        return Ok(());
    }
    Err(Error::invalid(format!(
        "`truth` has {rows} rows but `{name}` has {length}; give one value for each row"
    )))
}

/// The truth has rows, and the column `name` has as many.
pub(crate) fn paired(rows: usize, name: &str, length: usize) -> Result<()> {
    same_length(rows, name, length)?;
    if rows == 0 {
        return Err(Error::invalid(
            "`truth` is empty; a score needs at least one row",
        ));
    }
    Ok(())
}

/// Names the first value that is not `valid`.
pub(crate) fn each<T: Copy + Display>(
    name: &str,
    values: &[T],
    valid: impl Fn(T) -> bool,
    rule: impl Display,
) -> Result<()> {
    // A pass with no early exit is vectorised, and nearly all input is valid.
    if values.iter().fold(true, |all, &value| all & valid(value)) {
        return Ok(());
    }
    match values.iter().position(|&value| !valid(value)) {
        Some(at) => Err(Error::invalid(format!(
            "`{name}[{at}]` is {}; {rule}",
            values[at]
        ))),
        None => Ok(()),
    }
}

pub(crate) fn finite<T: Copy + Display + Into<f64>>(name: &str, values: &[T]) -> Result<()> {
    each(
        name,
        values,
        |value| value.into().is_finite(),
        "values must be finite, so drop or fill that row",
    )
}

pub(crate) fn scores<T: Copy + Display + Into<f64>>(values: &[T]) -> Result<()> {
    each(
        "scores",
        values,
        |value| !value.into().is_nan(),
        "a score must be a number, so drop or fill that row",
    )
}

pub(crate) fn probabilities<T: Copy + Display + Into<f64>>(values: &[T]) -> Result<()> {
    let rule = "a probability must lie in [0, 1]; judge other scores with a ranking metric such as roc-auc";
    each(
        "probabilities",
        values,
        |value| (0.0..=1.0).contains(&value.into()),
        rule,
    )
}

pub(crate) fn weights(rows: usize, weights: Option<&[f64]>) -> Result<()> {
    let Some(weights) = weights else {
        return Ok(());
    };
    same_length(rows, "weights", weights.len())?;
    let rule = "a weight must be finite and not negative; use 0 to leave a row out";
    each(
        "weights",
        weights,
        |weight| (0.0..f64::INFINITY).contains(&weight),
        rule,
    )
}
