//! A file in memory, and the ways to read one of its columns.

mod amount;
mod block;
pub(crate) mod cell;
mod column;
mod date;
mod header;
mod implied;
mod labels;
mod notation;
mod numbers;
mod room;
mod times;

pub(crate) use block::{Block, Tally};
pub use column::TableColumn;
pub(crate) use date::parse_time;
pub(crate) use header::Header;
use notation::Notation;
pub(crate) use room::{MOST_COLUMNS, check_size};

use crate::names::listed;
use crate::{DateOrder, Error, Result};

/// A file as named columns, before any of them is given a role.
///
/// A column is typed when it is asked for, so a flaw in an unused one is no error.
///
/// ```
/// use mlval_data::Table;
/// let text = "truth;score\nill;0,9\nwell;0,2\n";
/// let table = Table::from_reader(text.as_bytes(), &Default::default())?;
/// assert_eq!(table.column("last")?.numbers()?, [0.9, 0.2]);
/// assert_eq!(table.column("truth")?.labels().levels(), ["ill", "well"]);
/// # Ok::<(), mlval_data::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Table {
    file: String,
    header: Header,
    body: Block,
    notes: Vec<String>,
    notations: Vec<Notation>,
    pub(crate) date_order: Option<DateOrder>,
    /// What an embedded set or a LIBSVM file predicts.
    pub(crate) usual_target: Option<&'static str>,
    /// The column of the weights that the file gives its rows.
    pub(crate) usual_weight: Option<&'static str>,
    /// The value throughout a column that the format leaves unwritten, by the column's name.
    pub(crate) implied: fn(&str) -> Option<f64>,
}

impl Table {
    pub(crate) fn new(file: &str, mut header: Header, mut body: Block) -> Self {
        // Separators at the ends of the lines must not change which column is `last`.
        let is_real = |index: &usize| {
            !header.headings[*index].written.is_empty() || !body.tallies[*index].is_empty()
        };
        let width = (0..body.width()).rfind(is_real).map_or(1, |last| last + 1);
        header.headings.truncate(width);
        let (notations, formatted) = notation::settle(&mut body);
        let mut table = Self {
            file: file.to_owned(),
            notes: header.renamings().collect(),
            notations,
            date_order: None,
            usual_target: None,
            usual_weight: None,
            implied: |_| None,
            header,
            body,
        };
        table.note_formats(&formatted);
        table
    }

    fn note_formats(&mut self, formatted: &[usize]) {
        let columns = formatted.iter().map(|&index| self.column_at(index));
        let numeric = columns.filter(|column| column.is_numeric() == Ok(true));
        let names = listed(numeric.map(TableColumn::name));
        if !names.is_empty() {
            self.note(format!(
                "read {names} as numbers, without thousands separators or currency signs, and with percentages as fractions"
            ));
        }
    }

    /// The number of rows, without the header and empty rows.
    pub fn rows(&self) -> usize {
        self.body.lines.len()
    }

    /// The line of the file, from 1, on which each row starts.
    pub fn lines(&self) -> &[usize] {
        &self.body.lines
    }

    /// The columns, in the file's order.
    pub fn columns(&self) -> impl ExactSizeIterator<Item = TableColumn<'_>> + Clone {
        (0..self.header.headings.len()).map(|index| self.column_at(index))
    }

    /// The column with a name, a 1-based number, or `last`. An unknown name gets a suggestion.
    pub fn column(&self, column: &str) -> Result<TableColumn<'_>> {
        self.header.find(column).map(|index| self.column_at(index))
    }

    /// The column of row weights, where the file itself declares one, as ARFF can.
    pub fn declared_weights(&self) -> Option<TableColumn<'_>> {
        self.column(self.usual_weight?).ok()
    }

    /// What was decided while reading that the user should hear of.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    pub(crate) fn note(&mut self, note: String) {
        self.notes.push(note);
    }

    pub(crate) fn column_at(&self, index: usize) -> TableColumn<'_> {
        TableColumn { table: self, index }
    }

    pub(crate) fn error(&self, line: Option<usize>, problem: impl Into<String>) -> Error {
        Error::file(&self.file, line, problem)
    }

    pub(crate) fn keep_rows(&mut self, rows: &[usize]) {
        self.body.keep_rows(rows);
    }

    /// Drops the rows with no value in the column that `flag` named, and gives the others' indices.
    #[doc(hidden)]
    pub fn keep_rows_with(&mut self, column: usize, flag: &str) -> Result<Vec<usize>> {
        let column = self.column_at(column);
        let rows = column.present_rows();
        if rows.is_empty() {
            let name = crate::names::quoted(column.name());
            return Err(self.error(
                None,
                format!("column {name} has no values; give another {flag}"),
            ));
        }
        self.keep_rows(&rows);
        Ok(rows)
    }

    pub(crate) fn overwrite(&mut self, column: usize, values: impl IntoIterator<Item = f64>) {
        let width = self.body.width();
        for (cell, value) in self
            .body
            .cells
            .iter_mut()
            .skip(column)
            .step_by(width)
            .zip(values)
        {
            *cell = value;
        }
    }

    /// The given distinct columns, none of which still holds a word, as a matrix.
    pub(crate) fn into_matrix(self, columns: &[usize]) -> ndarray::Array2<f64> {
        let shape = (self.rows(), columns.len());
        ndarray::Array2::from_shape_vec(shape, self.body.into_columns(columns))
            .expect("each row has a cell for each column")
    }
}
