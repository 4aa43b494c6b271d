use std::fmt;

use super::numbers::counted;
use super::{list, paragraph};
use crate::SplitReport;

impl fmt::Display for SplitReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        paragraph(f, "Data:   ", &self.overview.rows_read())?;
        paragraph(
            f,
            "Split:  ",
            &format!("{}, seed {}", self.split, self.overview.seed),
        )?;
        let columns = match self.columns.len() {
            0 => String::new(),
            1 => format!(", in the column {}", self.columns[0]),
            _ => format!(", in the columns {}", list(&self.columns)),
        };
        let splits = counted(self.splits, "split");
        paragraph(f, "Wrote:  ", &format!("{splits} to {}{columns}", self.out))
    }
}
