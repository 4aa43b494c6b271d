//! Files in, tables out. Each format has a module here, and `from_reader` picks among them.

mod delimited;
mod options;
mod verbatim;

use std::fs::File;
use std::io::Read;
use std::path::Path;

pub use options::{DateOrder, Format, ReadOptions};
pub use verbatim::Verbatim;

use crate::{Error, Result, Table};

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
        match options.format {
            None | Some(Format::Csv) => delimited::read(name, reader, options),
            Some(_) => Err(Error::file(
                name,
                None,
                "only delimited text can be read; save it as CSV",
            )),
        }
    }
}

fn cannot_open(name: &str, error: &std::io::Error) -> Error {
    let problem = format!("cannot open it: {error}; check the path");
    Error::file(name, None, problem)
}
