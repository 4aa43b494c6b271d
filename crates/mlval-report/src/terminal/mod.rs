//! Results as text.

pub(crate) mod audit;
mod chance;
mod listing;
pub(crate) mod numbers;
mod overview;
mod recipe;
mod screen;
mod split;
pub(crate) mod table;
mod tune;
mod validate;
pub(crate) mod views;

use std::fmt;

pub(crate) use screen::Screen;

/// A result that can be written as text. Nothing outside this crate can name it.
pub trait Text {
    fn write(&self, f: &mut Screen<'_>) -> fmt::Result;
}

/// Spells out control characters, so that text from a file cannot steer the terminal.
///
/// ```
/// assert_eq!(mlval_report::plain_text("a\u{1b}[2Jb"), "a\\u{1b}[2Jb");
/// ```
pub fn plain_text(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for character in text.chars() {
        match steers(character) {
            true => plain.extend(character.escape_default()),
            false => plain.push(character),
        }
    }
    plain
}

/// Whether a terminal obeys the character: a control, or one that reorders the text after it.
pub(crate) fn steers(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Joins names as a sentence would: `a, b and c`.
fn list(names: &[impl AsRef<str>]) -> String {
    let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
    match names.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}
