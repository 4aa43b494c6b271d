//! What the first rows say about a file: its title, its header and where the data starts.

use std::collections::HashSet;

use super::cursor::SPACES;
use super::sample::{Row, Sample};
use super::{Fault, ragged};
use crate::table::cell::Missing;

pub(super) struct Layout {
    pub separator: u8,
    /// The header's cells, or as many empty names where there is none.
    pub names: Vec<String>,
    /// The cells in each row, which a trailing separator can make more than the names.
    pub width: usize,
    pub header_line: usize,
    pub has_title: bool,
    /// Quotes mark the first row as names, whatever it looks like.
    pub has_quoted_names: bool,
    /// The byte and the line at which the data starts.
    pub start: (usize, usize),
}

impl Layout {
    pub fn detect(head: &str, is_cut: bool, no_header: bool) -> Result<Self, Fault> {
        if head.contains('\0') {
            return Err(Fault::unplaced(
                "it holds NUL bytes, so it is not UTF-8 text; save the file as CSV in UTF-8",
            ));
        }
        let sample = Sample::best(head, is_cut)?;
        let titles = titles(&sample, no_header);
        let [header, body @ ..] = &sample.rows[titles..] else {
            return Err(sample.fault.unwrap_or_else(|| match is_cut {
                true => Fault::endless_row(0),
                false => Fault::empty(),
            }));
        };
        let mut names = header.cells.clone();
        let mut width = names.len();
        if no_header {
            names.fill(String::new());
        } else if has_row_names(header, body) {
            names.insert(0, String::new());
            width += 1;
        } else if let Some(row) = body.first() {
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
            has_quoted_names: !no_header && has_quoted_names(header, body, sample.separator),
            start: if no_header { header.start } else { header.end },
        })
    }
}

/// How many rows at the top stand above the table: a title, export details, the names of groups
/// of columns, or Excel's `sep=` line.
fn titles(sample: &Sample, no_header: bool) -> usize {
    let rows = &sample.rows;
    let is_lone = |row: &&Row| {
        row.cells.len() == 1
            || row.cells[0] == "sep="
            || (!no_header && row.cells.len() > 2 && row.filled() == 1)
    };
    let lone = rows.iter().take_while(is_lone).count();
    // Spaces split a title into any number of cells.
    let is_spaced = sample.separator == SPACES;
    let mut widths = rows.iter().map(Row::filled);
    let width = if is_spaced {
        widths.next_back()
    } else {
        widths.max()
    }
    .unwrap_or(0);
    let is_sparse = |row: &&Row| match is_spaced {
        true => row.filled() != width,
        false => is_lone(row) || (row.filled() < width && row.values() <= 2.max(width / 2)),
    };
    let sparse = rows.iter().take_while(is_sparse).count();
    // Rows of several cells could be the header themselves, so a better one must follow them.
    let is_header = |header: &Row| {
        header.filled() == width && header.values() + 1 >= width && !header.has_quantity()
    };
    match &rows[sparse..] {
        [header, row, ..] if !no_header && is_header(header) && row.has_quantity() => sparse,
        _ if 2 * lone < rows.len() => lone,
        _ => 0,
    }
}

/// R writes a name in quotes before each row, and none for them in the header.
fn has_row_names(header: &Row, body: &[Row]) -> bool {
    let mut seen = HashSet::new();
    body.len() > 1
        && body.iter().any(|row| row.filled() > header.cells.len())
        && body.iter().all(|row| {
            row.cells.len() == header.cells.len() + 1
                && row.is_quoted[0]
                && seen.insert(&row.cells[0])
        })
}

/// Whether each name is in quotes that it does not need, above a value that has none.
fn has_quoted_names(header: &Row, body: &[Row], separator: u8) -> bool {
    let is_marked = |(name, &is_quoted): (&String, &bool)| {
        name.is_empty() || (is_quoted && !name.contains(char::from(separator)))
    };
    let missing = Missing::new(&[]);
    let is_bare = |(cell, &is_quoted): (&String, &bool)| {
        !is_quoted && !cell.is_empty() && !missing.has_word(cell)
    };
    header.cells.iter().zip(&header.is_quoted).all(is_marked)
        && (body.first()).is_some_and(|row| row.cells.iter().zip(&row.is_quoted).any(is_bare))
}
