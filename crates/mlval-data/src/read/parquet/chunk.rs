//! One column of one row group, decoded a batch at a time.

use std::ops::Range;

use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::DataType;
use parquet::schema::types::ColumnDescPtr;

use super::damaged;
use super::meaning::{self, Meaning, Outcome, Value};
use crate::names::quoted;
use crate::read::grid::CellMaker;
use crate::{Error, Result};

pub(super) struct Chunk<'a> {
    file: &'a str,
    descriptor: ColumnDescPtr,
    values: ColumnReader,
    /// Those of the last batch.
    pub cells: Vec<f64>,
}

impl<'a> Chunk<'a> {
    pub fn new(file: &'a str, descriptor: ColumnDescPtr, values: ColumnReader) -> Self {
        Self {
            file,
            descriptor,
            values,
            cells: Vec::new(),
        }
    }

    /// Reads the next `rows` into `cells`.
    pub fn read(&mut self, rows: Range<usize>, maker: CellMaker<'_>) -> Result<()> {
        use ColumnReader::*;
        let meaning = Meaning::of(&self.descriptor);
        let batch = Batch {
            file: self.file,
            name: self.descriptor.name(),
            rows,
            maker,
            cells: &mut self.cells,
        };
        match &mut self.values {
            BoolColumnReader(values) => batch.fill(values, |&is_true| {
                Ok(Value::Text(if is_true { "true" } else { "false" }.into()))
            }),
            Int32ColumnReader(values) => batch.fill(values, |&value| {
                meaning.integer(value.into(), value.cast_unsigned().into())
            }),
            Int64ColumnReader(values) => batch.fill(values, |&value| {
                meaning.integer(value, value.cast_unsigned())
            }),
            Int96ColumnReader(values) => {
                batch.fill(values, |value| meaning::legacy_timestamp(value))
            }
            FloatColumnReader(values) => batch.fill(values, |&value| {
                Ok(Value::Narrow(value.into(), |wide| f64::from(wide as f32)))
            }),
            DoubleColumnReader(values) => batch.fill(values, |&value| Ok(Value::Number(value))),
            ByteArrayColumnReader(values) => {
                batch.fill(values, |value| meaning.bytes(value.data()))
            }
            FixedLenByteArrayColumnReader(values) => {
                batch.fill(values, |value| meaning.bytes(value.data()))
            }
        }
    }
}

struct Batch<'a> {
    file: &'a str,
    name: &'a str,
    rows: Range<usize>,
    maker: CellMaker<'a>,
    cells: &'a mut Vec<f64>,
}

impl Batch<'_> {
    fn fill<T: DataType>(
        mut self,
        reader: &mut ColumnReaderImpl<T>,
        value_of: impl Fn(&T::T) -> Outcome<'_>,
    ) -> Result<()> {
        let (wanted, mut levels, mut values) = (self.rows.len(), Vec::new(), Vec::new());
        let (count, ..) = (reader.read_records(wanted, Some(&mut levels), None, &mut values))
            .map_err(|error| damaged(self.file, error))?;
        if count != wanted {
            return Err(damaged(self.file, "a column that ends early"));
        }
        // A column that allows no nulls has no levels.
        levels.resize(count, 1);
        self.cells.clear();
        self.cells.resize(count, f64::NAN);
        let present = (0..count).filter(|&at| levels[at] > 0);
        for (at, value) in present.zip(&values) {
            self.maker.line = self.rows.start + at + 1;
            self.cells[at] = match value_of(value) {
                Ok(Value::Number(number)) => self.maker.number(number),
                Ok(Value::Narrow(number, round)) => self.maker.narrow_number(number, round),
                Ok(Value::Numeral(text)) => self.maker.numeral(&text).unwrap_or(f64::NAN),
                Ok(Value::Text(text)) => self.maker.text(&text),
                Err(what) => {
                    let name = quoted(self.name);
                    let problem = format!("column {name} has {what}; convert or remove the column");
                    return Err(Error::file(self.file, Some(self.maker.line), problem));
                }
            };
        }
        Ok(())
    }
}
