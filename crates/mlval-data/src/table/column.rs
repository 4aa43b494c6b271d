use std::borrow::Cow;
use std::fmt::{self, Display};

use super::cell::Cell;
use super::header::Heading;
use super::{Table, Tally};
use crate::labels::bare;
use crate::names::quoted;
use crate::{Error, Result};

/// One column of a [`Table`], to be read as numbers, labels or times.
///
/// ```
/// let text = "day,dose\n2024-01-31,2.5\n2024-02-01,NA\n";
/// let table = mlval_data::Table::from_reader(text.as_bytes(), &Default::default())?;
/// let days = table.column("day")?.times()?;
/// assert_eq!(days[1] - days[0], 86_400.0);
///
/// let dose = table.column("2")?;
/// assert_eq!((dose.name(), dose.is_numeric()?), ("dose", true));
/// assert!(dose.complete("dose").is_err());
/// # Ok::<(), mlval_data::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct TableColumn<'a> {
    pub(super) table: &'a Table,
    pub(super) index: usize,
}

impl<'a> TableColumn<'a> {
    /// The name, which is unique in its table.
    pub fn name(self) -> &'a str {
        &self.heading().name
    }

    /// The position in the file, from 0.
    pub fn index(self) -> usize {
        self.index
    }

    /// The column, if no cell is missing. The error says that each row needs a `role`.
    pub fn complete(self, role: &str) -> Result<Self> {
        match self.cells().position(|cell| matches!(cell, Cell::Missing)) {
            None => Ok(self),
            Some(row) => Err(self.error(
                row,
                format!("has no value, but each row needs a {role}; fill it in or remove the row"),
            )),
        }
    }

    /// An error about one row of this column, which names the file, the line and the column.
    pub fn error(self, row: usize, problem: impl Display) -> Error {
        self.error_on_line(self.table.lines().get(row).copied(), problem)
    }

    pub(super) fn error_on_line(self, line: Option<usize>, problem: impl Display) -> Error {
        self.table
            .error(line, format!("column {} {problem}", quoted(self.name())))
    }

    pub(crate) fn table(self) -> &'a Table {
        self.table
    }

    pub(super) fn heading(self) -> &'a Heading {
        &self.table.header.headings[self.index]
    }

    pub(super) fn tally(self) -> &'a Tally {
        &self.table.body.tallies[self.index]
    }

    pub(crate) fn is_unnamed(self) -> bool {
        self.heading().written.is_empty()
    }

    pub(crate) fn is_declared_categorical(self) -> bool {
        self.heading().is_categorical
    }

    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> {
        let body = &self.table.body;
        body.cells
            .iter()
            .skip(self.index)
            .step_by(body.width())
            .map(|&cell| Cell::unpack(cell))
    }

    pub(crate) fn cell(self, row: usize) -> Cell {
        let body = &self.table.body;
        Cell::unpack(body.cells[row * body.width() + self.index])
    }

    /// The distinct words without their padding, indexed as in [`Cell::Word`].
    pub(crate) fn words(self) -> impl DoubleEndedIterator<Item = &'a str> {
        self.tally().words.iter().map(|word| bare(word))
    }

    /// The cells that are not missing, as text.
    pub(crate) fn texts(self) -> impl Iterator<Item = Cow<'a, str>> {
        self.cells().filter_map(move |cell| self.text(cell))
    }

    pub(crate) fn text(self, cell: Cell) -> Option<Cow<'a, str>> {
        match cell {
            Cell::Number(number) => Some(number.to_string().into()),
            Cell::Word(word) => Some(bare(&self.tally().words[word]).into()),
            Cell::Missing => None,
        }
    }

    pub(crate) fn present_rows(self) -> Vec<usize> {
        let rows = self.cells().enumerate();
        rows.filter(|(_, cell)| !matches!(cell, Cell::Missing))
            .map(|(row, _)| row)
            .collect()
    }

    /// The number of distinct cells that are numbers, counted no further than `limit`.
    pub(crate) fn distinct_numbers(self, limit: usize) -> usize {
        if !self.tally().has_numbers {
            return 0;
        }
        let mut seen = foldhash::HashSet::default();
        for cell in self.cells() {
            if let Cell::Number(number) = cell
                && seen.insert((number + 0.0).to_bits())
                && seen.len() == limit
            {
                break;
            }
        }
        seen.len()
    }
}

impl fmt::Debug for TableColumn<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("TableColumn").field(&self.name()).finish()
    }
}
