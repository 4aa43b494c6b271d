//! The sparse text of LIBSVM and SVMlight: `label [qid:id] index:value ... [# comment]`.

use std::str::SplitAsciiWhitespace;

use super::grid::{Grid, Schema, numbered_lines};
use crate::names::{argument, quoted};
use crate::table::MOST_COLUMNS;
use crate::{Error, ReadOptions, Result, Table};

const LABEL: &str = "label";
const QUERY: &str = "qid";
/// The label, the query and index 0 take a column each.
const HIGHEST_INDEX: usize = MOST_COLUMNS - 3;
const SAMPLE_ROWS: usize = 20;

struct Row<'a> {
    line: usize,
    label: &'a str,
    query: Option<&'a str>,
    entries: SplitAsciiWhitespace<'a>,
}

fn rows(text: &str) -> impl Iterator<Item = Row<'_>> {
    numbered_lines(text).filter_map(|(line, text)| {
        let mut entries = text.split('#').next()?.split_ascii_whitespace();
        let label = entries.next()?;
        let query = (entries.clone().next()).and_then(|entry| entry.strip_prefix("qid:"));
        if query.is_some() {
            entries.next();
        }
        Some(Row {
            line,
            label,
            query,
            entries,
        })
    })
}

fn index_and_value(entry: &str) -> Option<(usize, &str)> {
    let (index, value) = entry.split_once(':')?;
    let is_entry = !value.is_empty() && !index.is_empty();
    (is_entry && index.bytes().all(|byte| byte.is_ascii_digit()))
        .then(|| (index.parse().unwrap_or(usize::MAX), value))
}

/// Whether the first rows are each a number followed by entries, and some have entries.
pub(super) fn is_recognised(head: &str) -> bool {
    let is_number = |text: &str| text.parse::<f64>().is_ok();
    let is_entry = |entry| index_and_value(entry).is_some_and(|(_, value)| is_number(value));
    let sample = || rows(head).take(SAMPLE_ROWS);
    sample().all(|mut row| row.label.split(',').all(is_number) && row.entries.all(is_entry))
        && sample().any(|mut row| row.entries.next().is_some())
}

/// What a first pass finds, so that a table that is too large is never allocated.
struct Extent {
    rows: usize,
    /// 1, unless the file counts from 0.
    lowest: usize,
    highest: usize,
    has_queries: bool,
}

impl Extent {
    fn of(file: &str, text: &str) -> Result<Self> {
        let mut extent = Self {
            rows: 0,
            lowest: 1,
            highest: 0,
            has_queries: false,
        };
        for row in rows(text) {
            let line = row.line;
            (extent.add(row)).map_err(|problem| Error::file(file, Some(line), problem))?;
        }
        Ok(extent)
    }

    fn add(&mut self, row: Row<'_>) -> std::result::Result<(), String> {
        if row.label.contains([':', ',']) {
            return Err(format!(
                "a LIBSVM row starts with a single label, but this one starts with {}; give each row one label",
                quoted(row.label)
            ));
        }
        let mut previous = None;
        for entry in row.entries {
            let problem = match index_and_value(entry) {
                None => "is not of the form `index:value`; correct it".to_owned(),
                Some((index, _)) if index > HIGHEST_INDEX => format!(
                    "has an index over the limit of {HIGHEST_INDEX}; number the features without gaps, or keep fewer"
                ),
                Some((index, _)) if Some(index) <= previous => {
                    "does not have a higher index than the one before; sort the row and give each index once".to_owned()
                }
                Some((index, _)) => {
                    previous = Some(index);
                    self.lowest = self.lowest.min(index);
                    self.highest = self.highest.max(index);
                    continue;
                }
            };
            return Err(format!("the entry {} {problem}", quoted(entry)));
        }
        self.rows += 1;
        self.has_queries |= row.query.is_some();
        Ok(())
    }

    fn schema(&self) -> Schema {
        let mut names = vec![LABEL.to_owned()];
        names.extend((self.lowest..=self.highest).map(|index| format!("x{index}")));
        names.extend(self.has_queries.then(|| QUERY.to_owned()));
        Schema {
            names,
            aside: usize::from(self.has_queries),
            ..Schema::default()
        }
    }
}

pub(super) fn read(file: &str, text: &str, options: &ReadOptions) -> Result<Table> {
    let extent = Extent::of(file, text)?;
    let schema = extent.schema();
    let width = schema.names.len();
    let mut grid = Grid::new(file, schema, extent.rows, options)?;
    let zeros: Vec<f64> = (0..width)
        .map(|column| grid.column(column).number(0.0))
        .collect();
    for (at, row) in rows(text).enumerate() {
        grid.push_row(row.line, zeros.iter().copied());
        let label =
            (grid.column(0).numeral(row.label)).unwrap_or_else(|| grid.column(0).text(row.label));
        grid.set(at, 0, label);
        if extent.has_queries {
            let query = grid.column(width - 1).text(row.query.unwrap_or_default());
            grid.set(at, width - 1, query);
        }
        for (index, value) in row.entries.filter_map(index_and_value) {
            let column = index + 1 - extent.lowest;
            let Some(cell) = grid.column(column).numeral(value) else {
                let problem = format!(
                    "index {index} has {} where a number is expected; correct it, or pass --na {} if it means missing",
                    quoted(value),
                    argument(value)
                );
                return Err(Error::file(file, Some(row.line), problem));
            };
            grid.set(at, column, cell);
        }
    }
    let mut table = grid.finish();
    table.usual_target = Some(LABEL);
    table.implied = |name| name.strip_prefix('x')?.parse::<usize>().ok().map(|_| 0.0);
    if extent.has_queries {
        table.note(format!(
            "the query ids are no feature; --group {QUERY} keeps the rows of a query together"
        ));
    }
    Ok(table)
}
