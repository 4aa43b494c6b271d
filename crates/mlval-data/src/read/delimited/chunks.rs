//! Text in pieces that each hold whole rows, so that they parse independently.

use memchr::memchr2_iter;

use super::Fault;
use super::cursor::{line_ends, whole_rows};
use crate::read::text::{Text, Unreadable};

/// A piece, its bytes and its cells fit the cache of one core together.
const CHUNK_BYTES: usize = 1 << 18;
pub(super) const MOST_ROW_BYTES: usize = 64 << 20;

pub(super) struct Chunks<'a> {
    pub source: Text<'a>,
    /// Decoded and not yet handed out.
    text: String,
    /// Whether the text so far stops short of a line end.
    pub is_mid_line: bool,
}

impl<'a> Chunks<'a> {
    pub fn new(source: Text<'a>) -> Self {
        Self {
            source,
            text: String::new(),
            is_mid_line: false,
        }
    }

    /// The start of the text, with more than `lines` lines if it has them, and whether it goes on.
    pub fn head(&mut self, lines: usize) -> Result<(&str, bool), Fault> {
        let is_short = |text: &[u8]| {
            let ends = memchr2_iter(b'\n', b'\r', text);
            let mut filled = ends.filter(|&at| at > 0 && !b"\n\r".contains(&text[at - 1]));
            text.len() < MOST_ROW_BYTES && filled.nth(lines).is_none()
        };
        while !self.source.is_exhausted && is_short(self.text.as_bytes()) {
            self.decode_more()?;
        }
        Ok((&self.text, !self.source.is_exhausted))
    }

    pub fn into_text(mut self) -> Result<String, Fault> {
        while !self.source.is_exhausted {
            self.decode_more()?;
        }
        Ok(self.text)
    }

    pub fn skip(&mut self, length: usize) {
        self.text.drain(..length);
    }

    /// Nothing follows a fault.
    pub fn pieces(&mut self, separator: u8) -> impl Iterator<Item = Result<String, Fault>> {
        std::iter::from_fn(move || self.next(separator).transpose())
    }

    fn next(&mut self, separator: u8) -> Result<Option<String>, Fault> {
        while !self.source.is_exhausted {
            self.decode_more()?;
            let length = whole_rows(&self.text, separator);
            if length > 0 {
                let rest = self.text.split_off(length);
                return Ok(Some(std::mem::replace(&mut self.text, rest)));
            }
            if self.text.len() > MOST_ROW_BYTES {
                return Err(self.stop(Fault::endless_row(0)));
            }
        }
        Ok(Some(std::mem::take(&mut self.text)).filter(|text| !text.is_empty()))
    }

    fn decode_more(&mut self) -> Result<(), Fault> {
        // Doubling keeps the search for the end of a very long row linear.
        let wanted = CHUNK_BYTES.max(self.text.len());
        if let Err(unreadable) = self.source.append_to(&mut self.text, wanted) {
            return Err(self.stop(match unreadable {
                Unreadable::Here(problem) => Fault::new(line_ends(&self.text), problem),
                Unreadable::Throughout(problem) => Fault::unplaced(&problem),
            }));
        }
        if let Some(last) = self.text.bytes().last() {
            self.is_mid_line = last != b'\n' && last != b'\r';
        }
        Ok(())
    }

    fn stop(&mut self, fault: Fault) -> Fault {
        (self.source.is_exhausted, self.text) = (true, String::new());
        fault
    }
}
