use mlval_core::{Error, Features, Result};

/// The most memory that one step may add to one fold's table: 1 GiB. A step that needs more fails
/// with [`Error::TooLarge`] before it allocates.
pub const MOST_ADDED_BYTES: usize = 1 << 30;

/// Fails if growing `x` to `rows` by `columns` adds too much. `columns` may be beyond any integer.
pub(crate) fn check_growth(
    step: &str,
    x: &Features,
    rows: usize,
    columns: f64,
    remedy: &str,
) -> Result<()> {
    let bytes = |rows: usize, columns: f64| rows as f64 * columns * size_of::<f64>() as f64;
    let after = bytes(rows, columns);
    if after - bytes(x.rows(), x.width() as f64) <= MOST_ADDED_BYTES as f64 {
        return Ok(());
    }
    let gibibytes = |bytes: f64| readable(bytes / f64::from(1 << 30), 1);
    Err(Error::TooLarge(format!(
        "{step} would make {rows} rows of {} columns, which is {} GiB, but a step may add at most \
         {} GiB; {remedy}",
        readable(columns, 0),
        gibibytes(after),
        gibibytes(MOST_ADDED_BYTES as f64),
    )))
}

fn readable(number: f64, decimals: usize) -> String {
    match number {
        ..1e12 => format!("{number:.decimals$}"),
        ..1e300 => format!("{number:.1e}"),
        _ => "over 1e300".to_owned(),
    }
}
