//! A table in the making, for the formats that declare their columns and type their cells.

use crate::labels::bare;
use crate::table::cell::{EXACT_BELOW, Missing, parse_number};
use crate::table::{Block, Header, check_size};
use crate::{Error, ReadOptions, Result, Table};

/// The columns that a file declares.
#[derive(Default)]
pub(super) struct Schema {
    pub names: Vec<String>,
    /// The columns that hold labels, whatever they look like.
    pub labelled: Vec<usize>,
    /// How many columns at the end are no features.
    pub aside: usize,
}

/// Makes the cells of a table, and holds its rows.
pub(super) struct Grid<'a> {
    file: &'a str,
    header: Header,
    body: Block,
    missing: Missing,
    is_categorical: Vec<bool>,
    /// The line of the row whose cells are being made.
    pub line: usize,
}

impl<'a> Grid<'a> {
    /// Refuses a table that has no rows or is too large.
    pub fn new(file: &'a str, schema: Schema, rows: usize, options: &ReadOptions) -> Result<Self> {
        let Schema {
            names,
            labelled,
            aside,
        } = schema;
        if rows == 0 || names.len() == aside {
            return Err(Error::file(file, None, "it has no rows of data; add some"));
        }
        check_size(file, rows, names.len())?;
        let header = Header::declared(&names, labelled, aside, &options.categorical)?;
        Ok(Self {
            file,
            is_categorical: header.declared_categorical(),
            header,
            body: Block::with_room(file, rows, names.len())?,
            line: 1,
            missing: Missing::new(&options.na),
        })
    }

    pub fn rows(&self) -> usize {
        self.body.lines.len()
    }

    /// Adds a row with one cell for each column.
    pub fn push_row(&mut self, line: usize, cells: &[f64]) {
        self.body.cells.extend_from_slice(cells);
        self.body.lines.push(line);
        self.line = line;
    }

    #[inline]
    pub fn set(&mut self, row: usize, column: usize, cell: f64) {
        let width = self.body.width();
        self.body.cells[row * width + column] = cell;
    }

    /// The cell for a binary number.
    #[inline]
    pub fn number(&mut self, column: usize, value: f64) -> f64 {
        if value.is_nan() || self.missing.has_number(value) {
            f64::NAN
        } else if value.abs() < EXACT_BELOW {
            self.body.tallies[column].has_numbers = true;
            value
        } else {
            self.text(column, &format!("{value:e}"))
        }
    }

    /// The cell for a number in plain notation or a missing one, or `None` for anything else.
    #[inline]
    pub fn numeral(&mut self, column: usize, text: &str) -> Option<f64> {
        match fast_float2::parse::<f64, _>(text) {
            Ok(value) if value.abs() < EXACT_BELOW => Some(self.number(column, value)),
            Err(_) if !self.missing.has_word(text) && !self.is_categorical[column] => None,
            _ => Some(self.text(column, text)),
        }
    }

    /// The cell for text, which is typed as in delimited text and keeps its spelling.
    pub fn text(&mut self, column: usize, spelling: &str) -> f64 {
        let text = bare(spelling);
        if text.is_empty() || self.missing.has_word(text) {
            return f64::NAN;
        }
        if let Some(value) = parse_number(text) {
            if self.missing.has_number(value) {
                return f64::NAN;
            }
            // The tally judges whether a comma or a point can be taken for a decimal mark.
            self.body.tallies[column].number(value, text.as_bytes(), self.line);
        }
        self.label(column, spelling)
    }

    /// The cell for a label that is known not to mean "missing".
    pub fn label(&mut self, column: usize, label: &str) -> f64 {
        self.body.tallies[column].word(label)
    }

    pub fn finish(self) -> Table {
        Table::new(self.file, self.header, self.body)
    }
}

/// The lines of a text, whatever ends them, each without its padding and with its number from 1.
pub(super) fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    (1..).zip(lines.map(str::trim))
}
