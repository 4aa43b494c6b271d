//! The one way that text is laid out. Escape codes come from here, and never from the content.

use std::fmt;

use anstyle::{AnsiColor, Style};
use textwrap::core::display_width;

use super::plain_text;
use super::table::Table;

/// Prose is wrapped to this many columns.
const WIDTH: usize = 92;
/// Stands for a space at which no line may end. Plain text never holds it.
const GLUE: char = '\0';

pub const PLAIN: Style = Style::new();
pub const HEADING: Style = Style::new().bold();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();

/// Text for a terminal, with or without colour.
pub struct Screen<'a> {
    out: &'a mut dyn fmt::Write,
    has_colour: bool,
}

impl<'a> Screen<'a> {
    pub fn plain(out: &'a mut dyn fmt::Write) -> Self {
        let has_colour = false;
        Self { out, has_colour }
    }

    pub fn coloured(out: &'a mut dyn fmt::Write) -> Self {
        let has_colour = true;
        Self { out, has_colour }
    }

    /// For `write!`, with text that is our own.
    pub fn write_fmt(&mut self, text: fmt::Arguments<'_>) -> fmt::Result {
        self.out.write_fmt(text)
    }

    pub fn paint(&self, style: Style, text: &str) -> String {
        let style = if self.has_colour { style } else { PLAIN };
        format!("{style}{}{style:#}", plain_text(text))
    }

    pub fn table(&mut self, table: &Table) -> fmt::Result {
        (table.lines().enumerate()).try_for_each(|(index, line)| {
            let line = self.paint(if index == 0 { HEADING } else { PLAIN }, &line);
            writeln!(self, "{line}")
        })
    }

    /// Wrapped prose, with `lead` before the first line and as much space before the others.
    /// The lead is our own text, or has been through [`paint`](Self::paint).
    pub fn paragraph(&mut self, lead: &str, text: &str) -> fmt::Result {
        self.spans(lead, &[(PLAIN, text)])
    }

    /// A [`paragraph`](Self::paragraph) whose parts differ in style.
    pub fn spans(&mut self, lead: &str, spans: &[(Style, &str)]) -> fmt::Result {
        let text = String::from_iter(spans.iter().map(|&(style, text)| self.paint(style, text)));
        let indent = " ".repeat(display_width(lead));
        let options = textwrap::Options::new(WIDTH)
            .initial_indent(lead)
            .subsequent_indent(&indent)
            .break_words(false)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        let wrapped = textwrap::fill(&glue_flags(&text), options);
        writeln!(self, "{}", wrapped.replace(GLUE, " "))
    }

    pub fn footnotes(&mut self, notes: impl IntoIterator<Item: AsRef<str>>) -> fmt::Result {
        (notes.into_iter()).try_for_each(|note| self.paragraph("  * ", note.as_ref()))
    }
}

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
