use std::fmt;

use super::numbers::counted;
use super::{Screen, Text, list};
use crate::SplitReport;

impl Text for SplitReport {
    fn write(&self, f: &mut Screen<'_>) -> fmt::Result {
        f.paragraph("Data:   ", &self.overview.rows_read())?;
        f.paragraph(
            "Split:  ",
            &format!("{}, seed {}", self.split, self.overview.seed),
        )?;
        let columns = match self.columns.len() {
            0 => String::new(),
            1 => format!(", in the column {}", self.columns[0]),
            _ => format!(", in the columns {}", list(&self.columns)),
        };
        let splits = counted(self.splits, "split");
        f.paragraph("Wrote:  ", &format!("{splits} to {}{columns}", self.out))
    }
}
