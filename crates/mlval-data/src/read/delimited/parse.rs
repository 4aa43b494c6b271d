//! One chunk of text into one block of cells.

use super::cursor::{Cursor, SPACES};
use super::layout::Layout;
use super::{Fault, ragged};
use crate::labels::bare;
use crate::table::cell::{EXACT_BELOW, Missing, parse_number};
use crate::table::{Block, Tally};

pub(super) struct Parser<'a> {
    pub layout: &'a Layout,
    pub missing: Missing,
    /// For each named column, whether even its numbers are kept as they are spelled.
    pub is_verbatim: Vec<bool>,
}

impl Parser<'_> {
    /// The block, whose lines count from the start of the chunk, and the chunk's line ends.
    pub fn parse(&self, text: &str) -> Result<(Block, usize), Fault> {
        let named = self.is_verbatim.len();
        let mut block = Block::new(named);
        block.cells.reserve(text.len() / 4);
        let mut cursor = Cursor::new(text, self.layout.separator);
        let mut marks = vec![0; named];
        while !cursor.is_done() {
            let (line, start) = (cursor.line, block.cells.len());
            block.cells.resize(start + named, f64::NAN);
            let row = &mut block.cells[start..];
            let (mut count, mut filled) = (0, 0);
            loop {
                let column = count.min(named);
                let taken = cursor.decimals(&marks[column..], &mut row[column..]);
                let is_filled = match block.tallies.get_mut(count) {
                    _ if taken > 0 => {
                        self.missing.blank_numbers(&mut row[count..][..taken]);
                        true
                    }
                    Some(tally) => {
                        let cell = self.cell(&mut cursor, tally, self.is_verbatim[count], line)?;
                        row[count] = cell.unwrap_or(f64::NAN);
                        marks[count] = self.settled_mark(tally);
                        cell.is_some()
                    }
                    None => !bare(&cursor.cell()?).is_empty(),
                };
                count += taken.max(1);
                if is_filled {
                    filled = count;
                }
                if !cursor.advance() {
                    break;
                }
            }
            if filled == 0 {
                block.cells.truncate(start);
            } else if filled > named {
                return Err(ragged(line, count, named));
            } else if count < self.layout.width && cursor.is_done() && !text.ends_with(['\n', '\r'])
            {
                return Err(Fault::cut_off(line, count, self.layout.width));
            } else if count != self.layout.width {
                return Err(ragged(line, count, self.layout.width));
            } else {
                block.lines.push(line);
            }
        }
        Ok((block, cursor.line))
    }

    /// The decimal mark of the numbers from which the tally has nothing more to learn: a digit if
    /// only whole numbers are such, and 0 if none are.
    fn settled_mark(&self, tally: &Tally) -> u8 {
        match (tally.point.decimal, tally.comma.decimal) {
            _ if !tally.has_numbers || self.layout.separator == SPACES => 0,
            (Some(_), _) => b'.',
            (_, Some(_)) => b',',
            _ => b'0',
        }
    }

    /// The next cell as the table stores it, or `None` if it is empty.
    #[inline]
    fn cell(
        &self,
        cursor: &mut Cursor<'_>,
        tally: &mut Tally,
        is_verbatim: bool,
        line: usize,
    ) -> Result<Option<f64>, Fault> {
        if tally.has_numbers
            && let Some((value, spelling)) = cursor.number(EXACT_BELOW)
        {
            let is_missing = self.missing.has_number(value);
            return Ok(Some(if is_missing {
                f64::NAN
            } else if tally.point.decimal.is_some() {
                value
            } else {
                tally.number(value, spelling, line)
            }));
        }
        let spelling = cursor.cell()?;
        if let Some(cell) = tally.known_word(&spelling) {
            return Ok(Some(cell));
        }
        let text = bare(&spelling);
        if text.is_empty() {
            return Ok(None);
        }
        Ok(Some(match parse_number(text) {
            _ if self.missing.has_word(text) => f64::NAN,
            Some(value) if self.missing.has_number(value) => f64::NAN,
            Some(value) if !is_verbatim && value.abs() < EXACT_BELOW => {
                tally.number(value, text.as_bytes(), line)
            }
            _ => tally.word(&spelling),
        }))
    }
}
