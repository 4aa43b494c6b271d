//! The one way that a CSV file is written.

use std::fs::File;
use std::path::Path;

use super::OutputFile;
use crate::Result;
use crate::table::cell::parse_number;

/// What makes a spreadsheet run a cell, with the full-width forms that some take too.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// A CSV file that is written whole or not at all, and never over an input.
///
/// Make it before any long work, so that a bad path is refused at once. Text that a spreadsheet
/// would run as a formula goes in single quotes, which [`Table`](crate::Table) takes off again.
///
/// ```
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("out.csv");
/// let file = mlval_data::CsvFile::new(&path, ["patients.csv"])?;
/// file.write(|rows| rows.row(["=1+1", "-2"]))?;
/// assert_eq!(std::fs::read_to_string(path).unwrap(), "'=1+1',-2\n");
/// # Ok::<(), mlval_data::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct CsvFile {
    file: OutputFile,
    separator: u8,
}

/// Takes the rows of a [`CsvFile`], the header first. All must be equally long.
pub struct CsvRows<'a> {
    file: &'a OutputFile,
    writer: csv::Writer<&'a File>,
}

impl CsvFile {
    /// Checks that `path` can be written and is none of the `inputs`, under any name or link.
    /// The input `-` is standard input.
    pub fn new(
        path: impl AsRef<Path>,
        inputs: impl IntoIterator<Item: AsRef<Path>>,
    ) -> Result<Self> {
        Ok(Self {
            file: OutputFile::new(path, inputs)?,
            separator: b',',
        })
    }

    /// The path as it was given.
    pub fn name(&self) -> &str {
        self.file.name()
    }

    /// Separates the cells with this byte, and not with a comma.
    #[must_use]
    pub fn separator(self, separator: u8) -> Self {
        Self { separator, ..self }
    }

    /// Writes the rows that `fill` gives. After any error, the path is as it was before.
    pub fn write(&self, fill: impl FnOnce(&mut CsvRows<'_>) -> Result<()>) -> Result<()> {
        self.file.write_with(|draft| {
            let mut builder = csv::WriterBuilder::new();
            let writer = builder.delimiter(self.separator).from_writer(draft);
            let mut rows = CsvRows {
                file: &self.file,
                writer,
            };
            fill(&mut rows)?;
            (rows.writer.flush()).map_err(|error| self.file.error(error.kind()))
        })
    }
}

impl CsvRows<'_> {
    /// Writes one row.
    pub fn row(&mut self, cells: impl IntoIterator<Item: AsRef<str>>) -> Result<()> {
        let write = |cell: &str, writer: &mut csv::Writer<_>| match is_formula(cell) {
            true => writer.write_field(format!("'{cell}'")),
            false => writer.write_field(cell),
        };
        (cells.into_iter())
            .try_for_each(|cell| write(cell.as_ref(), &mut self.writer))
            .and_then(|()| self.writer.write_record(None::<&[u8]>))
            .map_err(|error| self.file.error(error))
    }
}

fn is_formula(cell: &str) -> bool {
    let text = cell.trim();
    text.starts_with(FORMULA_STARTS) && !parse_number(text).is_some_and(f64::is_finite)
}
