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

    /// The rows with their cells padded, the header first.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        let widest = |column: usize| {
            let cells = self.0.iter().filter_map(|row| row.get(column));
            cells.map(|cell| display_width(cell)).max().unwrap_or(0)
        };
        let widths: Vec<usize> = (0..self.0[0].len()).map(widest).collect();
        self.0.iter().map(move |row| {
            let mut line = String::new();
            for (column, (cell, width)) in row.iter().zip(&widths).enumerate() {
                let padding = " ".repeat(width - display_width(cell));
                line += &match column {
                    0 => format!("  {cell}{padding}"),
                    _ => format!("   {padding}{cell}"),
                };
            }
            line.trim_end().to_owned()
        })
    }
}
