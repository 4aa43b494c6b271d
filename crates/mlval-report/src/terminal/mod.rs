//! Results as text.

pub(crate) mod audit;
mod chance;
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
    let wrapped = textwrap::fill(&glue_flags(&plain_text(text)), options);
    writeln!(f, "{}", wrapped.replace(GLUE, " "))
}

/// Stands for a space at which no line may end. Plain text never holds it.
const GLUE: char = '\0';

/// Keeps a flag and its value on one line, so that they can be pasted.
fn glue_flags(text: &str) -> String {
    let mut glued = String::with_capacity(text.len());
    let mut in_quotes = false;
    for word in text.split_inclusive(' ') {
        let is_value = glued.ends_with(GLUE);
        in_quotes ^= is_value && word.matches('\'').count() % 2 == 1;
        let is_flag = word.starts_with("--") && !word.trim_end().ends_with([',', '.', ';']);
        match word.strip_suffix(' ').filter(|_| in_quotes || is_flag) {
            Some(word) => glued.extend(word.chars().chain([GLUE])),
            None => glued.push_str(word),
        }
    }
    glued
}

/// Joins names as a sentence would: `a, b and c`.
fn list(names: &[impl AsRef<str>]) -> String {
    let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
    match names.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_flag_stays_with_its_value() {
        let glued =
            super::glue_flags("it's so; pass --drop 'a b c' or --group id, or --json. Then run");
        assert_eq!(
            glued.replace(super::GLUE, "_"),
            "it's so; pass --drop_'a_b_c' or --group_id, or --json. Then run"
        );
    }
}
