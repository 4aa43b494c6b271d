use std::fmt;

use textwrap::core::display_width;

use super::plain_text;

/// Columns of text: the first aligned left, the others right.
pub struct Table(Vec<Vec<String>>);

impl Table {
    pub fn new(header: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let mut table = Self(Vec::new());
        table.row(header);
        table
    }

    /// The header first.
    pub fn rows(&self) -> &[Vec<String>] {
        &self.0
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item: AsRef<str>>) {
        let cells = cells.into_iter().map(|cell| plain_text(cell.as_ref()));
        self.0.push(cells.collect());
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widest = |column: usize| {
            let cells = self.0.iter().filter_map(|row| row.get(column));
            cells.map(|cell| display_width(cell)).max().unwrap_or(0)
        };
        let widths: Vec<usize> = (0..self.0[0].len()).map(widest).collect();
        for row in &self.0 {
            let mut line = String::new();
            for (column, (cell, width)) in row.iter().zip(&widths).enumerate() {
                let padding = " ".repeat(width - display_width(cell));
                line += &match column {
                    0 => format!("  {cell}{padding}"),
                    _ => format!("   {padding}{cell}"),
                };
            }
            writeln!(f, "{}", line.trim_end())?;
        }
        Ok(())
    }
}
