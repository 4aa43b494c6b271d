//! Text split by commas, semicolons, tabs or spaces, read in one pass that never holds the whole text.

mod chunks;
mod cursor;
mod digits;
mod ending;
mod heading;
mod layout;
mod parse;
mod records;
mod sample;

use std::io::Read;

use rayon::prelude::*;

use crate::table::cell::Missing;
use crate::table::{Block, Header, check_size};
use crate::{Error, ReadOptions, Result, Table};
use chunks::{Chunks, MOST_ROW_BYTES};
use layout::Layout;
use parse::Parser;
pub(super) use records::Records;
use sample::FEWEST_SAMPLE_ROWS;

const CHUNKS_PER_THREAD: usize = 16;
/// Each chunk has a tally for each column, so wide files get smaller batches.
const MOST_TALLIES: usize = 1 << 20;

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
pub(super) fn decode(file: &str, reader: &mut dyn Read) -> Result<String> {
    let text = Chunks::new(reader).into_text();
    text.map_err(|fault| fault.in_file(file, 1))
}

fn count_of_cells(cells: usize) -> String {
    format!("{cells} cell{}", if cells == 1 { "" } else { "s" })
}

pub(super) fn read(file: &str, reader: &mut dyn Read, options: &ReadOptions) -> Result<Table> {
    let mut chunks = Chunks::new(reader);
    let layout = chunks
        .head(FEWEST_SAMPLE_ROWS)
        .and_then(|(head, is_cut)| Layout::detect(head, is_cut, options.no_header))
        .map_err(|fault| fault.in_file(file, 1))?;
    chunks.skip(layout.start.0);

    let header = Header::new(&layout.names, &options.categorical)?;
    let parser = Parser {
        layout: &layout,
        missing: Missing::new(&options.na),
        is_verbatim: header.declared_categorical(),
    };
    let body = read_body(file, &mut chunks, &parser)?;
    let mut table = Table::new(file, header, body);
    table.date_order = options.date_order;

    let header_line = layout.header_line + 1;
    if !layout.has_quoted_names {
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
    if chunks.encoding() == encoding_rs::WINDOWS_1252 {
        table.note(
            "read the text as Windows-1252; if letters look wrong, save the file as UTF-8".into(),
        );
    }
    if chunks.is_mid_line {
        ending::check_last_cell(&table)?;
    }
    ending::drop_total(&mut table)?;
    Ok(table)
}

/// While the pool parses one batch, this thread stores the one before and reads the one after.
fn read_body(file: &str, chunks: &mut Chunks<'_>, parser: &Parser<'_>) -> Result<Block> {
    let separator = parser.layout.separator;
    let mut body = Block::new(parser.is_verbatim.len());
    let mut line = parser.layout.start.1 + 1;
    let per_batch = || {
        let threads = rayon::current_num_threads();
        (MOST_TALLIES / parser.is_verbatim.len()).clamp(1, CHUNKS_PER_THREAD * threads)
    };
    let parse = |chunk: std::result::Result<String, Fault>| parser.parse(&chunk?);
    let mut store = |parsed: Vec<std::result::Result<(Block, usize), Fault>>| -> Result<()> {
        for block in parsed {
            let (block, lines) = block.map_err(|fault| fault.in_file(file, line))?;
            check_size(file, body.lines.len() + block.lines.len(), body.width())?;
            body.append(block, line);
            line += lines;
        }
        Ok(())
    };

    // A small file is done before it would wake the pool.
    let mut parsed = chunks.batch(1, separator).into_iter().map(parse).collect();
    let mut batch = chunks.batch(2, separator);
    while !batch.is_empty() {
        let ready = std::mem::take(&mut parsed);
        batch = rayon::in_place_scope(|scope| -> Result<_> {
            scope.spawn(|_| parsed = batch.into_par_iter().with_max_len(1).map(parse).collect());
            store(ready)?;
            Ok(chunks.batch(per_batch(), separator))
        })?;
    }
    store(parsed)?;
    Ok(body)
}
