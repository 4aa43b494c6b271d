//! Bytes in, pieces of text out that each hold whole rows, so that they parse independently.

use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8, WINDOWS_1252};
use memchr::memchr2_iter;

use super::Fault;
use super::cursor::{line_ends, whole_rows};

const CHUNK_BYTES: usize = 1 << 18;
pub(super) const MOST_ROW_BYTES: usize = 64 << 20;
/// The detector sees this much from the first byte outside ASCII. More would be slow, and it takes
/// a long column of `£` for Japanese.
const DETECTED_BYTES: usize = 128;

pub(super) struct Chunks<'a> {
    reader: &'a mut dyn Read,
    decoder: Decoder,
    /// All so far is ASCII, which says nothing about the encoding.
    is_ascii: bool,
    bytes: Vec<u8>,
    /// Decoded and not yet handed out.
    text: String,
    is_exhausted: bool,
    /// Whether the text so far stops short of a line end.
    pub is_mid_line: bool,
}

impl<'a> Chunks<'a> {
    pub fn new(reader: &'a mut dyn Read) -> Self {
        Self {
            reader,
            decoder: UTF_8.new_decoder(),
            is_ascii: true,
            bytes: Vec::new(),
            text: String::new(),
            is_exhausted: false,
            is_mid_line: false,
        }
    }

    pub fn encoding(&self) -> &'static Encoding {
        self.decoder.encoding()
    }

    /// The start of the text, with more than `lines` lines if it has them, and whether it goes on.
    pub fn head(&mut self, lines: usize) -> Result<(&str, bool), Fault> {
        let is_short = |text: &[u8]| {
            let ends = memchr2_iter(b'\n', b'\r', text);
            let mut filled = ends.filter(|&at| at > 0 && !b"\n\r".contains(&text[at - 1]));
            text.len() < MOST_ROW_BYTES && filled.nth(lines).is_none()
        };
        while !self.is_exhausted && is_short(self.text.as_bytes()) {
            self.decode_more()?;
        }
        Ok((&self.text, !self.is_exhausted))
    }

    pub fn into_text(mut self) -> Result<String, Fault> {
        while !self.is_exhausted {
            self.decode_more()?;
        }
        Ok(self.text)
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
            if self.text.len() > MOST_ROW_BYTES {
                (self.is_exhausted, self.text) = (true, String::new());
                return Err(Fault::endless_row(0));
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
        if self.is_ascii {
            let ascii = Encoding::ascii_valid_up_to(&self.bytes);
            self.is_ascii = ascii == self.bytes.len();
            if !self.is_ascii {
                self.decoder = decoder(&self.bytes[..self.bytes.len().min(ascii + DETECTED_BYTES)]);
            }
        }
        let mut bytes = &self.bytes[..];
        loop {
            self.text.reserve(bytes.len() + 16);
            let (result, read) = self.decoder.decode_to_string_without_replacement(
                bytes,
                &mut self.text,
                self.is_exhausted,
            );
            // A guess at any other encoding is too often wrong about a table of numbers.
            if ![UTF_8, WINDOWS_1252].contains(&self.encoding().output_encoding()) {
                let problem = format!(
                    "it is not UTF-8, and its encoding is uncertain (perhaps {}); save the file as CSV in UTF-8",
                    self.encoding().name()
                );
                return Err(Fault {
                    line: None,
                    ..self.stop(problem)
                });
            }
            match result {
                DecoderResult::InputEmpty => {
                    if let Some(last) = self.text.bytes().last() {
                        self.is_mid_line = last != b'\n' && last != b'\r';
                    }
                    return Ok(());
                }
                DecoderResult::OutputFull => bytes = &bytes[read..],
                DecoderResult::Malformed(..) => {
                    let encoding = self.decoder.encoding().name();
                    return Err(self.stop(format!(
                        "this is not {encoding} text, as the lines above are; save the file as CSV in UTF-8"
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

/// The decoder also follows a byte-order mark. The domain favours Windows-1252 over its lookalikes.
fn decoder(start: &[u8]) -> Decoder {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(start, false);
    (detector.guess(Some(b"uk"), Utf8Detection::Allow)).new_decoder()
}
