//! Apache Parquet with a flat schema, read one column of one row group at a time.

mod meaning;
mod pandas;

use std::fmt::Display;

use parquet::basic::{ConvertedType, Repetition};
use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::DataType;
use parquet::file::metadata::FileMetaData;
use parquet::file::reader::{FileReader, SerializedFileReader};

use super::grid::{Grid, Schema};
use super::without_panic;
use crate::names::{listed, quoted};
use crate::{Error, ReadOptions, Result, Table};
use meaning::{Meaning, Outcome, Value};

const BATCH_ROWS: usize = 4096;

fn damaged(file: &str, cause: impl Display) -> Error {
    let cause = quoted(cause.to_string().trim_start_matches("Parquet error: "));
    let problem = format!(
        "cannot read it as Parquet ({cause}); if it is cut off or damaged, copy it again, \
         or else save it with snappy, gzip, zstd or lz4, or pass the right --format"
    );
    Error::file(file, None, problem)
}

pub(super) fn read(file: &str, bytes: Vec<u8>, options: &ReadOptions) -> Result<Table> {
    without_panic(|| read_table(file, bytes, options))
        .unwrap_or_else(|| Err(damaged(file, "its parts contradict each other")))
}

fn read_table(file: &str, bytes: Vec<u8>, options: &ReadOptions) -> Result<Table> {
    let failed = |error| damaged(file, error);
    let reader = SerializedFileReader::new(bytes::Bytes::from(bytes)).map_err(failed)?;
    let metadata = reader.metadata().file_metadata();
    check_flat(file, metadata)?;
    let (schema, stored) = schema(metadata);
    let index = schema.names[stored.len() - schema.aside..].to_vec();
    let count = |rows: i64| usize::try_from(rows).map_err(|_| damaged(file, "a row count below 0"));
    let rows = count(metadata.num_rows())?;
    let mut grid = Grid::new(file, schema, rows, options)?;

    let blank = vec![f64::NAN; stored.len()];
    for group in 0..reader.num_row_groups() {
        let group = reader.get_row_group(group).map_err(failed)?;
        let (start, length) = (grid.rows(), count(group.metadata().num_rows())?);
        if length > rows - start {
            return Err(damaged(file, "more rows than it declares"));
        }
        for (column, &stored) in stored.iter().enumerate() {
            let descriptor = metadata.schema_descr().column(stored);
            let chunk = Chunk {
                file,
                name: descriptor.name(),
                column,
                rows: start..start + length,
                grid: &mut grid,
                blank: &blank,
            };
            let values = group.get_column_reader(stored).map_err(failed)?;
            chunk.read(values, Meaning::of(&descriptor))?;
        }
    }
    if grid.rows() != rows {
        return Err(damaged(file, "fewer rows than it declares"));
    }
    let mut table = grid.finish();
    if !index.is_empty() {
        let names = listed(index.iter().map(String::as_str));
        table.note(format!(
            "the pandas index ({names}) is no feature; save it as a column if it should be one"
        ));
    }
    Ok(table)
}

fn check_flat(file: &str, metadata: &FileMetaData) -> Result<()> {
    let nested = metadata.schema().get_fields().iter().filter(|field| {
        let info = field.get_basic_info();
        field.is_group()
            || (info.has_repetition() && info.repetition() == Repetition::REPEATED)
            || info.converted_type() == ConvertedType::INTERVAL
    });
    let names = listed(nested.map(|field| field.name()));
    if names.is_empty() {
        return Ok(());
    }
    let problem = format!(
        "a column must hold one value in each row, but there are lists, maps or structs in {names}; \
         save the file with them flattened or removed"
    );
    Err(Error::file(file, None, problem))
}

