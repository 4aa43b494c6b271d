//! Files in, tables out. Each format has a module here, and `from_reader` picks among them.

mod delimited;
mod verbatim;

use std::fs::File;
use std::io::Read;
use std::path::Path;

pub use verbatim::Verbatim;

use crate::{Error, Result, Table};

/// What settles an ambiguous file. The default suits a file with a header.
///
/// ```
/// use mlval_data::{ReadOptions, Table};
/// let options = ReadOptions { no_header: true, na: vec!["-999".into()], ..Default::default() };
/// let table = Table::from_reader("1,-999\n2,7\n".as_bytes(), &options)?;
/// assert!(table.column("x2")?.numbers()?[0].is_nan());
/// # Ok::<(), mlval_data::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ReadOptions {
    /// The first row is data, and the columns are named `x1`, `x2` and so on.
    pub no_header: bool,
    /// Cells that mean "missing", beside the usual ones. Numbers match by value.
    pub na: Vec<String>,
    /// Columns that hold labels, whatever they look like. Their letter case is kept.
    pub categorical: Vec<String>,
}

impl Table {
    /// Reads a file of comma-, semicolon- or tab-separated text.
    ///
    /// ```no_run
    /// let table = mlval_data::Table::read("patients.csv", &Default::default())?;
    /// # Ok::<(), mlval_data::Error>(())
    /// ```
    pub fn read(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self> {
        let name = path.as_ref().display().to_string();
        let mut file = File::open(path).map_err(|error| cannot_open(&name, &error))?;
        Self::from_named_reader(&name, &mut file, options)
    }

    /// As [`read`](Self::read), from standard input, memory or any other reader.
    pub fn from_reader(mut reader: impl Read, options: &ReadOptions) -> Result<Self> {
        Self::from_named_reader("input", &mut reader, options)
    }

    pub(crate) fn from_named_reader(
        name: &str,
        reader: &mut dyn Read,
        options: &ReadOptions,
    ) -> Result<Self> {
        delimited::read(name, reader, options)
    }
}

fn cannot_open(name: &str, error: &std::io::Error) -> Error {
    let problem = format!("cannot open it: {error}; check the path");
    Error::file(name, None, problem)
}
