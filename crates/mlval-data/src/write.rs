//! The one way that a CSV file is written.

use std::fmt::Display;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;

use crate::table::cell::parse_number;
use crate::{Error, Result};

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
    name: String,
    /// With links followed.
    path: PathBuf,
    separator: u8,
}

/// Takes the rows of a [`CsvFile`], the header first. All must be equally long.
pub struct CsvRows<'a> {
    file: &'a CsvFile,
    writer: csv::Writer<&'a File>,
}

impl CsvFile {
    /// Checks that `path` can be written and is none of the `inputs`, under any name or link.
    /// The input `-` is standard input.
    pub fn new(
        path: impl AsRef<Path>,
        inputs: impl IntoIterator<Item: AsRef<Path>>,
    ) -> Result<Self> {
        let path = path.as_ref();
        let file = Self {
            name: path.display().to_string(),
            path: fs::canonicalize(path).unwrap_or_else(|_| path.to_owned()),
            separator: b',',
        };
        let refuse = |problem: String| Err(Error::file(&file.name, None, problem));
        let is_folder = file.name.ends_with(std::path::is_separator) || path.file_name().is_none();
        if file.name == "-" || is_folder || (path.exists() && !path.is_file()) {
            return refuse("it is not a regular file; give the name of a file to write".into());
        }
        if let Ok(own) = Handle::from_path(path) {
            for input in inputs {
                let input = input.as_ref();
                let handle = match input.as_os_str() == "-" {
                    true => Handle::stdin().ok(),
                    // Opening a pipe could block, or take its data.
                    false => input
                        .is_file()
                        .then(|| Handle::from_path(input).ok())
                        .flatten(),
                };
                if handle.is_some_and(|input| input == own) {
                    let input = input.display();
                    return refuse(format!(
                        "it is the input {input}, which must not be overwritten; write to another file"
                    ));
                }
            }
        }
        file.draft().map_err(|error| file.error(error.kind()))?;
        Ok(file)
    }

    /// The path as it was given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Separates the cells with this byte, and not with a comma.
    #[must_use]
    pub fn separator(self, separator: u8) -> Self {
        Self { separator, ..self }
    }

    /// Writes the rows that `fill` gives. After any error, the path is as it was before.
    pub fn write(&self, fill: impl FnOnce(&mut CsvRows<'_>) -> Result<()>) -> Result<()> {
        let failed = |error: io::Error| self.error(error.kind());
        let draft = self.draft().map_err(failed)?;
        let mut builder = csv::WriterBuilder::new();
        let writer = builder
            .delimiter(self.separator)
            .from_writer(draft.as_file());
        let mut rows = CsvRows { file: self, writer };
        fill(&mut rows)?;
        rows.writer.flush().map_err(failed)?;
        drop(rows);
        draft.as_file().sync_all().map_err(failed)?;
        draft.persist(&self.path).map_err(|e| failed(e.error))?;
        Ok(())
    }

    /// A file beside the path, with the permissions of the one that it will replace.
    fn draft(&self) -> io::Result<NamedTempFile> {
        let folder = self.path.parent().unwrap_or(Path::new(""));
        let draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        if let Ok(earlier) = fs::metadata(&self.path) {
            draft.as_file().set_permissions(earlier.permissions())?;
        }
        Ok(draft)
    }

    fn error(&self, cause: impl Display) -> Error {
        let problem = format!(
            "cannot write it: {cause}; check that its folder exists, may be written to and has room"
        );
        Error::file(&self.name, None, problem)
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
