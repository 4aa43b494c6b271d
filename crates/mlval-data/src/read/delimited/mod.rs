//! Comma-, semicolon- and tab-separated text, read in one pass that never holds the whole text.

mod chunks;
mod cursor;
mod edges;
mod layout;
mod parse;
mod records;

use std::io::Read;

use rayon::prelude::*;

use crate::table::cell::Missing;
use crate::table::{Block, Header};
use crate::{Error, ReadOptions, Result, Table};
use chunks::Chunks;
use layout::{FEWEST_SAMPLE_ROWS, Layout};
use parse::Parser;
pub(super) use records::Records;

const CHUNKS_PER_THREAD: usize = 16;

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
    let plural = if cells == 1 { "" } else { "s" };
    Fault::new(
        line,
        format!("this row has {cells} cell{plural}, but the rows above have {width}; {remedy}"),
    )
}

/// The whole text, for the other text formats.
pub(super) fn decode(file: &str, reader: &mut dyn Read) -> Result<String> {
    let mut chunks = Chunks::new(reader);
    let text = chunks.head(usize::MAX).map(|(text, _)| text.to_owned());
    text.map_err(|fault| fault.in_file(file, 1))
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
    let body = read_body(file, chunks, &parser)?;
    let mut table = Table::new(file, header, body);

    let header_line = layout.header_line + 1;
    edges::check_header(&mut table, &layout.names, header_line, &parser.missing)?;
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
    edges::note_total(&mut table);
    Ok(table)
}

/// While the pool parses one batch, this thread stores the one before and reads the one after.
fn read_body(file: &str, mut chunks: Chunks<'_>, parser: &Parser<'_>) -> Result<Block> {
    let separator = parser.layout.separator;
    let mut body = Block::new(parser.is_verbatim.len());
    let mut line = parser.layout.start.1 + 1;
    let parse = |chunk: std::result::Result<String, Fault>| parser.parse(&chunk?);
    let mut store = |parsed: Vec<std::result::Result<(Block, usize), Fault>>| -> Result<()> {
        for block in parsed {
            let (block, lines) = block.map_err(|fault| fault.in_file(file, line))?;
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
            Ok(chunks.batch(CHUNKS_PER_THREAD * rayon::current_num_threads(), separator))
        })?;
    }
    store(parsed)?;
    Ok(body)
}
