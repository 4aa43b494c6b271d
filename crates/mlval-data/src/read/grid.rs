//! A table in the making, for the formats that declare their columns and type their cells.

use crate::labels::bare;
use crate::table::cell::{EXACT_BELOW, Missing, parse_number};
use crate::table::{Block, Header, Tally, check_size};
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
            missing: Missing::new(&options.na),
        })
    }

    pub fn rows(&self) -> usize {
        self.body.lines.len()
    }

    /// Adds a row with one cell for each column.
    pub fn push_row(&mut self, line: usize, cells: impl IntoIterator<Item = f64>) {
        self.body.cells.extend(cells);
        self.body.lines.push(line);
    }

    #[inline]
    pub fn set(&mut self, row: usize, column: usize, cell: f64) {
        let width = self.body.width();
        self.body.cells[row * width + column] = cell;
    }

    /// The maker of the cells of one column, for the row that was added last.
    #[inline]
    pub fn column(&mut self, column: usize) -> CellMaker<'_> {
        CellMaker {
            tally: &mut self.body.tallies[column],
            missing: &self.missing,
            is_categorical: self.is_categorical[column],
            line: self.body.lines.last().copied().unwrap_or(1),
        }
    }

    /// The makers of all columns, which may work side by side.
    #[cfg(feature = "parquet")]
    pub fn columns(&mut self) -> Vec<CellMaker<'_>> {
        let maker = |(tally, &is_categorical)| CellMaker {
            tally,
            missing: &self.missing,
            is_categorical,
            line: 1,
        };
        (self.body.tallies.iter_mut().zip(&self.is_categorical))
            .map(maker)
            .collect()
    }

    pub fn finish(self) -> Table {
        Table::new(self.file, self.header, self.body)
    }
}

pub(super) struct CellMaker<'a> {
    tally: &'a mut Tally,
    missing: &'a Missing,
    is_categorical: bool,
    /// The line of the row whose cell is being made.
    pub line: usize,
}

impl CellMaker<'_> {
    /// The cell for a binary number.
    #[inline]
    pub fn number(&mut self, value: f64) -> f64 {
        if value.is_nan() || self.missing.has_number(value) {
            f64::NAN
        } else if value.abs() < EXACT_BELOW {
            self.tally.has_numbers = true;
            value
        } else {
            self.large_number(value)
        }
    }

    /// The cell for a float of fewer bits, to which `round` takes a number.
    #[cfg(feature = "parquet")]
    #[inline]
    pub fn narrow_number(&mut self, value: f64, round: fn(f64) -> f64) -> f64 {
        match self.missing.has_rounded(value, round) {
            true => f64::NAN,
            false => self.number(value),
        }
    }

    #[cold]
    fn large_number(&mut self, value: f64) -> f64 {
        self.text(&format!("{value:e}"))
    }

    /// The cell for a number in plain notation or a missing one, or `None` for anything else.
    #[inline]
    pub fn numeral(&mut self, text: &str) -> Option<f64> {
        match fast_float2::parse::<f64, _>(text) {
            Ok(value) if value.abs() < EXACT_BELOW => Some(self.number(value)),
            Err(_) if !self.missing.has_word(text) && !self.is_categorical => None,
            _ => Some(self.text(text)),
        }
    }

    /// The cell for text, which is typed as in delimited text and keeps its spelling.
    pub fn text(&mut self, spelling: &str) -> f64 {
        if !self.tally.has_numbers
            && let Some(cell) = self.tally.known_word(spelling)
        {
            return cell;
        }
        let text = bare(spelling);
        if text.is_empty() || self.missing.has_word(text) {
            return f64::NAN;
        }
        if let Some(value) = parse_number(text) {
            if self.missing.has_number(value) {
                return f64::NAN;
            }
            // The tally judges whether a comma or a point can be taken for a decimal mark.
            self.tally.number(value, text.as_bytes(), self.line);
        }
        self.label(spelling)
    }

    /// The cell for a label that is known not to mean "missing".
    pub fn label(&mut self, label: &str) -> f64 {
        self.tally.word(label)
    }
}

/// The lines of a text, whatever ends them, each without its padding and with its number from 1.
pub(super) fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    (1..).zip(lines.map(str::trim))
}
