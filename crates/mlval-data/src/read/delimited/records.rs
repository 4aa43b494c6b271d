//! The rows of delimited text as they are spelled, for copying.

use std::borrow::Cow;
use std::io::Read;

use super::chunks::Chunks;
use super::cursor::{Cursor, SPACES};
use super::layout::Layout;
use super::sample::FEWEST_SAMPLE_ROWS;
use crate::Result;
use crate::labels::bare;

pub(in crate::read) struct Records<'a> {
    file: &'a str,
    chunks: Chunks<'a>,
    own_separator: u8,
    /// For a copy. Runs of spaces cannot show an empty cell, so they become commas.
    pub separator: u8,
    pub names: Vec<String>,
}

impl<'a> Records<'a> {
    pub fn new(file: &'a str, reader: &'a mut dyn Read, no_header: bool) -> Result<Self> {
        let mut chunks = Chunks::new(reader);
        let layout = chunks
            .head(FEWEST_SAMPLE_ROWS)
            .and_then(|(head, is_cut)| Layout::detect(head, is_cut, no_header))
            .map_err(|fault| fault.in_file(file, 1))?;
        chunks.skip(layout.start.0);
        Ok(Self {
            file,
            chunks,
            own_separator: layout.separator,
            separator: match layout.separator {
                SPACES => b',',
                other => other,
            },
            names: layout.names,
        })
    }

    /// Visits all rows but the empty ones.
    pub fn for_each(mut self, mut visit: impl FnMut(&[Cow<'_, str>]) -> Result<()>) -> Result<()> {
        let placed = |fault: super::Fault| fault.in_file(self.file, 1);
        loop {
            let batch = self.chunks.batch(1, self.own_separator);
            if batch.is_empty() {
                return Ok(());
            }
            for chunk in batch {
                let text = chunk.map_err(placed)?;
                let (mut cursor, mut cells) = (Cursor::new(&text, self.own_separator), Vec::new());
                while !cursor.is_done() {
                    cells.clear();
                    cells.push(cursor.cell().map_err(placed)?);
                    while cursor.advance() {
                        cells.push(cursor.cell().map_err(placed)?);
                    }
                    if cells.iter().any(|cell| !bare(cell).is_empty()) {
                        visit(&cells)?;
                    }
                }
            }
        }
    }
}
