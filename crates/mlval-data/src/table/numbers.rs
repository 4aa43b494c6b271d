//! A column as numbers, and the rule that tells numbers from labels.

use super::TableColumn;
use super::cell::{Cell, parse_number};
use crate::names::{argument, quoted};
use crate::{Error, Result};

/// Words in at most one cell out of this many are strays.
const RARE: usize = 10;
/// More distinct numbers than this are measurements, not codes.
const MOST_CODES: usize = 10;

/// What a cell that was not stored as a number turns out to be.
#[derive(Clone, Copy, PartialEq)]
enum Word {
    /// Too long to be stored exactly, or in a column declared categorical.
    Number(f64),
    Infinite,
    /// Such as `$5`, `12%` or `1,234.5`.
    Decorated,
    Text,
}

impl Word {
    fn new(text: &str) -> Self {
        match parse_number(text) {
            Some(number) if number.is_finite() => Self::Number(number),
            Some(_) => Self::Infinite,
            None if is_decorated(text) => Self::Decorated,
            None => Self::Text,
        }
    }
}

fn is_decorated(text: &str) -> bool {
    let is_decoration = |c: char| c.is_whitespace() || "$€£¥₹%.,'’()".contains(c);
    let is_sign = |c: char| "+-−".contains(c);
    let digits = text.trim_start_matches(|c| is_sign(c) || is_decoration(c));
    !digits.is_empty()
        && digits
            .chars()
            .all(|c| c.is_ascii_digit() || is_decoration(c))
}

impl TableColumn<'_> {
    /// Whether the column holds numbers, and not labels.
    ///
    /// Numbers with a few stray words are neither, and so an error.
    pub fn is_numeric(self) -> Result<bool> {
        if self.is_declared_categorical() {
            return Ok(false);
        }
        if self.is_plain() {
            return Ok(true);
        }
        let words: Vec<Word> = self.words().map(Word::new).collect();
        let mut uses = vec![0; words.len()];
        let mut numbers = 0;
        for cell in self.cells() {
            match cell {
                Cell::Number(_) => numbers += 1,
                Cell::Word(word) => uses[word] += 1,
                Cell::Missing => {}
            }
        }
        let (mut texts, mut distinct_texts, mut distinct_numbers) = (0, 0, 0);
        for (&word, uses) in words.iter().zip(uses).filter(|(_, uses)| *uses > 0) {
            let (cells, distinct) = match word {
                Word::Text => (&mut texts, &mut distinct_texts),
                _ => (&mut numbers, &mut distinct_numbers),
            };
            *cells += uses;
            *distinct += 1;
        }
        if numbers == 0 {
            return Ok(texts == 0);
        }
        distinct_numbers += self.distinct_numbers(distinct_texts.max(MOST_CODES) + 1);
        let are_measurements = distinct_numbers > distinct_texts
            && (distinct_numbers > MOST_CODES || 2 * distinct_numbers > numbers);
        if texts * RARE <= texts + numbers || are_measurements {
            return self.numbers().map(|_| true);
        }
        Ok(false)
    }

    /// The cells as finite numbers, with NaN for a missing one. Any other cell is an error.
    pub fn numbers(self) -> Result<Vec<f64>> {
        self.check_decimal_mark()?;
        let words: Vec<Word> = self.words().map(Word::new).collect();
        let number = |(row, cell)| match cell {
            Cell::Number(number) => Ok(number),
            Cell::Missing => Ok(f64::NAN),
            Cell::Word(word) => match words[word] {
                Word::Number(number) => Ok(number),
                other => Err(self.not_a_number(row, cell, other)),
            },
        };
        self.cells().enumerate().map(number).collect()
    }

    /// The cells as row weights: numbers, none of them missing or negative.
    pub fn weights(self) -> Result<Vec<f64>> {
        let weights = self.complete("weight")?.numbers()?;
        match weights.iter().position(|&weight| weight < 0.0) {
            None => Ok(weights),
            Some(row) => Err(self.error(
                row,
                format!(
                    "has {}, but a weight must be at least 0; correct it or remove the row",
                    weights[row]
                ),
            )),
        }
    }

    /// As [`numbers`](Self::numbers), but `None` where the cells already are those numbers.
    pub(crate) fn converted_numbers(self) -> Result<Option<Vec<f64>>> {
        if self.is_plain() {
            self.check_decimal_mark().map(|()| None)
        } else {
            self.numbers().map(Some)
        }
    }

    fn is_plain(self) -> bool {
        self.tally().words.is_empty()
    }

    fn not_a_number(self, row: usize, cell: Cell, word: Word) -> Error {
        let text = self.text(cell).unwrap_or_default();
        let (shown, value) = (quoted(&text), argument(&text));
        let others = self.other_remedies();
        let problem = match word {
            Word::Infinite => format!(
                "has {shown}, which is infinite; correct it, or pass --na {value} to take it as missing"
            ),
            Word::Decorated => format!(
                "has {shown}, which is not a plain number; save it without units or thousands separators, {others}"
            ),
            _ if text == self.heading().written => {
                "has its own name as a value; remove this copy of the header".to_owned()
            }
            _ => format!(
                "has {shown} where a number is expected; pass --na {value} if it means missing, {others}"
            ),
        };
        self.error(row, problem)
    }

    fn other_remedies(self) -> String {
        let name = argument(self.name());
        format!("or pass --categorical {name} if the column holds labels, or --drop {name}")
    }

    /// `1,250` is read only where its column, or else its file, shows what the comma means.
    fn check_decimal_mark(self) -> Result<()> {
        let (point, comma) = (self.tally().point, self.tally().comma);
        let (file_has_points, file_has_commas) =
            (self.table.has_decimal_points, self.table.has_decimal_commas);
        let ambiguous = |line: usize, mark: &str| {
            let row = self.table.lines().binary_search(&line).ok();
            let example = match row.and_then(|row| self.cells().nth(row)) {
                Some(Cell::Number(number)) => format!("`{number:.3}`").replace('.', mark),
                _ => "a number".to_owned(),
            };
            (
                line,
                format!("has {example}, where `{mark}` could mark decimals or thousands"),
            )
        };
        let (line, problem) = match (point.first(), comma.first()) {
            (Some(a), Some(b)) => (
                a.max(b),
                format!("has numbers with a point (line {a}) and with a comma (line {b})"),
            ),
            (None, Some(line))
                if comma.decimal.is_none() && (file_has_points || !file_has_commas) =>
            {
                ambiguous(line, ",")
            }
            (Some(line), None)
                if point.decimal.is_none() && file_has_commas && !file_has_points =>
            {
                ambiguous(line, ".")
            }
            _ => return Ok(()),
        };
        let others = self.other_remedies();
        Err(self.error_on_line(
            Some(line),
            format!(
                "{problem}; save the file with decimal points and no thousands separators, {others}"
            ),
        ))
    }
}
