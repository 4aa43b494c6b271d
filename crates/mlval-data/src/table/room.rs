//! The size of a table, checked before its memory is taken.

use super::Block;
use crate::{Error, Result};

pub(crate) const MOST_COLUMNS: usize = 100_000;
/// Four gigabytes, which a small sparse or compressed file can ask for.
const MOST_CELLS: usize = 500_000_000;

pub(crate) fn check_size(file: &str, rows: usize, width: usize) -> Result<()> {
    let problem = if width > MOST_COLUMNS {
        format!("it has {width} columns, but the limit is {MOST_COLUMNS}; keep fewer columns")
    } else if rows.saturating_mul(width) > MOST_CELLS {
        format!(
            "its {rows} rows of {width} columns are over the limit of {MOST_CELLS} cells; keep fewer rows or columns"
        )
    } else {
        return Ok(());
    };
    Err(Error::file(file, None, problem))
}

impl Block {
    /// An empty block that can take `rows` rows.
    pub fn with_room(file: &str, rows: usize, width: usize) -> Result<Self> {
        check_size(file, rows, width)?;
        let mut block = Self::new(width);
        block.cells.try_reserve_exact(rows * width).map_err(|_| {
            let problem = format!(
                "its {rows} rows of {width} columns do not fit in memory; keep fewer rows or columns"
            );
            Error::file(file, None, problem)
        })?;
        mlval_metrics::ask_for_huge_pages(&mut block.cells);
        Ok(block)
    }
}
