//! The rows below the header. Each thread reads a piece, parses it and stores it while it is still
//! in that core's cache.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::Fault;
use super::chunks::Chunks;
use super::parse::Parser;
use crate::Result;
use crate::table::{Block, check_size};

/// A piece's rows and its number of line ends.
type Parsed = std::result::Result<(Block, usize), Fault>;

/// Stores pieces in the file's order, so that the first fault in the file is the one reported.
struct Body<'a> {
    file: &'a str,
    rows: Block,
    line: usize,
    next: usize,
    waiting: BTreeMap<usize, Parsed>,
}

impl Body<'_> {
    fn add(&mut self, number: usize, parsed: Parsed) -> Result<()> {
        self.waiting.insert(number, parsed);
        while let Some(parsed) = self.waiting.remove(&self.next) {
            let (block, lines) = parsed.map_err(|fault| fault.in_file(self.file, self.line))?;
            let rows = self.rows.lines.len() + block.lines.len();
            check_size(self.file, rows, block.width())?;
            self.rows.append(block, self.line);
            self.line += lines;
            self.next += 1;
        }
        Ok(())
    }
}

pub(super) fn read(file: &str, chunks: &mut Chunks<'_>, parser: &Parser<'_>) -> Result<Block> {
    let body = Mutex::new(Body {
        file,
        rows: Block::new(parser.is_verbatim.len()),
        line: parser.layout.start.1 + 1,
        next: 0,
        waiting: BTreeMap::new(),
    });
    let take = |(number, piece): (usize, std::result::Result<String, Fault>)| {
        let parsed = piece.and_then(|text| parser.parse(&text));
        (body.lock().unwrap_or_else(PoisonError::into_inner)).add(number, parsed)
    };
    let mut pieces = chunks
        .pieces(parser.layout.separator)
        .enumerate()
        .peekable();
    // A small file is done before it would wake the pool.
    pieces.next().map_or(Ok(()), take)?;
    if pieces.peek().is_some() {
        pieces.par_bridge().try_for_each(take)?;
    }
    Ok((body.into_inner().unwrap_or_else(PoisonError::into_inner)).rows)
}
