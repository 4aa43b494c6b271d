//! Text split by commas, semicolons, tabs or spaces, read in one pass that never holds the whole text.

mod body;
mod chunks;
mod cursor;
mod digits;
mod ending;
mod heading;
mod layout;
mod parse;
mod records;
mod sample;

use super::text::{Bytes, Text};

use crate::table::Header;
use crate::table::cell::Missing;
use crate::{Error, ReadOptions, Result, Table};
use chunks::{Chunks, MOST_ROW_BYTES};
use layout::Layout;
use parse::Parser;
pub(super) use records::Records;
use sample::FEWEST_SAMPLE_ROWS;

/// A problem whose line counts from 0 at the start of its chunk.
#[derive(Debug)]
struct Fault {
    line: Option<usize>,
    problem: String,
}

impl Fault {
    fn new(line: usize, problem: String) -> Self {
        Self {
            line: Some(line),
            problem,
        }
    }

    fn unplaced(problem: &str) -> Self {
        Self {
            line: None,
            problem: problem.to_owned(),
        }
    }

    fn empty() -> Self {
        Self::unplaced("it is empty; give a header and rows of data")
    }

    fn endless_row(line: usize) -> Self {
        let problem = format!(
            "this row runs on for over {} MiB, the most that one may take; check for an unclosed quote or missing line ends",
            MOST_ROW_BYTES >> 20
        );
        Self::new(line, problem)
    }

    fn cut_off(line: usize, cells: usize, width: usize) -> Self {
        let problem = format!(
            "the file looks cut off: it ends after {} of the row's {width}; get the whole file, or remove the row",
            count_of_cells(cells)
        );
        Self::new(line, problem)
    }

    fn in_file(self, file: &str, first_line: usize) -> Error {
        Error::file(file, self.line.map(|line| first_line + line), self.problem)
    }
}

fn ragged(line: usize, cells: usize, width: usize) -> Fault {
    let remedy = if cells < width {
        "complete or remove the row"
    } else {
        "put quotes around a cell that holds the separator, or name every column"
    };
    let cells = count_of_cells(cells);
    Fault::new(
        line,
        format!("this row has {cells}, but the rows above have {width}; {remedy}"),
    )
}

/// The whole text, for the other text formats.
pub(super) fn decode(file: &str, reader: &mut Bytes<'_>, options: &ReadOptions) -> Result<String> {
    let text = Chunks::new(Text::new(reader, options)?).into_text();
    text.map_err(|fault| fault.in_file(file, 1))
}

fn count_of_cells(cells: usize) -> String {
    format!("{cells} cell{}", if cells == 1 { "" } else { "s" })
}

/// The layout, and the text from the first row of data on.
fn open<'a>(
    file: &str,
    reader: &'a mut Bytes<'a>,
    options: &ReadOptions,
) -> Result<(Layout, Chunks<'a>)> {
    let mut chunks = Chunks::new(Text::new(reader, options)?);
    let layout = chunks
        .head(FEWEST_SAMPLE_ROWS)
        .and_then(|(head, is_cut)| Layout::detect(head, is_cut, options.lacks_header()))
        .map_err(|fault| fault.in_file(file, 1))?;
    chunks.skip(layout.start.0);
    Ok((layout, chunks))
}

pub(super) fn read(file: &str, reader: &mut Bytes<'_>, options: &ReadOptions) -> Result<Table> {
    let (layout, mut chunks) = open(file, reader, options)?;
    let header = Header::new(&layout.names, &options.categorical)?;
    let parser = Parser {
        layout: &layout,
        missing: Missing::new(&options.na),
        is_verbatim: header.declared_categorical(),
    };
    let body = body::read(file, &mut chunks, &parser)?;
    let mut table = Table::new(file, header, body);

    let header_line = layout.header_line + 1;
    if options.header.is_none() && !layout.has_quoted_names {
        heading::check_header(&mut table, &layout.names, header_line, &parser.missing)?;
    }
    if table.rows() == 0 {
        return Err(Error::file(
            file,
            None,
            "it has a header and no rows; add rows of data",
        ));
    }
    if layout.has_title {
        table.note(format!(
            "took the text above line {header_line} for a title"
        ));
    }
    if let Some(note) = chunks.source.note.take() {
        table.note(note);
    }
    if chunks.is_mid_line {
        ending::check_last_cell(&table)?;
    }
    ending::drop_total(&mut table)?;
    Ok(table)
}
