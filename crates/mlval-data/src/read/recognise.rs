//! Which format a file is in: by its first bytes where they leave no doubt, else by its extension.

use std::path::Path;

use memchr::memmem;

use super::{Format, arff, libsvm};

pub(super) const HEAD_BYTES: usize = 1 << 16;

const UNPACK: &str = "unpack it, or compress it with gzip";
const EXPORT: &str = "save the table as CSV or Parquet";
const RESAVE: &str = "save it as xlsx without a password, or as CSV";

/// Where a signature stands, the signature, what it means and what to do.
const UNSUPPORTED: [(usize, &[u8], &str, &str); 11] = [
    (
        0,
        b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
        "an xls or encrypted workbook",
        RESAVE,
    ),
    (
        30,
        b"mimetypeapplication/vnd.oasis",
        "an OpenDocument file",
        RESAVE,
    ),
    (4, b"1AY&SY", "compressed with bzip2", UNPACK),
    (0, b"\xfd7zXZ\0", "compressed with xz", UNPACK),
    (0, b"\x28\xb5\x2f\xfd", "compressed with zstd", UNPACK),
    (0, b"\x1f\x8b", "compressed with gzip twice", "unpack it"),
    (257, b"ustar\0", "a tar archive", "unpack it"),
    (0, b"ARROW1\0", "an Arrow or Feather file", EXPORT),
    (0, b"\x93NUMPY", "a NumPy array", EXPORT),
    (0, b"\x89HDF", "an HDF5 file", EXPORT),
    (0, b"SQLite format 3\0", "an SQLite database", EXPORT),
];
/// Members that a workbook has and a plain archive has not.
const WORKBOOK_PARTS: [&[u8]; 3] = [b"[Content_Types].xml", b"xl/work", b"docProps/"];

/// The format, or why the file cannot be read.
pub(super) fn recognise(name: &str, head: &[u8]) -> Result<Format, String> {
    let unsupported = |what, remedy| Err(format!("it is {what}, which is not supported; {remedy}"));
    let stands_at = |at: usize, signature| {
        head.get(at..)
            .is_some_and(|rest| rest.starts_with(signature))
    };
    if let Some((.., what, remedy)) = UNSUPPORTED.iter().find(|kind| stands_at(kind.0, kind.1)) {
        return unsupported(*what, *remedy);
    }
    let name = name.to_ascii_lowercase();
    let extension = Path::new(name.trim_end_matches(".gz")).extension();
    let extension = extension.and_then(|text| text.to_str()).unwrap_or_default();
    match head {
        // A header of text may start with `PAR1` too.
        [b'P', b'A', b'R', b'1', next, ..]
            if next.is_ascii_control() && !next.is_ascii_whitespace() =>
        {
            return Ok(Format::Parquet);
        }
        [b'P', b'K', 3, 4, ..] if extension != "xlsx" => {
            return match WORKBOOK_PARTS
                .iter()
                .any(|part| memmem::find(head, part).is_some())
            {
                true => Ok(Format::Xlsx),
                false => unsupported("a zip archive", UNPACK),
            };
        }
        _ => {}
    }
    let (text, ..) = encoding_rs::UTF_8.decode(head);
    let text = match text.rsplit_once(char::is_whitespace) {
        Some((whole_words, _)) if head.len() == HEAD_BYTES => whole_words,
        _ => &text,
    };
    let start: String = text
        .chars()
        .filter(|c| !c.is_whitespace())
        .take(16)
        .collect();
    let starts_with = |starts: &[&str]| starts.iter().any(|s| start.to_lowercase().starts_with(s));
    match extension {
        _ if arff::is_recognised(text) => Ok(Format::Arff),
        _ if libsvm::is_recognised(text) => Ok(Format::Libsvm),
        _ if starts_with(&["{\"", "[{", "[[", "[\""]) => unsupported("JSON", EXPORT),
        _ if starts_with(&["<?xml", "<!doctype", "<html"]) => unsupported("HTML or XML", EXPORT),
        "json" | "jsonl" | "ndjson" => unsupported("JSON", EXPORT),
        "arff" => Ok(Format::Arff),
        "libsvm" | "svm" | "svmlight" => Ok(Format::Libsvm),
        "parquet" | "pq" => Ok(Format::Parquet),
        "xlsx" | "xlsm" => Ok(Format::Xlsx),
        _ => Ok(Format::Csv),
    }
}
