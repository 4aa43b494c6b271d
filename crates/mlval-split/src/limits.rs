use crate::{Error, Result};

/// The most splits that a splitter makes, over all repeats. Each split costs a model fit.
pub const MAX_SPLITS: usize = 1_000_000;

/// The most rows that a splitter takes, counted once for each repeat.
pub const MAX_ROWS: usize = 1_000_000_000;

pub(crate) fn check_splits(per_repeat: usize, repeats: usize, remedy: &str) -> Result<()> {
    let splits = per_repeat as u128 * repeats as u128;
    if splits <= MAX_SPLITS as u128 {
        return Ok(());
    }
    Err(Error::new(
        format!("{splits} splits are more than the limit of {MAX_SPLITS}"),
        remedy,
    ))
}

pub(crate) fn check_rows(rows: usize, repeats: usize) -> Result<()> {
    match repeats {
        _ if rows.saturating_mul(repeats) <= MAX_ROWS => Ok(()),
        1 => Err(Error::new(
            format!("{rows} rows are more than the limit of {MAX_ROWS}"),
            "split a sample of them",
        )),
        _ => Err(Error::new(
            format!(
                "{repeats} repeats of {rows} rows are more than the limit of {MAX_ROWS} rows in all"
            ),
            format!("lower repeats to {} or less", MAX_ROWS / rows),
        )),
    }
}