/// The table's columns, with a pandas index last, and the place of each in the file.
fn schema(metadata: &FileMetaData) -> (Schema, Vec<usize>) {
    let frame = pandas::Frame::of(metadata);
    let columns = metadata.schema_descr().columns();
    let mut stored: Vec<usize> = (0..columns.len()).collect();
    stored.sort_by_key(|&at| frame.index.contains(columns[at].name()));
    let mut schema = Schema::default();
    for (column, name) in stored.iter().map(|&at| columns[at].name()).enumerate() {
        schema.names.push(name.trim().to_owned());
        schema
            .labelled
            .extend(frame.categorical.contains(name).then_some(column));
        schema.aside += usize::from(frame.index.contains(name));
    }
    (schema, stored)
}

/// One column of one row group.
struct Chunk<'a, 'file> {
    file: &'a str,
    name: &'a str,
    column: usize,
    rows: std::ops::Range<usize>,
    grid: &'a mut Grid<'file>,
    blank: &'a [f64],
}

impl Chunk<'_, '_> {
    fn read(self, values: ColumnReader, meaning: Meaning) -> Result<()> {
        use ColumnReader::*;
        match values {
            BoolColumnReader(values) => self.fill(values, |&is_true| {
                Ok(Value::Text(if is_true { "true" } else { "false" }.into()))
            }),
            Int32ColumnReader(values) => self.fill(values, |&value| {
                meaning.integer(value.into(), value.cast_unsigned().into())
            }),
            Int64ColumnReader(values) => self.fill(values, |&value| {
                meaning.integer(value, value.cast_unsigned())
            }),
            Int96ColumnReader(values) => {
                self.fill(values, |value| meaning::legacy_timestamp(value))
            }
            FloatColumnReader(values) => {
                self.fill(values, |&value| Ok(Value::Number(value.into())))
            }
            DoubleColumnReader(values) => self.fill(values, |&value| Ok(Value::Number(value))),
            ByteArrayColumnReader(values) => self.fill(values, |value| meaning.bytes(value.data())),
            FixedLenByteArrayColumnReader(values) => {
                self.fill(values, |value| meaning.bytes(value.data()))
            }
        }
    }

    fn fill<T: DataType>(
        mut self,
        mut reader: ColumnReaderImpl<T>,
        value_of: impl Fn(&T::T) -> Outcome<'_>,
    ) -> Result<()> {
        let (mut levels, mut values) = (Vec::new(), Vec::new());
        while !self.rows.is_empty() {
            levels.clear();
            values.clear();
            let wanted = self.rows.len().min(BATCH_ROWS);
            let (count, ..) = (reader.read_records(wanted, Some(&mut levels), None, &mut values))
                .map_err(|error| damaged(self.file, error))?;
            if count != wanted {
                return Err(damaged(self.file, "a column that ends early"));
            }
            // Rows are added as their values turn up, since a damaged file may declare any number.
            for row in self.grid.rows()..self.rows.start + count {
                self.grid.push_row(row + 1, self.blank);
            }
            // A column that allows no nulls has no levels.
            levels.resize(count, 1);
            let present = (self.rows.start..)
                .zip(&levels)
                .filter(|(_, level)| **level > 0);
            for ((row, _), value) in present.zip(&values) {
                self.store(row, value_of(value))?;
            }
            self.rows.start += count;
        }
        Ok(())
    }

    #[inline]
    fn store(&mut self, row: usize, value: Outcome<'_>) -> Result<()> {
        self.grid.line = row + 1;
        let cell = match value {
            Ok(Value::Number(number)) => self.grid.number(self.column, number),
            Ok(Value::Numeral(text)) => self.grid.numeral(self.column, &text).unwrap_or(f64::NAN),
            Ok(Value::Text(text)) => self.grid.text(self.column, &text),
            Err(what) => {
                let problem = format!(
                    "column {} has {what}; convert or remove the column",
                    quoted(self.name)
                );
                return Err(Error::file(self.file, Some(row + 1), problem));
            }
        };
        self.grid.set(row, self.column, cell);
        Ok(())
    }
}
