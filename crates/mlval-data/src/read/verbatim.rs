use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::delimited::Records;
use super::text::Bytes;
use super::{Source, cannot_open};
use crate::{CsvFile, ReadOptions, Result, Table};

/// A table together with its text, so that its rows can be copied with `007` still `007`.
///
/// ```
/// use mlval_data::{CsvFile, Verbatim};
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("out.csv");
/// let input = Verbatim::from_reader("id;dose\n007;1,50\n".as_bytes(), &Default::default())?;
/// input.copy_to(CsvFile::new(&path, ["-"])?, &["fold"], |_row| Some(vec!["1".into()]))?;
/// assert_eq!(std::fs::read_to_string(path).unwrap(), "id;dose;fold\n007;1,50;1\n");
/// # Ok::<(), mlval_data::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Verbatim {
    table: Table,
    name: String,
    /// The delimited text. Other formats keep their spellings in the table.
    bytes: Option<Vec<u8>>,
    options: ReadOptions,
}

impl Verbatim {
    /// Reads a file as [`Table::read`] does.
    pub fn read(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self> {
        let name = path.as_ref().display().to_string();
        let mut file = File::open(path).map_err(|error| cannot_open(&name, &error))?;
        Self::parse(name, &mut file, options)
    }

    /// Reads from standard input, memory or any other reader.
    pub fn from_reader(mut reader: impl Read + Send, options: &ReadOptions) -> Result<Self> {
        Self::parse("input".to_owned(), &mut reader, options)
    }

    fn parse(name: String, reader: &mut Bytes<'_>, options: &ReadOptions) -> Result<Self> {
        let (table, bytes) = Source::open(&name, reader, options)?.read(options, true)?;
        Ok(Self {
            table,
            name,
            bytes,
            options: options.clone(),
        })
    }

    pub(crate) fn of(table: Table, name: String, bytes: Vec<u8>) -> Self {
        Self {
            table,
            name,
            bytes: Some(bytes),
            options: ReadOptions::default(),
        }
    }

    /// The parsed table.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// Writes the header and the rows, with their own separator and further columns named `names`.
    ///
    /// `more` gives the further cells for a row of the table, or `None` to leave it out. A file
    /// without a header gets the table's names.
    pub fn copy_to(
        &self,
        file: CsvFile,
        names: &[&str],
        mut more: impl FnMut(usize) -> Option<Vec<String>>,
    ) -> Result<()> {
        let Some(mut reader) = self.bytes.as_deref() else {
            return self.copy_cells(&file, names, more);
        };
        let records = Records::new(&self.name, &mut reader, &self.options)?;
        let (width, mut row) = (self.table.columns().len(), 0);
        file.separator(records.separator).write(|rows| {
            let own = self
                .table
                .columns()
                .map(|column| match self.options.lacks_header() {
                    true => column.name(),
                    false => &records.names[column.index()],
                });
            rows.row(own.chain(names.iter().copied()))?;
            records.for_each(|cells| {
                row += 1;
                // A row of totals follows the table's last.
                let Some(more) = (row <= self.table.rows()).then(|| more(row - 1)).flatten() else {
                    return Ok(());
                };
                let own = cells.iter().take(width).map(AsRef::as_ref);
                rows.row(own.chain(more.iter().map(String::as_str)))
            })
        })
    }

    fn copy_cells(
        &self,
        file: &CsvFile,
        names: &[&str],
        mut more: impl FnMut(usize) -> Option<Vec<String>>,
    ) -> Result<()> {
        let columns = self.table.columns();
        let mut cells: Vec<_> = columns
            .clone()
            .map(|column| (column, column.cells()))
            .collect();
        file.write(|rows| {
            rows.row(
                columns
                    .map(|column| column.name())
                    .chain(names.iter().copied()),
            )?;
            for row in 0..self.table.rows() {
                let mut own: Vec<_> = (cells.iter_mut())
                    .map(|(column, cells)| {
                        cells
                            .next()
                            .and_then(|cell| column.text(cell))
                            .unwrap_or_default()
                    })
                    .collect();
                if let Some(more) = more(row) {
                    own.extend(more.into_iter().map(Into::into));
                    rows.row(own)?;
                }
            }
            Ok(())
        })
    }
}
