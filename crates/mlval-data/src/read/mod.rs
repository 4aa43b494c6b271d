//! Files in, tables out. Each format has a module here, and [`Source`] picks among them.

mod arff;
mod delimited;
mod grid;
mod gzip;
mod libsvm;
mod options;
#[cfg(feature = "parquet")]
mod parquet;
mod recognise;
mod text;
mod verbatim;
#[cfg(feature = "xlsx")]
mod xlsx;

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;

pub use options::{DateOrder, Format, ReadOptions};
pub use verbatim::Verbatim;

use text::Bytes;

use crate::{Error, Result, Table};

impl Table {
    /// Reads a file in any [`Format`], which may be gzipped.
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
    ///
    /// ```
    /// let libsvm = "+1 1:0.5 3:2\n-1 2:4\n";
    /// let table = mlval_data::Table::from_reader(libsvm.as_bytes(), &Default::default())?;
    /// assert_eq!(table.column("x3")?.numbers()?, [2.0, 0.0]);
    /// # Ok::<(), mlval_data::Error>(())
    /// ```
    pub fn from_reader(mut reader: impl Read + Send, options: &ReadOptions) -> Result<Self> {
        Self::from_named_reader("input", &mut reader, options)
    }

    pub(crate) fn from_named_reader(
        name: &str,
        reader: &mut Bytes<'_>,
        options: &ReadOptions,
    ) -> Result<Self> {
        Ok(Source::open(name, reader, options)?.read(options, false)?.0)
    }
}

/// The bytes of a file without their compression, and their format.
struct Source<'a> {
    name: &'a str,
    format: Format,
    reader: Box<Bytes<'a>>,
}

impl<'a> Source<'a> {
    fn open(name: &'a str, reader: &'a mut Bytes<'a>, options: &ReadOptions) -> Result<Self> {
        let head_of = |reader: &mut Bytes<'_>| {
            let mut head = Vec::new();
            let result = reader
                .take(recognise::HEAD_BYTES as u64)
                .read_to_end(&mut head);
            result
                .map(|_| head)
                .map_err(|error| cannot_read(name, &error))
        };
        let mut reader: Box<Bytes<'a>> = Box::new(reader);
        let mut head = head_of(&mut reader)?;
        if head.starts_with(gzip::SIGNATURE) {
            reader = Box::new(gzip::Gunzip::new(Cursor::new(head).chain(reader)));
            head = head_of(&mut reader)?;
        }
        let format = (options.format)
            .map_or_else(|| recognise::recognise(name, &head), Ok)
            .map_err(|problem| Error::file(name, None, problem))?;
        let reader = Box::new(Cursor::new(head).chain(reader));
        Ok(Self {
            name,
            format,
            reader,
        })
    }

    /// The table, and the delimited text that spells its cells if there is any and it is kept.
    fn read(mut self, options: &ReadOptions, keeps_text: bool) -> Result<(Table, Option<Vec<u8>>)> {
        let name = self.name;
        let (mut table, text) = match self.format {
            Format::Csv if keeps_text => {
                let text = self.bytes()?;
                (delimited::read(name, &mut &text[..], options)?, Some(text))
            }
            Format::Csv => (delimited::read(name, &mut self.reader, options)?, None),
            Format::Arff => (arff::read(name, &self.text(options)?, options)?, None),
            Format::Libsvm => (libsvm::read(name, &self.text(options)?, options)?, None),
            #[cfg(feature = "parquet")]
            Format::Parquet => (parquet::read(name, self.bytes()?, options)?, None),
            #[cfg(not(feature = "parquet"))]
            Format::Parquet => return Err(lacks_feature(name, "parquet")),
            #[cfg(feature = "xlsx")]
            Format::Xlsx => {
                let (table, text) = xlsx::read(name, self.bytes()?, options)?;
                (table, Some(text))
            }
            #[cfg(not(feature = "xlsx"))]
            Format::Xlsx => return Err(lacks_feature(name, "xlsx")),
        };
        table.date_order = options.date_order;
        Ok((table, text))
    }

    fn text(mut self, options: &ReadOptions) -> Result<String> {
        delimited::decode(self.name, &mut self.reader, options)
    }

    fn bytes(mut self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        (self.reader.read_to_end(&mut bytes)).map_err(|error| cannot_read(self.name, &error))?;
        Ok(bytes)
    }
}

fn cannot_open(name: &str, error: &std::io::Error) -> Error {
    let problem = format!("cannot open it: {error}; check the path");
    Error::file(name, None, problem)
}

fn cannot_read(name: &str, error: &std::io::Error) -> Error {
    Error::file(name, None, format!("cannot read it: {error}"))
}

/// `None` if `read` panics, as the decoders of binary formats do on some damaged files.
#[cfg(any(feature = "parquet", feature = "xlsx"))]
fn without_panic<T>(read: impl FnOnce() -> T) -> Option<T> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(read)).ok()
}

#[cfg(not(all(feature = "parquet", feature = "xlsx")))]
fn lacks_feature(name: &str, feature: &str) -> Error {
    let problem = format!(
        "this build cannot read {feature} files; turn on the `{feature}` feature of mlval or mlval-data, or save the file as CSV"
    );
    Error::file(name, None, problem)
}
