//! The first row, judged against the rest: a header may turn out to be data.

use super::sample::{SAMPLE_ROWS, is_quantity};
use crate::labels::folded;
use crate::names::quoted;
use crate::table::cell::Missing;
use crate::{Result, Table, TableColumn};

/// This many names that count 0, 1, 2 and so on are no accident.
const LONG_COUNT: usize = 5;
/// Beyond its first so many words, a column is not searched for its name.
const MOST_WORDS: usize = 10_000;

/// The names of a header, sorted by what they say about it.
#[derive(Default)]
struct Evidence<'a> {
    /// Numbers and dates.
    quantities: Vec<&'a str>,
    /// Words that also stand in the column below.
    recurring: Vec<&'a str>,
    /// Words that do not.
    novel: usize,
    has_word_over_quantities: bool,
    has_novel_word_over_quantities: bool,
}

impl<'a> Evidence<'a> {
    fn new(names: &'a [String], table: &Table, missing: &Missing) -> Self {
        let mut evidence = Self::default();
        for (name, column) in names.iter().zip(table.columns()) {
            if name.is_empty() || missing.has_word(name) {
                continue;
            }
            if is_quantity(name) {
                evidence.quantities.push(name);
                continue;
            }
            let key = folded(name);
            let is_novel = column
                .words()
                .take(MOST_WORDS)
                .all(|word| folded(word) != key);
            if is_novel {
                evidence.novel += 1;
            } else {
                evidence.recurring.push(name);
            }
            if !evidence.has_novel_word_over_quantities && holds_quantities(column) {
                evidence.has_word_over_quantities = true;
                evidence.has_novel_word_over_quantities = is_novel;
            }
        }
        evidence
    }

    /// A name that reads as a value, if the row as a whole looks like data.
    fn value(&self) -> Option<&'a str> {
        let Some(&quantity) = self.quantities.first() else {
            let is_data = !self.has_word_over_quantities && self.recurring.len() > self.novel;
            return is_data.then(|| self.recurring[0]);
        };
        // Data frames that were made from a matrix have such names.
        let is_counting = self.recurring.is_empty()
            && self.quantities.len() >= if self.novel > 0 { 2 } else { LONG_COUNT }
            && self
                .quantities
                .iter()
                .zip(0_usize..)
                .all(|(name, index)| **name == index.to_string());
        (!is_counting && !self.has_novel_word_over_quantities).then_some(quantity)
    }
}

/// Refuses a header that looks like data, and notes one that only just passes.
pub(super) fn check_header(
    table: &mut Table,
    names: &[String],
    line: usize,
    missing: &Missing,
) -> Result<()> {
    let evidence = Evidence::new(names, table, missing);
    if let Some(value) = evidence.value() {
        let problem = format!(
            "the first row looks like data, not names ({} reads as a value of its column); \
             pass --no-header, or --header if these are names",
            quoted(value)
        );
        return Err(table.error(Some(line), problem));
    }
    if evidence.quantities.len() >= evidence.novel.max(1) {
        table.note(format!("took line {line} for the header, though it holds numbers; if it is data, pass --no-header"));
    }
    Ok(())
}

/// Whether most of the first cells that are not missing are numbers or dates.
fn holds_quantities(column: TableColumn<'_>) -> bool {
    let votes = column
        .texts()
        .take(SAMPLE_ROWS)
        .map(|text| if is_quantity(&text) { 1 } else { -1 });
    votes.sum::<i32>() > 0
}
