//! A column as times.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;

use super::TableColumn;
use super::cell::Cell;
use crate::Result;
use crate::names::quoted;

#[derive(Clone, Copy)]
pub(crate) struct Time {
    seconds: f64,
    has_offset: bool,
}

/// An ISO 8601 month, date or date-time.
pub(crate) fn parse_time(text: &str) -> Option<Time> {
    if text.as_bytes().get(4) != Some(&b'-') {
        return None;
    }
    if text.len() == "2024-01".len() {
        return parse_time(&format!("{text}-01"));
    }
    let (instant, has_offset) = match text.parse::<Timestamp>() {
        Ok(instant) => (instant, true),
        Err(_) => (
            Offset::UTC
                .to_timestamp(text.parse::<DateTime>().ok()?)
                .ok()?,
            false,
        ),
    };
    Some(Time {
        seconds: instant.as_duration().as_secs_f64(),
        has_offset,
    })
}

impl TableColumn<'_> {
    /// The cells as times, with NaN for a missing one.
    ///
    /// Numbers stay as they are. ISO 8601 dates and date-times become seconds since 1970, and
    /// are taken as UTC where none has an offset.
    pub fn times(self) -> Result<Vec<f64>> {
        let parsed: Vec<Option<Time>> = self.words().map(parse_time).collect();
        let time = |cell| {
            if let Cell::Word(word) = cell {
                parsed[word]
            } else {
                None
            }
        };
        let first = self.cells().find_map(time);
        let is_number = |text: &str| super::cell::parse_number(text).is_some();
        if first.is_none() && self.texts().next().is_none_or(|text| is_number(&text)) {
            return self.numbers();
        }
        let seconds = |(row, cell)| {
            let Some(text) = self.text(cell) else {
                return Ok(f64::NAN);
            };
            let problem = match (time(cell), first) {
                (Some(time), Some(first)) if time.has_offset == first.has_offset => {
                    return Ok(time.seconds);
                }
                (Some(_), _) => {
                    "but only some of its times have a UTC offset; give all of them one, or none"
                }
                (None, _) => {
                    "which is not an ISO date; write all times like 2024-01-31 or 2024-01-31 09:30:00, or all as numbers"
                }
            };
            Err(self.error(row, format!("has {}, {problem}", quoted(&text))))
        };
        self.cells().enumerate().map(seconds).collect()
    }
}
