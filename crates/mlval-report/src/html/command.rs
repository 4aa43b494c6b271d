use std::ffi::OsStr;

use crate::plain_text;

/// The words as a shell would need them.
pub fn quoted(words: &[impl AsRef<OsStr>]) -> String {
    let words: Vec<String> = words.iter().map(|word| quote(word.as_ref())).collect();
    words.join(" ")
}

/// A page cannot carry control characters or stray bytes, so a word with any is spelled `$'\x1b'`.
fn quote(word: &OsStr) -> String {
    let printable = word.to_str().filter(|&text| plain_text(text) == text);
    match printable.and_then(|text| shlex::try_quote(text).ok()) {
        Some(quoted) => quoted.into_owned(),
        None => format!("$'{}'", word.as_encoded_bytes().escape_ascii()),
    }
}
