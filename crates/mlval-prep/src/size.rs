use mlval_core::{Error, Features, Result};

/// The most memory that a step of the user's choice may add to one fold's table.
pub(crate) const MOST_ADDED_BYTES: f64 = GIBIBYTE;
/// Encoding is no choice, so it may take as much as the largest table that is read.
pub(crate) const MOST_ENCODED_BYTES: f64 = 4.0 * GIBIBYTE;
const GIBIBYTE: f64 = (1 << 30) as f64;

/// Fails if growing `x` to `rows` by `columns` adds more than `most` bytes. `columns` may be beyond any integer.
pub(crate) fn check_growth(
    step: &str,
    x: &Features,
    rows: usize,
    columns: f64,
    most: f64,
    remedy: &str,
) -> Result<()> {
    let bytes = |rows: usize, columns: f64| rows as f64 * columns * size_of::<f64>() as f64;
    let after = bytes(rows, columns);
    if after - bytes(x.rows(), x.width() as f64) <= most {
        return Ok(());
    }
    let gibibytes = |bytes: f64| readable(bytes / GIBIBYTE, 1);
    Err(Error::TooLarge(format!(
        "{step} would make {rows} rows of {} columns, which is {} GiB, but it may add at most \
         {} GiB; {remedy}",
        readable(columns, 0),
        gibibytes(after),
        gibibytes(most),
    )))
}

fn readable(number: f64, decimals: usize) -> String {
    match number {
        ..1e12 => format!("{number:.decimals$}"),
        ..1e300 => format!("{number:.1e}"),
        _ => "over 1e300".to_owned(),
    }
}
