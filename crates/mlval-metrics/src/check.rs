//! The rules that input must meet, and the words for breaking them.

use std::fmt::Display;

use crate::support::run_chunks;
use crate::{Error, Result};

const WORTH_THREADS: usize = 1 << 20;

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
pub(crate) fn each<T: Copy + Display + Sync>(
    name: &str,
    values: &[T],
    valid: impl Fn(T) -> bool + Sync,
    rule: impl Display,
) -> Result<()> {
    // A pass with no early exit is vectorised, and nearly all input is valid.
    let are_valid = |values: &[T]| match size_of::<T>() {
        // Flags as wide as the values need no packing.
        8 => {
            values
                .iter()
                .fold(0, |any, &value| any | u64::from(!valid(value)))
                == 0
        }
        _ => values.iter().fold(true, |all, &value| all & valid(value)),
    };
    let all_valid = match values.len() {
        ..=WORTH_THREADS => are_valid(values),
        rows => !run_chunks(rows, |rows| are_valid(&values[rows])).contains(&false),
    };
    if all_valid {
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

pub(crate) fn finite<T: Copy + Display + Sync + Into<f64>>(name: &str, values: &[T]) -> Result<()> {
    each(
        name,
        values,
        |value| value.into().is_finite(),
        "values must be finite, so drop or fill that row",
    )
}

pub(crate) fn scores<T: Copy + Display + Sync + Into<f64>>(values: &[T]) -> Result<()> {
    each(
        "scores",
        values,
        |value| !value.into().is_nan(),
        "a score must be a number, so drop or fill that row",
    )
}

pub(crate) fn probabilities<T: Copy + Display + Sync + Into<f64>>(values: &[T]) -> Result<()> {
    let rule = "a probability must lie in [0, 1]; judge other scores with a ranking metric such as roc-auc";
    each(
        "probabilities",
        values,
        |value| (0.0..=1.0).contains(&value.into()),
        rule,
    )
}

/// Each row of `classes` probabilities sums to 1, give or take rounding to two decimals.
pub(crate) fn distributions(values: &[f64], classes: usize) -> Result<()> {
    probabilities(values)?;
    let slack = (0.005 * classes as f64).min(0.1) + 1e-9;
    for (row, shares) in values.chunks_exact(classes).enumerate() {
        let sum: f64 = shares.iter().sum();
        if (sum - 1.0).abs() > slack {
            return Err(Error::invalid(format!(
                "the probabilities of row {row} sum to {sum}; give a column for every class, so that they sum to 1"
            )));
        }
    }
    Ok(())
}

/// The bound keeps the product of two sums of weights finite.
pub(crate) fn amounts(name: &str, values: &[f64], remedy: &str) -> Result<()> {
    let rule = format_args!("it must not be negative and must be below 1e100; {remedy}");
    each(name, values, |value| (0.0..1e100).contains(&value), rule)
}

pub(crate) fn weights(rows: usize, weights: Option<&[f64]>) -> Result<()> {
    let Some(weights) = weights else {
        return Ok(());
    };
    same_length(rows, "weights", weights.len())?;
    amounts("weights", weights, "use 0 to leave a row out")
}

/// A metric's own setting obeys its rule.
pub(crate) fn parameter(name: &str, value: impl Display, valid: bool, rule: &str) -> Result<()> {
    if valid {
        return Ok(());
    }
    Err(Error::invalid(format!(
        "`{name}` is {value}; it must be {rule}"
    )))
}

/// Lays the rows of a square matrix of amounts end to end.
pub(crate) fn square(name: &str, rows: &[impl AsRef<[f64]>], size: usize) -> Result<Vec<f64>> {
    if size == 0 || rows.len() != size {
        return Err(Error::invalid(format!(
            "`{name}` has {} rows for {size} classes; give at least one class, and a row for each",
            rows.len()
        )));
    }
    let mut cells = Vec::new();
    for (at, row) in rows.iter().map(AsRef::as_ref).enumerate() {
        if row.len() != size {
            return Err(Error::invalid(format!(
                "`{name}[{at}]` has {} values; give one for each of the {size} classes",
                row.len()
            )));
        }
        amounts(&format!("{name}[{at}]"), row, "use 0 for none")?;
        cells.extend_from_slice(row);
    }
    Ok(cells)
}
