//! A column as numbers, and the rule that tells numbers from labels.

use super::TableColumn;
use super::amount::{Amount, DecimalMark, unit_after_number};
use super::cell::{Cell, parse_number};
use super::notation::Notation;
use super::parse_time;
use crate::names::{argument, quoted};
use crate::{Error, Result};

/// Words in at most one cell out of this many are strays.
const RARE: usize = 10;
/// More distinct numbers than this are measurements, not codes.
const MOST_CODES: usize = 10;

/// What a cell that was not stored as a number turns out to be.
#[derive(Clone, Copy, PartialEq)]
enum Word {
    /// Too long to be stored exactly, in a column declared categorical, or an amount with this
    /// unit, such as `$5`, `12%` or `1,234.5`.
    Number(f64, &'static str),
    Infinite,
    /// Digits and marks that make no number in this column, such as `1,23.5`.
    Malformed,
    Text,
}

impl Word {
    fn new(text: &str, mark: DecimalMark) -> Self {
        let amount = || Amount::new(text).and_then(|a| Some(Self::Number(a.value(mark)?, a.unit)));
        match parse_number(text) {
            Some(_)
                if text.contains(mark.other().symbol())
                    && let Some(amount) = amount() =>
            {
                amount
            }
            Some(number) if number.is_finite() => Self::Number(number, ""),
            Some(_) => Self::Infinite,
            None => amount().unwrap_or_else(|| {
                let is_malformed = is_decorated(text) || Amount::new(text).is_some();
                match is_malformed && parse_time(text).is_none() {
                    true => Self::Malformed,
                    false => Self::Text,
                }
            }),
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
        let words = self.typed_words();
        // Most columns of labels need no count of their cells.
        let has_no_number =
            !self.tally().has_numbers && words.iter().all(|&word| word == Word::Text);
        if has_no_number && !self.has_one_unit() {
            return Ok(self.texts().next().is_none());
        }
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
        if distinct_texts > MOST_CODES && self.has_one_unit() {
            return self.numbers().map(|_| true);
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
        let words = self.typed_words();
        let mut first = None;
        let number = |(row, cell)| {
            let (number, unit) = match cell {
                Cell::Missing => return Ok(f64::NAN),
                Cell::Number(number) => (number, ""),
                Cell::Word(word) => match words[word] {
                    Word::Number(number, unit) => (number, unit),
                    other => return Err(self.not_a_number(row, cell, other)),
                },
            };
            // Zero is the same in every unit.
            if number == 0.0 {
                return Ok(number);
            }
            match *first.get_or_insert((row, unit)) {
                // Comparing two empty texts is slow enough to take a fifth of a large file's time.
                (_, usual) if usual.is_empty() && unit.is_empty() => Ok(number),
                (_, usual) if usual == unit => Ok(number),
                (first, _) => Err(self.mixed_units(first, row)),
            }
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

    fn notation(self) -> Notation {
        self.table.notations[self.index]
    }

    fn typed_words(self) -> Vec<Word> {
        let mark = match self.notation() {
            Notation::Settled(mark) | Notation::Ambiguous(mark) => mark,
            Notation::Mixed => DecimalMark::Point,
        };
        self.words().map(|word| Word::new(word, mark)).collect()
    }

    /// Whether all words are numbers with the same letters after them, as in `12.5 kg`.
    fn has_one_unit(self) -> bool {
        let mut units = self.words().map(unit_after_number);
        let first = units.next().flatten();
        first.is_some() && units.all(|unit| unit == first)
    }

    fn shown(self, row: usize) -> String {
        quoted(&self.text(self.cell(row)).unwrap_or_default())
    }

    fn mixed_units(self, first: usize, row: usize) -> Error {
        let problem = format!(
            "has {}, but {} on line {}; give all its numbers the same sign or none, {}",
            self.shown(row),
            self.shown(first),
            self.table.lines()[first],
            self.other_remedies()
        );
        self.error(row, problem)
    }

    fn not_a_number(self, row: usize, cell: Cell, word: Word) -> Error {
        let text = self.text(cell).unwrap_or_default();
        let (shown, value) = (quoted(&text), argument(&text));
        let others = self.other_remedies();
        let problem = match word {
            Word::Infinite => format!(
                "has {shown}, which is infinite; correct it, or pass --na {value} to take it as missing"
            ),
            Word::Malformed => format!(
                "has {shown}, which is not a plain number; save it without units or thousands separators, {others}"
            ),
            _ if self.words().nth(1).is_some() && self.has_one_unit() => format!(
                "has {shown}, which is not a plain number; move the unit to the column's name, {others}"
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

    /// The first line with this mark in a number, and that number.
    fn first_with(self, mark: DecimalMark) -> (Option<usize>, String) {
        let lines = self.table.lines();
        let plain = self.tally().mark(mark).first();
        let has_mark = |(row, cell): &(usize, Cell)| match cell {
            Cell::Word(_) => (self.text(*cell).as_deref().and_then(Amount::new))
                .is_some_and(|amount| amount.has(mark)),
            _ => Some(lines[*row]) == plain,
        };
        match self.cells().enumerate().find(has_mark) {
            Some((row, Cell::Number(number))) => {
                let shown = format!("`{number:.3}`").replace('.', &mark.symbol().to_string());
                (Some(lines[row]), shown)
            }
            Some((row, _)) => (Some(lines[row]), self.shown(row)),
            None => (plain, "a number".to_owned()),
        }
    }

    fn check_decimal_mark(self) -> Result<()> {
        let (line, problem) = match self.notation() {
            Notation::Settled(_) => return Ok(()),
            Notation::Ambiguous(mark) => {
                let ((line, shown), mark) = (self.first_with(mark), mark.symbol());
                let problem =
                    format!("has {shown}, where `{mark}` could mark decimals or thousands");
                (line, problem)
            }
            Notation::Mixed => {
                let lines = [DecimalMark::Point, DecimalMark::Comma].map(|m| self.first_with(m).0);
                let problem = match lines {
                    [Some(a), Some(b)] if a != b => {
                        format!("has numbers with a point (line {a}) and with a comma (line {b})")
                    }
                    _ => "has numbers that disagree on what a point or a comma means".to_owned(),
                };
                (lines[0].max(lines[1]), problem)
            }
        };
        let others = self.other_remedies();
        Err(self.error_on_line(
            line,
            format!(
                "{problem}; save the file with decimal points and no thousands separators, {others}"
            ),
        ))
    }
}
