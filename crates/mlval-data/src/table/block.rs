//! Rows of cells as a reader collects them.

use std::ops::Range;

use indexmap::IndexSet;

use super::amount::DecimalMark;
use super::cell::Cell;

/// Rows end to end, with what has been seen in each column.
#[derive(Clone, Debug)]
pub(crate) struct Block {
    pub cells: Vec<f64>,
    /// The line on which each row starts.
    pub lines: Vec<usize>,
    pub tallies: Vec<Tally>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tally {
    /// The cells that are not numbers, as they are spelled, padding included.
    pub words: IndexSet<Box<str>, foldhash::fast::RandomState>,
    pub has_numbers: bool,
    pub point: Mark,
    pub comma: Mark,
}

/// Where a point, or a comma, stands in the plain numbers of a column.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mark {
    /// The first line on which it can only be a decimal mark, as in `0,125` or `12,5`.
    pub decimal: Option<usize>,
    /// Up to there, the lines on which it may set off thousands, as in `1,250`.
    pub ambiguous: Vec<Range<usize>>,
}

impl Mark {
    pub fn first(&self) -> Option<usize> {
        self.ambiguous.first().map(|run| run.start).or(self.decimal)
    }

    fn add_ambiguous(&mut self, lines: Range<usize>) {
        match self.ambiguous.last_mut() {
            Some(run) if run.end == lines.start => run.end = lines.end,
            _ => self.ambiguous.push(lines),
        }
    }

    fn append(&mut self, later: Self, first_line: usize) {
        if self.decimal.is_none() {
            self.decimal = later.decimal.map(|line| line + first_line);
            for run in later.ambiguous {
                self.add_ambiguous(run.start + first_line..run.end + first_line);
            }
        }
    }
}

impl Tally {
    /// Records a number and returns its cell.
    #[inline]
    pub fn number(&mut self, value: f64, spelling: &[u8], line: usize) -> f64 {
        self.has_numbers = true;
        if let Some(at) = spelling
            .iter()
            .position(|&byte| byte == b'.' || byte == b',')
        {
            let mark = if spelling[at] == b'.' {
                &mut self.point
            } else {
                &mut self.comma
            };
            if mark.decimal.is_none() {
                if could_be_thousands(&spelling[..at], &spelling[at + 1..]) {
                    mark.add_ambiguous(line..line + 1);
                } else {
                    mark.decimal = Some(line);
                }
            }
        }
        value
    }

    /// Records a word and returns its cell.
    pub fn word(&mut self, spelling: &str) -> f64 {
        (self.known_word(spelling))
            .unwrap_or_else(|| Cell::pack_word(self.words.insert_full(spelling.into()).0))
    }

    /// The cell of a word that was recorded before.
    #[inline]
    pub fn known_word(&self, spelling: &str) -> Option<f64> {
        self.words.get_index_of(spelling).map(Cell::pack_word)
    }

    pub(super) fn mark(&self, mark: DecimalMark) -> &Mark {
        match mark {
            DecimalMark::Point => &self.point,
            DecimalMark::Comma => &self.comma,
        }
    }

    pub fn is_empty(&self) -> bool {
        !self.has_numbers && self.words.is_empty()
    }
}

fn could_be_thousands(before: &[u8], after: &[u8]) -> bool {
    let before = before
        .strip_prefix(b"-")
        .or(before.strip_prefix(b"+"))
        .unwrap_or(before);
    matches!(before, [b'1'..=b'9', ..])
        && before.len() <= 3
        && after.len() == 3
        && after.iter().all(u8::is_ascii_digit)
}

impl Block {
    pub fn new(width: usize) -> Self {
        Self {
            cells: Vec::new(),
            lines: Vec::new(),
            tallies: vec![Tally::default(); width],
        }
    }

    pub fn width(&self) -> usize {
        self.tallies.len()
    }

    /// Adds later rows, whose lines count from `first_line`.
    pub fn append(&mut self, mut later: Self, first_line: usize) {
        let width = self.width();
        for (column, (tally, seen)) in self.tallies.iter_mut().zip(later.tallies).enumerate() {
            tally.has_numbers |= seen.has_numbers;
            tally.point.append(seen.point, first_line);
            tally.comma.append(seen.comma, first_line);
            if seen.words.is_empty() {
                continue;
            }
            let place = |word| Cell::pack_word(tally.words.insert_full(word).0);
            let repacked: Vec<f64> = seen.words.into_iter().map(place).collect();
            for cell in later.cells.iter_mut().skip(column).step_by(width) {
                if let Cell::Word(word) = Cell::unpack(*cell) {
                    *cell = repacked[word];
                }
            }
        }
        if self.cells.spare_capacity_mut().len() < later.cells.len() {
            self.cells.reserve(later.cells.len());
            mlval_metrics::ask_for_huge_pages(&mut self.cells);
        }
        self.cells.extend_from_slice(&later.cells);
        self.lines
            .extend(later.lines.iter().map(|line| line + first_line));
    }

    /// Keeps the given rows, which are in ascending order.
    pub fn keep_rows(&mut self, rows: &[usize]) {
        let width = self.width();
        for (to, &from) in rows.iter().enumerate().filter(|(to, from)| to != *from) {
            self.cells
                .copy_within(from * width..(from + 1) * width, to * width);
            self.lines[to] = self.lines[from];
        }
        self.cells.truncate(rows.len() * width);
        self.lines.truncate(rows.len());
    }

    /// The cells of the given distinct columns, row by row, in the memory that held the block.
    pub fn into_columns(mut self, columns: &[usize]) -> Vec<f64> {
        let (width, kept) = (self.width(), columns.len());
        let runs: Vec<&[usize]> = columns.chunk_by(|&a, &b| a + 1 == b).collect();
        let mut buffer = Vec::with_capacity(kept);
        for row in 0..self.lines.len() {
            buffer.clear();
            for run in &runs {
                buffer.extend_from_slice(&self.cells[row * width + run[0]..][..run.len()]);
            }
            self.cells[row * kept..][..kept].copy_from_slice(&buffer);
        }
        self.cells.truncate(self.lines.len() * kept);
        self.cells.shrink_to_fit();
        self.cells
    }
}
