//! Bytes in, pieces of text out that each hold whole rows, so that they parse independently.

use std::io::Read;

use encoding_rs::{Decoder, DecoderResult, UTF_8};

use super::Fault;
use super::cursor::{line_ends, whole_rows};

const CHUNK_BYTES: usize = 1 << 18;

pub(super) struct Chunks<'a> {
    reader: &'a mut dyn Read,
    decoder: Decoder,
    bytes: Vec<u8>,
    /// Decoded and not yet handed out.
    text: String,
    is_exhausted: bool,
}

impl<'a> Chunks<'a> {
    pub fn new(reader: &'a mut dyn Read) -> Self {
        // This decoder follows a byte-order mark to UTF-16.
        let decoder = UTF_8.new_decoder();
        Self {
            reader,
            decoder,
            bytes: Vec::new(),
            text: String::new(),
            is_exhausted: false,
        }
    }

    /// The start of the text, with more than `lines` lines if it has them, and whether it goes on.
    pub fn head(&mut self, lines: usize) -> Result<(&str, bool), Fault> {
        let is_short = |text: &str| {
            text.split(['\n', '\r'])
                .filter(|line| !line.is_empty())
                .nth(lines)
                .is_none()
        };
        while !self.is_exhausted && is_short(&self.text) {
            self.decode_more()?;
        }
        Ok((&self.text, !self.is_exhausted))
    }

    pub fn skip(&mut self, length: usize) {
        self.text.drain(..length);
    }

    /// Up to `count` chunks; none at the end. Nothing follows a fault.
    pub fn batch(&mut self, count: usize, separator: u8) -> Vec<Result<String, Fault>> {
        std::iter::from_fn(|| self.next(separator).transpose())
            .take(count)
            .collect()
    }

    fn next(&mut self, separator: u8) -> Result<Option<String>, Fault> {
        while !self.is_exhausted {
            self.decode_more()?;
            let length = whole_rows(&self.text, separator);
            if length > 0 {
                let rest = self.text.split_off(length);
                return Ok(Some(std::mem::replace(&mut self.text, rest)));
            }
        }
        Ok(Some(std::mem::take(&mut self.text)).filter(|text| !text.is_empty()))
    }

    fn decode_more(&mut self) -> Result<(), Fault> {
        // Doubling keeps the search for the end of a very long row linear.
        let wanted = CHUNK_BYTES.max(self.text.len());
        self.bytes.clear();
        if let Err(error) = self.reader.take(wanted as u64).read_to_end(&mut self.bytes) {
            return Err(Fault {
                line: None,
                ..self.stop(format!("cannot read it: {error}"))
            });
        }
        self.is_exhausted = self.bytes.len() < wanted;
        let mut bytes = &self.bytes[..];
        loop {
            self.text.reserve(bytes.len() + 16);
            let (result, read) = self.decoder.decode_to_string_without_replacement(
                bytes,
                &mut self.text,
                self.is_exhausted,
            );
            match result {
                DecoderResult::InputEmpty => return Ok(()),
                DecoderResult::OutputFull => bytes = &bytes[read..],
                DecoderResult::Malformed(..) => {
                    let encoding = self.decoder.encoding().name();
                    return Err(self.stop(format!(
                        "this is not {encoding} text; save the file as CSV in UTF-8"
                    )));
                }
            }
        }
    }

    fn stop(&mut self, problem: String) -> Fault {
        self.is_exhausted = true;
        Fault::new(line_ends(&std::mem::take(&mut self.text)), problem)
    }
}
