//! Apache Parquet with a flat schema, read in batches of rows whose columns are decoded side by side.

mod chunk;
mod meaning;
mod pandas;

use std::fmt::Display;

use parquet::basic::{ConvertedType, Repetition};
use parquet::file::metadata::FileMetaData;
use parquet::file::reader::{FileReader, SerializedFileReader};
use rayon::prelude::*;

use super::grid::{Grid, Schema};
use super::without_panic;
use crate::names::{listed, quoted};
use crate::{Error, ReadOptions, Result, Table};
use chunk::Chunk;

/// A batch stays in the cache while its columns are turned into rows.
const BATCH_CELLS: usize = 1 << 17;
const FEWEST_BATCH_ROWS: usize = 128;
const MOST_BATCH_ROWS: usize = 8192;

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

    let batch_rows = (BATCH_CELLS / stored.len()).clamp(FEWEST_BATCH_ROWS, MOST_BATCH_ROWS);
    for group in 0..reader.num_row_groups() {
        let group = reader.get_row_group(group).map_err(failed)?;
        let (start, length) = (grid.rows(), count(group.metadata().num_rows())?);
        if length > rows - start {
            return Err(damaged(file, "more rows than it declares"));
        }
        let open = |&stored: &usize| {
            let values = group.get_column_reader(stored).map_err(failed)?;
            Ok(Chunk::new(
                file,
                metadata.schema_descr().column(stored),
                values,
            ))
        };
        let mut chunks: Vec<Chunk<'_>> = stored.iter().map(open).collect::<Result<_>>()?;
        // Rows are added as their values turn up, since a damaged file may declare any number.
        for first in (start..start + length).step_by(batch_rows) {
            let batch = first..(start + length).min(first + batch_rows);
            let outcomes: Vec<Result<()>> = (chunks.par_iter_mut().zip(grid.columns()))
                .map(|(chunk, maker)| chunk.read(batch.clone(), maker))
                .collect();
            outcomes.into_iter().collect::<Result<()>>()?;
            for row in batch {
                grid.push_row(row + 1, chunks.iter().map(|chunk| chunk.cells[row - first]));
            }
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
