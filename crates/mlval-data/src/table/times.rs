//! A column as times.

use super::TableColumn;
use super::cell::{Cell, parse_number};
use super::date::{Time, parse_time};
use crate::names::quoted;
use crate::{DateOrder, Error, Result};

const ORDERS: [&str; 3] = ["day", "month", "year"];

impl TableColumn<'_> {
    /// The cells as times, with NaN for a missing one.
    ///
    /// Numbers stay as they are. Dates and date-times become seconds since 1970, and are taken
    /// as UTC where none has an offset. A column in which day and month cannot be told apart needs
    /// [`ReadOptions::date_order`](crate::ReadOptions::date_order).
    pub fn times(self) -> Result<Vec<f64>> {
        let parsed: Vec<Option<Time>> = self.words().map(parse_time).collect();
        let time = |cell| match cell {
            Cell::Word(word) => parsed[word],
            _ => None,
        };
        let first = self.cells().find_map(time);
        let is_number = |text: &str| parse_number(text).is_some();
        if first.is_none() && self.texts().next().is_none_or(|text| is_number(&text)) {
            return self.numbers();
        }
        let mut is_possible = match self.table.date_order {
            Some(DateOrder::DayFirst) => [true, false, false],
            Some(DateOrder::MonthFirst) => [false, true, false],
            None => [true; 3],
        };
        for (row, cell) in self.cells().enumerate() {
            let problem = match (time(cell), first) {
                _ if matches!(cell, Cell::Missing) => continue,
                (Some(time), Some(first)) if time.has_offset == first.has_offset => {
                    for (is_possible, reading) in is_possible.iter_mut().zip(time.readings) {
                        *is_possible &= reading.is_some();
                    }
                    match (is_possible.contains(&true), self.table.date_order) {
                        (true, _) => continue,
                        (false, Some(_)) => {
                            "which is no date in the order of --date-order; correct one or the other"
                        }
                        (false, None) => {
                            "but the dates above have day and month in another order; write them all in one order"
                        }
                    }
                }
                (Some(_), _) => {
                    "but only some of its times have a UTC offset; give all of them one, or none"
                }
                (None, _) => {
                    "which is not a date; write all times like 2024-01-31, 31/01/2024 or 31 Jan 2024 09:30, or all as numbers"
                }
            };
            return Err(self.bad_time(row, cell, problem));
        }
        let orders: Vec<usize> = (0..ORDERS.len()).filter(|&o| is_possible[o]).collect();
        let seconds = |(row, cell)| {
            let Some(Time { readings, .. }) = time(cell) else {
                return Ok(f64::NAN);
            };
            match orders.iter().find(|&&o| readings[o] != readings[orders[0]]) {
                None => Ok(readings[orders[0]].unwrap_or(f64::NAN)),
                Some(&other) => {
                    let problem = format!(
                        "and no date in it shows whether the {} or the {} comes first; pass --date-order dmy or --date-order mdy, or write the dates like 2024-01-31",
                        ORDERS[orders[0]], ORDERS[other]
                    );
                    Err(self.bad_time(row, cell, &problem))
                }
            }
        };
        self.cells().enumerate().map(seconds).collect()
    }

    fn bad_time(self, row: usize, cell: Cell, problem: &str) -> Error {
        let text = quoted(&self.text(cell).unwrap_or_default());
        self.error(row, format!("has {text}, {problem}"))
    }
}
