//! What the first rows say about a file: its separator, its header and where the data starts.

use super::cursor::Cursor;
use super::{Fault, ragged};
use crate::labels::bare;
use crate::table::cell::parse_number;

pub(super) const SAMPLE_ROWS: usize = 50;
/// Long rows end the sample early: after this many, once it is past `SAMPLE_BYTES`.
pub(super) const FEWEST_SAMPLE_ROWS: usize = 5;
const SAMPLE_BYTES: usize = 1 << 16;

/// The last wins a tie, since a comma is the likeliest to stand inside a cell.
const SEPARATORS: [u8; 3] = *b",;\t";

pub(super) struct Layout {
    pub separator: u8,
    /// The header's cells, or as many empty names where there is none.
    pub names: Vec<String>,
    /// The cells in each row, which a trailing separator can make more than the names.
    pub width: usize,
    pub header_line: usize,
    pub has_title: bool,
    /// The byte and the line at which the data starts.
    pub start: (usize, usize),
}

struct Row {
    cells: Vec<String>,
    start: (usize, usize),
    end: (usize, usize),
}

impl Row {
    /// The width without empty cells at the end.
    fn filled(&self) -> usize {
        self.cells
            .iter()
            .rposition(|cell| !cell.is_empty())
            .map_or(0, |last| last + 1)
    }
}

/// The first rows that are not empty, as one separator splits them.
struct Sample {
    separator: u8,
    rows: Vec<Row>,
    fault: Option<Fault>,
}

impl Sample {
    fn new(text: &str, is_cut: bool, separator: u8) -> Self {
        let mut sample = Self {
            separator,
            rows: Vec::new(),
            fault: None,
        };
        sample.fault = sample.fill(Cursor::new(text, separator), is_cut).err();
        sample
    }

    fn fill(&mut self, mut cursor: Cursor<'_>, is_cut: bool) -> Result<(), Fault> {
        while !cursor.is_done() && self.rows.len() < SAMPLE_ROWS {
            let start = (cursor.position, cursor.line);
            let mut cells = vec![bare(&cursor.cell()?).to_owned()];
            while cursor.advance() {
                cells.push(bare(&cursor.cell()?).to_owned());
            }
            let row = Row {
                cells,
                start,
                end: (cursor.position, cursor.line),
            };
            if row.filled() > 0 && !(is_cut && cursor.is_done()) {
                self.rows.push(row);
            }
            if cursor.position > SAMPLE_BYTES && self.rows.len() >= FEWEST_SAMPLE_ROWS {
                break;
            }
        }
        Ok(())
    }

    /// Higher for the right separator: the rows that agree on a width above 1, then the
    /// share of cells that are numbers, then the rows that can be read at all.
    fn merit(&self) -> (usize, usize, usize) {
        let widths = self
            .rows
            .iter()
            .map(|row| row.cells.len())
            .filter(|&width| width > 1);
        let agreeing = widths
            .clone()
            .map(|a| widths.clone().filter(|&b| a == b).count())
            .max();
        let cells = self.rows.iter().flat_map(|row| &row.cells);
        let numbers = cells
            .clone()
            .filter(|cell| parse_number(cell).is_some())
            .count();
        (
            agreeing.unwrap_or(0),
            1000 * numbers / cells.count().max(1),
            self.rows.len(),
        )
    }

    /// How many rows at the top are a title: one cell each, or Excel's `sep=` line, above a
    /// longer and wider table.
    fn titles(&self, no_header: bool) -> usize {
        let is_title = |row: &&Row| {
            row.cells.len() == 1
                || row.cells[0] == "sep="
                || (!no_header && row.cells.len() > 2 && row.filled() == 1)
        };
        let titles = self.rows.iter().take_while(is_title).count();
        if 2 * titles < self.rows.len() {
            titles
        } else {
            0
        }
    }
}

impl Layout {
    pub fn detect(head: &str, is_cut: bool, no_header: bool) -> Result<Self, Fault> {
        if head.contains('\0') {
            return Err(Fault::unplaced(
                "it holds NUL bytes, so it is not UTF-8 text; save the file as CSV in UTF-8",
            ));
        }
        let mut samples = SEPARATORS.map(|separator| Sample::new(head, is_cut, separator));
        if samples
            .iter()
            .any(|sample| sample.rows.is_empty() && sample.fault.is_none())
            && !is_cut
        {
            return Err(empty());
        }
        // A bad quote in the header would otherwise pass for a file of one column.
        if samples
            .iter()
            .all(|sample| sample.rows.iter().all(|row| row.cells.len() == 1))
            && let Some(fault) = samples.iter_mut().find_map(|sample| sample.fault.take())
        {
            return Err(fault);
        }
        let [first, others @ ..] = samples;
        let sample = others.into_iter().fold(first, |best, next| {
            if next.merit() >= best.merit() {
                next
            } else {
                best
            }
        });
        let titles = sample.titles(no_header);
        let Some(header) = sample.rows.get(titles) else {
            return Err(sample.fault.unwrap_or_else(empty));
        };
        let mut names = header.cells.clone();
        let mut width = names.len();
        if no_header {
            names.fill(String::new());
        } else if let Some(row) = sample.rows.get(titles + 1) {
            // A separator may end the header and not the rows, or the reverse.
            if row.cells.len() < header.filled() || row.filled() > width {
                return Err(ragged(row.start.1, row.cells.len(), width));
            }
            width = row.cells.len();
            names.truncate(width);
        }
        Ok(Self {
            separator: sample.separator,
            names,
            width,
            header_line: header.start.1,
            has_title: titles > 0,
            start: if no_header { header.start } else { header.end },
        })
    }
}

fn empty() -> Fault {
    Fault::unplaced("it is empty; give a header and rows of data")
}
