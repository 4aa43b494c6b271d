//! The first rows of a file, and the separator that splits them best.

use super::Fault;
use super::cursor::{Cursor, SPACES};
use crate::labels::bare;
use crate::table::cell::parse_number;
use crate::table::{MOST_COLUMNS, parse_time};

pub(super) const SAMPLE_ROWS: usize = 50;
/// Long rows end the sample early: after this many, once it is past `SAMPLE_BYTES`.
pub(super) const FEWEST_SAMPLE_ROWS: usize = 5;
const SAMPLE_BYTES: usize = 1 << 16;
/// Spaces that split no more evenly than another separator must yield this many more numbers in
/// a thousand cells.
const CLEAR_LEAD: usize = 400;

pub(super) struct Row {
    pub cells: Vec<String>,
    pub is_quoted: Vec<bool>,
    /// The byte and the line.
    pub start: (usize, usize),
    pub end: (usize, usize),
}

impl Row {
    /// The width without empty cells at the end.
    pub fn filled(&self) -> usize {
        let last = self.cells.iter().rposition(|cell| !cell.is_empty());
        last.map_or(0, |last| last + 1)
    }

    /// The number of cells that are not empty.
    pub fn values(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    pub fn has_quantity(&self) -> bool {
        self.cells.iter().any(|cell| is_quantity(cell))
    }
}

pub(super) fn is_quantity(text: &str) -> bool {
    parse_number(text).is_some() || parse_time(text).is_some()
}

/// The first rows that are not empty, as one separator splits them.
pub(super) struct Sample {
    pub separator: u8,
    pub rows: Vec<Row>,
    /// What ended the sample early.
    pub fault: Option<Fault>,
    merit: Merit,
}

/// Higher for the right separator.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    /// The most rows that agree on a width above 1.
    agreeing: usize,
    numbers_per_thousand: usize,
    rows: usize,
}

impl Sample {
    pub fn best(head: &str, is_cut: bool) -> Result<Self, Fault> {
        let sample = |separator| Self::new(head, is_cut, separator);
        let mut samples = [sample(b',')?, sample(b';')?, sample(b'\t')?];
        let is_empty = |sample: &Self| sample.rows.is_empty() && sample.fault.is_none();
        if !is_cut && samples.iter().any(is_empty) {
            return Err(Fault::empty());
        }
        // A bad quote in the header would otherwise pass for a file of one column.
        let fault = (samples.iter().all(|sample| sample.merit.agreeing == 0))
            .then(|| samples.iter_mut().find_map(|sample| sample.fault.take()))
            .flatten();
        // The last wins a tie, since a comma is the likeliest to stand inside a cell.
        let [first, others @ ..] = samples;
        let best =
            others.into_iter().fold(
                first,
                |best, next| {
                    if next.merit >= best.merit { next } else { best }
                },
            );
        let spaces = sample(SPACES)?;
        match spaces.beats(&best) {
            true => Ok(spaces),
            false => fault.map_or(Ok(best), Err),
        }
    }

    fn new(text: &str, is_cut: bool, separator: u8) -> Result<Self, Fault> {
        let (mut rows, mut fault) = (Vec::new(), None);
        let mut cursor = Cursor::new(text, separator);
        while !cursor.is_done()
            && rows.len() < SAMPLE_ROWS
            && (cursor.position <= SAMPLE_BYTES || rows.len() < FEWEST_SAMPLE_ROWS)
        {
            match row(&mut cursor) {
                Ok(row) if row.cells.len() > MOST_COLUMNS => return Err(too_wide(row.start.1)),
                Ok(row) if row.filled() == 0 || (is_cut && cursor.is_done()) => {}
                Ok(row) => rows.push(row),
                Err(problem) => {
                    fault = Some(problem);
                    break;
                }
            }
        }
        Ok(Self {
            separator,
            merit: Merit::new(&rows),
            rows,
            fault,
        })
    }

    /// Spaces also stand inside cells, so they have more to prove than the other separators.
    fn beats(&self, other: &Self) -> bool {
        let (own, other) = (self.merit, other.merit);
        let is_leftover =
            |cell: &String| cell.ends_with([',', ';']) || cell.starts_with([',', ';']);
        // Under one word, `Jane Doe` or `31 Jan 2024` is a column of its own.
        let is_one_column = self.rows.first().is_some_and(|row| row.cells.len() == 1)
            && (self.rows.iter().find(|row| row.cells.len() > 1))
                .is_none_or(|row| row.has_quantity() || own.numbers_per_thousand == 0);
        let is_better = if own.agreeing > other.agreeing {
            2 * other.agreeing <= other.rows
                || own.numbers_per_thousand > other.numbers_per_thousand
        } else {
            own.agreeing == other.agreeing
                && own.numbers_per_thousand > other.numbers_per_thousand + CLEAR_LEAD
        };
        is_better
            && 2 * own.agreeing > own.rows
            && !is_one_column
            && !(self.rows.last()).is_some_and(|row| row.cells.iter().any(is_leftover))
    }
}

impl Merit {
    fn new(rows: &[Row]) -> Self {
        let widths = rows.iter().map(|row| row.cells.len()).filter(|&w| w > 1);
        let alike = |a| widths.clone().filter(|&b| a == b).count();
        let cells = rows.iter().flat_map(|row| &row.cells);
        let numbers = cells.clone().filter(|cell| parse_number(cell).is_some());
        Self {
            agreeing: widths.clone().map(alike).max().unwrap_or(0),
            numbers_per_thousand: 1000 * numbers.count() / cells.count().max(1),
            rows: rows.len(),
        }
    }
}

/// Stops one cell past the most columns.
fn row(cursor: &mut Cursor<'_>) -> Result<Row, Fault> {
    let start = (cursor.position, cursor.line);
    let (mut cells, mut is_quoted) = (Vec::new(), Vec::new());
    loop {
        is_quoted.push(cursor.is_at_quote());
        cells.push(bare(&cursor.cell()?).to_owned());
        if !cursor.advance() || cells.len() > MOST_COLUMNS {
            return Ok(Row {
                cells,
                is_quoted,
                start,
                end: (cursor.position, cursor.line),
            });
        }
    }
}

fn too_wide(line: usize) -> Fault {
    let problem = format!(
        "this row has more than {MOST_COLUMNS} cells, the most columns that a file may have; \
         check its line ends, or keep fewer columns"
    );
    Fault::new(line, problem)
}
