//! What a point and a comma mean in each column.
//!
//! `1,250` alone could be either. Its column decides, or else the file's other columns, and only
//! a spelling that proves a thousands separator, such as `1,250.5`, ever makes it 1250.

use super::amount::DecimalMark::{Comma, Point};
use super::amount::{Amount, DecimalMark};
use super::cell::parse_number;
use super::{Block, Tally};
use crate::labels::bare;

/// A column with more distinct words than this, amounts aside, says nothing about numbers.
const MOST_STRAYS: usize = 10;

#[derive(Clone, Copy, Debug)]
pub(super) enum Notation {
    Settled(DecimalMark),
    /// Every use of this mark could be for decimals or for thousands.
    Ambiguous(DecimalMark),
    /// Some numbers have a decimal point, and some a decimal comma.
    Mixed,
}

/// How a column or a file uses one of the two marks.
#[derive(Clone, Copy, Default)]
struct Uses {
    for_decimals: bool,
    for_thousands: bool,
    for_either: bool,
}

#[derive(Clone, Copy, Default)]
struct Evidence {
    /// Indexed by [`DecimalMark`].
    uses: [Uses; 2],
    has_currency: bool,
    has_amounts: bool,
    has_strays: bool,
}

impl Evidence {
    fn new(tally: &Tally) -> Self {
        let mut evidence = Self::default();
        for mark in [Point, Comma] {
            let uses = &mut evidence.uses[mark as usize];
            uses.for_decimals = tally.mark(mark).decimal.is_some();
            uses.for_either = !tally.mark(mark).ambiguous.is_empty();
        }
        let (plain, mut strays) = (evidence, 0);
        for word in tally.words.iter().map(|word| bare(word)) {
            match Amount::new(word).filter(|amount| amount.fits(Point) || amount.fits(Comma)) {
                Some(amount) => {
                    evidence.add(amount);
                    evidence.has_amounts |= parse_number(word).is_none();
                }
                None if strays == MOST_STRAYS => {
                    return Self {
                        has_strays: true,
                        ..plain
                    };
                }
                None => strays += 1,
            }
        }
        evidence.has_strays = strays > 0;
        evidence
    }

    fn add(&mut self, amount: Amount<'_>) {
        self.has_currency |= !matches!(amount.unit, "" | "%");
        let shown = amount.shown_mark();
        for mark in [Point, Comma].into_iter().filter(|&mark| amount.has(mark)) {
            let uses = &mut self.uses[mark as usize];
            match shown {
                Some(shown) if shown == mark => uses.for_decimals = true,
                Some(_) => uses.for_thousands = true,
                None => uses.for_either = true,
            }
        }
    }

    fn join(mut self, other: &Self) -> Self {
        for (uses, other) in self.uses.iter_mut().zip(other.uses) {
            uses.for_decimals |= other.for_decimals;
            uses.for_thousands |= other.for_thousands;
        }
        self
    }

    fn of(&self, mark: DecimalMark) -> Uses {
        self.uses[mark as usize]
    }

    fn shows(&self, mark: DecimalMark) -> bool {
        self.of(mark).for_decimals || self.of(mark.other()).for_thousands
    }

    fn shown_mark(&self) -> Option<DecimalMark> {
        [Point, Comma]
            .into_iter()
            .find(|&mark| self.shows(mark) && !self.shows(mark.other()))
    }

    fn notation(&self, file: &Self) -> Notation {
        if self.shows(Point) && self.shows(Comma) {
            return Notation::Mixed;
        }
        let doubtful = [Comma, Point].into_iter().find(|&m| self.of(m).for_either);
        let mark = match (self.shown_mark().or(file.shown_mark()), doubtful) {
            (Some(mark), _) => mark,
            (None, Some(Comma)) => return Notation::Ambiguous(Comma),
            (None, Some(Point)) if self.has_currency => return Notation::Ambiguous(Point),
            (None, _) => Point,
        };
        let other = mark.other();
        let is_proved = self.of(other).for_thousands
            || (file.of(other).for_thousands && file.shown_mark() == Some(mark));
        match self.of(other).for_either && !is_proved {
            true => Notation::Ambiguous(other),
            false => Notation::Settled(mark),
        }
    }
}

/// Each column's notation, and the columns that hold amounts or thousands separators.
///
/// A `1,250` that was stored as 1.25 and turns out to be 1250 is corrected.
pub(super) fn settle(body: &mut Block) -> (Vec<Notation>, Vec<usize>) {
    let columns: Vec<Evidence> = body.tallies.iter().map(Evidence::new).collect();
    let numeric = columns.iter().filter(|column| !column.has_strays);
    let file = numeric.fold(Evidence::default(), Evidence::join);
    let (mut notations, mut formatted) = (Vec::with_capacity(columns.len()), Vec::new());
    for (index, evidence) in columns.iter().enumerate() {
        let mut notation = evidence.notation(&file);
        if let Notation::Settled(mark) = notation {
            let has_thousands = evidence.of(mark.other()).for_either;
            if has_thousands && !restore_thousands(body, index, mark.other()) {
                notation = Notation::Ambiguous(mark.other());
            } else if has_thousands || evidence.has_amounts {
                formatted.push(index);
            }
        }
        notations.push(notation);
    }
    (notations, formatted)
}

/// Does nothing, and says so, where the column also has thousands without the separator.
fn restore_thousands(body: &mut Block, column: usize, separator: DecimalMark) -> bool {
    let width = body.width();
    let mut cells = body.cells.iter().skip(column).step_by(width);
    if cells.any(|cell| cell.abs() >= 1000.0) {
        return false;
    }
    let mut runs = body.tallies[column]
        .mark(separator)
        .ambiguous
        .iter()
        .peekable();
    let cells = body.cells.iter_mut().skip(column).step_by(width);
    for (cell, line) in cells.zip(&body.lines) {
        while runs.next_if(|run| run.end <= *line).is_some() {}
        if !cell.is_nan() && runs.peek().is_some_and(|run| run.contains(line)) {
            *cell = (*cell * 1000.0).round();
        }
    }
    true
}
