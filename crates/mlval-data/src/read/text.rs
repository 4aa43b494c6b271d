//! Bytes to text. chardetng judges the encoding, and encoding_rs decodes.

use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8, WINDOWS_1252};

use crate::{Error, ReadOptions};

/// Readers are sent between the threads that parse.
pub(crate) type Bytes<'a> = dyn Read + Send + 'a;

/// chardetng is made for prose: shown more of a table, it takes a column of `£` for Japanese.
const JUDGED_BYTES: usize = 32;

pub(super) struct Text<'a> {
    reader: &'a mut Bytes<'a>,
    /// `None` while all is ASCII, which says nothing about the encoding.
    decoder: Option<Decoder>,
    bytes: Vec<u8>,
    pub is_exhausted: bool,
    pub note: Option<String>,
}

pub(super) enum Unreadable {
    /// The fault is at the end of the text that was decoded.
    Here(String),
    Throughout(String),
}

impl<'a> Text<'a> {
    pub fn new(reader: &'a mut Bytes<'a>, options: &ReadOptions) -> Result<Self, Error> {
        let named = |label: &String| {
            Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
                Error::invalid("encoding", format!(
                    "`{label}` is not an encoding; give a name such as utf-8, windows-1252 or shift_jis"
                ))
            })
        };
        let encoding = options.encoding.as_ref().map(named).transpose()?;
        Ok(Self {
            reader,
            decoder: encoding.map(Encoding::new_decoder),
            bytes: Vec::new(),
            is_exhausted: false,
            note: None,
        })
    }

    /// Appends what the next `wanted` bytes spell.
    pub fn append_to(&mut self, text: &mut String, wanted: usize) -> Result<(), Unreadable> {
        self.bytes.clear();
        (self.reader.take(wanted as u64).read_to_end(&mut self.bytes))
            .map_err(|error| Unreadable::Throughout(format!("cannot read it: {error}")))?;
        self.is_exhausted = self.bytes.len() < wanted;
        if self.decoder.is_none() && !self.bytes.is_ascii() {
            self.decoder = Some(self.judge()?.new_decoder());
        }
        let mut ascii = UTF_8.new_decoder();
        let decoder = self.decoder.as_mut().unwrap_or(&mut ascii);
        let room = decoder.max_utf8_buffer_length_without_replacement(self.bytes.len());
        text.reserve(room.unwrap_or(0));
        match decoder.decode_to_string_without_replacement(&self.bytes, text, self.is_exhausted) {
            (DecoderResult::InputEmpty, _) => Ok(()),
            _ => Err(Unreadable::Here(format!(
                "this is not {} text; name its encoding with --encoding, or save the file as UTF-8",
                decoder.encoding().name()
            ))),
        }
    }

    fn judge(&mut self) -> Result<&'static Encoding, Unreadable> {
        let judged = Encoding::ascii_valid_up_to(&self.bytes) + JUDGED_BYTES;
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&self.bytes[..judged.min(self.bytes.len())], false);
        let guess = detector.guess(Some(b"uk"), Utf8Detection::Allow);
        let encoding = Encoding::for_bom(&self.bytes).map_or(guess, |(marked, _)| marked);
        if encoding == WINDOWS_1252 {
            self.note = Some(
                "read the text as Windows-1252; if letters look wrong, name its encoding with --encoding".into(),
            );
        } else if encoding.output_encoding() != UTF_8 {
            // A guess at any other encoding is too often wrong about a table.
            return Err(Unreadable::Throughout(format!(
                "it is not UTF-8, and could be windows-1252 or {}; say which with --encoding",
                encoding.name()
            )));
        }
        Ok(encoding)
    }
}
