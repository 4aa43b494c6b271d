//! Whether the first row is a header at all, judged against the columns below it.

use crate::labels::folded;
use crate::table::cell::{Missing, parse_number};
use crate::table::parse_time;
use crate::{Table, TableColumn};

/// This many names that count 0, 1, 2 and so on are no accident.
const LONG_COUNT: usize = 5;

/// The first name that reads as a value of its column, if the row as a whole looks like data.
pub(super) fn value_among_names<'a>(
    names: &'a [String],
    table: &Table,
    missing: &Missing,
) -> Option<&'a str> {
    let (mut numbers, mut recurring, mut novel) = (Vec::new(), Vec::new(), 0);
    for (name, column) in names.iter().zip(table.columns()) {
        if name.is_empty() || missing.has_word(name) {
            continue;
        }
        if is_quantity(name) {
            numbers.push(name.as_str());
        } else if holds_quantities(column) {
            return None;
        } else if recurs(name, column) {
            recurring.push(name.as_str());
        } else {
            novel += 1;
        }
    }
    // Data frames that were made from a matrix have such names.
    let is_counting = numbers
        .iter()
        .zip(0..)
        .all(|(name, index): (_, usize)| **name == index.to_string());
    if is_counting
        && recurring.is_empty()
        && numbers.len() >= if novel > 0 { 2 } else { LONG_COUNT }
    {
        return None;
    }
    numbers
        .first()
        .or(recurring.first().filter(|_| recurring.len() > novel))
        .copied()
}

fn is_quantity(text: &str) -> bool {
    parse_number(text).is_some() || parse_time(text).is_some()
}

/// Whether the first few cells that are not missing are all numbers or dates.
fn holds_quantities(column: TableColumn<'_>) -> bool {
    let mut texts = column.texts().take(super::layout::SAMPLE_ROWS).peekable();
    texts.peek().is_some() && texts.all(|text| is_quantity(&text))
}

fn recurs(name: &str, column: TableColumn<'_>) -> bool {
    let name = folded(name);
    column.words().any(|word| folded(word) == name)
}
