//! Results as text.

pub(crate) mod audit;
pub(crate) mod numbers;
mod overview;
mod recipe;
mod split;
pub(crate) mod table;
mod tune;
mod validate;
pub(crate) mod views;

use std::fmt;

/// Prose is wrapped to this many columns.
const WIDTH: usize = 92;

/// Spells out control characters, so that text from a file cannot steer the terminal.
///
/// ```
/// assert_eq!(mlval_report::plain_text("a\u{1b}[2Jb"), "a\\u{1b}[2Jb");
/// ```
pub fn plain_text(text: &str) -> String {
    let reorders = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut plain = String::with_capacity(text.len());
    for character in text.chars() {
        match character.is_control() || reorders(character) {
            true => plain.extend(character.escape_default()),
            false => plain.push(character),
        }
    }
    plain
}

/// Writes wrapped prose, with `lead` before the first line and as much space before the others.
fn paragraph(f: &mut fmt::Formatter<'_>, lead: &str, text: &str) -> fmt::Result {
    let indent = " ".repeat(lead.len());
    let options = textwrap::Options::new(WIDTH)
        .initial_indent(lead)
        .subsequent_indent(&indent)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    writeln!(f, "{}", textwrap::fill(&plain_text(text), options))
}

/// Joins names as a sentence would: `a, b and c`.
fn list(names: &[impl AsRef<str>]) -> String {
    let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
    match names.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}
