//! The grammar of delimited text: where cells and rows end.
//!
//! A quote opens a cell only as its first character after any padding. General CSV parsers
//! allow no padding there and pass over an unclosed quote, so this one is our own.

use std::borrow::Cow;

use memchr::{memchr, memchr2_iter, memchr3, memrchr2};

use super::Fault;
use super::digits::decimals;

/// As a separator, any run of spaces and tabs between two cells.
pub(super) const SPACES: u8 = b' ';

/// A position in text that starts with a row.
#[derive(Clone)]
pub(super) struct Cursor<'a> {
    text: &'a str,
    separator: u8,
    pub position: usize,
    /// The line ends passed so far.
    pub line: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str, separator: u8) -> Self {
        Self {
            text,
            separator,
            position: 0,
            line: 0,
        }
    }

    pub fn is_done(&self) -> bool {
        self.position == self.text.len()
    }

    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.position..]
    }

    fn ends_cell(&self, byte: Option<&u8>) -> bool {
        byte.is_none_or(|&byte| is_boundary(byte, self.separator))
    }

    fn padding(&self) -> usize {
        self.rest()
            .iter()
            .take_while(|&&byte| is_padding(byte, self.separator))
            .count()
    }

    /// Takes plain decimals from this row for as long as they come, which is most of a large file.
    /// `marks` has the decimal mark of each column from here on, and 0 where none may be taken.
    #[inline]
    pub fn decimals(&mut self, marks: &[u8], values: &mut [f64]) -> usize {
        if marks.first().is_none_or(|&mark| mark == 0) {
            return 0;
        }
        let (taken, length) = decimals(self.rest(), self.separator, marks, values);
        self.position += length;
        taken
    }

    /// Takes a cell that is a number below `limit` in size, in one pass over its digits.
    #[inline]
    pub fn number(&mut self, limit: f64) -> Option<(f64, &'a [u8])> {
        let rest = self.rest();
        let (value, length) = fast_float2::parse_partial::<f64, _>(rest).ok()?;
        (value.abs() < limit && self.ends_cell(rest.get(length))).then(|| {
            self.position += length;
            (value, &rest[..length])
        })
    }

    pub fn is_at_quote(&self) -> bool {
        self.rest().get(self.padding()) == Some(&b'"')
    }

    /// Takes any cell, without its quotes.
    pub fn cell(&mut self) -> Result<Cow<'a, str>, Fault> {
        if self.is_at_quote() {
            return self.quoted(self.position + self.padding() + 1);
        }
        if self.separator == SPACES {
            self.position += self.padding();
        }
        let (start, rest) = (self.position, self.rest());
        let length = match self.separator {
            SPACES => rest.iter().position(|&byte| is_boundary(byte, SPACES)),
            separator => memchr3(separator, b'\n', b'\r', rest),
        };
        self.position += length.unwrap_or(rest.len());
        Ok(Cow::Borrowed(&self.text[start..self.position]))
    }

    fn quoted(&mut self, start: usize) -> Result<Cow<'a, str>, Fault> {
        const REMEDY: &str = "close it, and write a quote inside a quoted cell as \"\"";
        let Some(end) = closing_quote(self.text.as_bytes(), start) else {
            return Err(Fault::new(
                self.line,
                format!(
                    "a quote opens here and is never closed; if the file is not cut off, {REMEDY}"
                ),
            ));
        };
        self.position = end + 1;
        if self.separator != SPACES {
            self.position += self.padding();
        }
        if !self.ends_cell(self.rest().first()) {
            let problem =
                format!("a quote opens here and is not closed at the end of its cell; {REMEDY}");
            return Err(Fault::new(self.line, problem));
        }
        let inside = &self.text[start..end];
        if memchr3(b'"', b'\n', b'\r', inside.as_bytes()).is_none() {
            return Ok(Cow::Borrowed(inside));
        }
        self.line += line_ends(inside);
        Ok(Cow::Owned(
            inside
                .replace("\"\"", "\"")
                .replace("\r\n", "\n")
                .replace('\r', "\n"),
        ))
    }

    /// Passes what follows a cell, and tells whether the row goes on.
    #[inline]
    pub fn advance(&mut self) -> bool {
        if self.separator == SPACES {
            self.position += self.padding();
            if !self.ends_cell(self.rest().first()) {
                return true;
            }
        }
        let Some(&byte) = self.rest().first() else {
            return false;
        };
        if byte == self.separator {
            self.position += 1;
            return true;
        }
        self.position = after_line_end(self.text.as_bytes(), self.position);
        self.line += 1;
        false
    }
}

/// The length of the whole rows at the start of `text`, which may be cut off anywhere.
pub(super) fn whole_rows(text: &str, separator: u8) -> usize {
    let bytes = text.as_bytes();
    // A CR at the very end may be half of a CRLF.
    let bytes = bytes.strip_suffix(b"\r").unwrap_or(bytes);
    let (mut start, mut length) = (0, 0);
    loop {
        let quote = memchr(b'"', &bytes[start..]).map(|offset| start + offset);
        if let Some(offset) = memrchr2(b'\n', b'\r', &bytes[start..quote.unwrap_or(bytes.len())]) {
            length = start + offset + 1;
        }
        let Some(quote) = quote else { return length };
        start = quote + 1;
        let before = bytes[..quote]
            .iter()
            .rfind(|&&byte| separator == SPACES || !is_padding(byte, separator));
        if before.is_none_or(|&byte| is_boundary(byte, separator)) {
            let Some(end) = closing_quote(bytes, start) else {
                return length;
            };
            start = end + 1;
        }
    }
}

pub(super) fn line_ends(text: &str) -> usize {
    let bytes = text.as_bytes();
    memchr2_iter(b'\n', b'\r', bytes)
        .filter(|&at| after_line_end(bytes, at) == at + 1)
        .count()
}

fn after_line_end(bytes: &[u8], at: usize) -> usize {
    at + 1 + usize::from(bytes[at..].starts_with(b"\r\n"))
}

#[inline]
fn is_boundary(byte: u8, separator: u8) -> bool {
    byte == separator || byte == b'\n' || byte == b'\r' || (byte == b'\t' && separator == SPACES)
}

fn is_padding(byte: u8, separator: u8) -> bool {
    byte == b' ' || (byte == b'\t' && separator != b'\t')
}

fn closing_quote(bytes: &[u8], mut start: usize) -> Option<usize> {
    loop {
        let quote = start + memchr(b'"', &bytes[start..])?;
        if bytes.get(quote + 1) != Some(&b'"') {
            return Some(quote);
        }
        start = quote + 2;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_cut_anywhere_is_cut_back_to_the_last_whole_row() {
        let rows = [
            "a, \"b\nc\" ,5\" nail\r\n",
            "\"\"\"\n\",\"\",\"x,\"\"\"\r",
            "1,2,3\n",
            "\"\r\n\",,\n",
        ];
        let text = rows.concat();
        let mut cursor = Cursor::new(&text, b',');
        let mut ends = vec![0];
        for row in rows {
            while cursor.cell().is_ok() && cursor.advance() {}
            ends.push(ends[ends.len() - 1] + row.len());
            assert_eq!(ends.last(), Some(&cursor.position));
        }
        for cut in 0..=text.len() {
            let certain = cut - usize::from(text[..cut].ends_with('\r'));
            let expected = ends.iter().rfind(|&&end| end <= certain);
            assert_eq!(
                Some(&whole_rows(&text[..cut], b',')),
                expected,
                "cut at {cut}"
            );
        }
    }
}
