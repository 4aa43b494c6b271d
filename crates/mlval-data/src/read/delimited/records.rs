//! The rows of delimited text as they are spelled, for copying.

use std::borrow::Cow;

use super::chunks::Chunks;
use super::cursor::{Cursor, SPACES};
use crate::labels::bare;
use crate::read::text::Bytes;
use crate::{ReadOptions, Result};

pub(in crate::read) struct Records<'a> {
    file: &'a str,
    chunks: Chunks<'a>,
    own_separator: u8,
    /// For a copy. Runs of spaces cannot show an empty cell, so they become commas.
    pub separator: u8,
    pub names: Vec<String>,
}

impl<'a> Records<'a> {
    pub fn new(file: &'a str, reader: &'a mut Bytes<'a>, options: &ReadOptions) -> Result<Self> {
        let (layout, chunks) = super::open(file, reader, options)?;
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
        for chunk in self.chunks.pieces(self.own_separator) {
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
        Ok(())
    }
}
