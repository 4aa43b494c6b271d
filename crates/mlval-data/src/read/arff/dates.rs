//! The values of a date attribute, whose pattern is in the notation of Java's `SimpleDateFormat`.

use jiff::Timestamp;
use jiff::civil::{Date, DateTime};
use jiff::fmt::strtime;

use crate::names::quoted;

pub(super) struct DatePattern {
    pub written: String,
    /// The same for `strptime`, or `None` for ISO 8601.
    directives: Option<String>,
}

impl DatePattern {
    pub fn iso() -> Self {
        Self {
            written: "yyyy-MM-dd'T'HH:mm:ss".to_owned(),
            directives: None,
        }
    }

    pub fn new(written: &str) -> Result<Self, String> {
        let chars: Vec<char> = written.chars().collect();
        let (mut directives, mut is_literal) = (String::new(), false);
        for run in chars.chunk_by(|a, b| a == b) {
            let (c, count) = (run[0], run.len());
            match c {
                '\'' => {
                    directives.push_str(&"'".repeat(count / 2));
                    is_literal ^= count % 2 == 1;
                }
                '%' => directives.push_str(&"%%".repeat(count)),
                _ if is_literal || !c.is_ascii_alphabetic() => directives.extend(run),
                _ => directives.push_str(directive(c, count).ok_or_else(|| {
                    format!(
                        "the date pattern {} has `{c}`, which is not supported; write the dates like 2024-01-31T09:30:00 and remove the pattern",
                        quoted(written)
                    )
                })?),
            }
        }
        Ok(Self {
            written: written.to_owned(),
            directives: Some(directives),
        })
    }

    /// The value in ISO 8601, if it fits the pattern. Parts that the pattern lacks are the lowest.
    pub fn to_iso(&self, text: &str) -> Option<String> {
        let Some(directives) = &self.directives else {
            let is_iso = text.parse::<DateTime>().is_ok() || text.parse::<Timestamp>().is_ok();
            return is_iso.then(|| text.to_owned());
        };
        let text = match text.strip_suffix('Z') {
            Some(rest) if directives.ends_with("%:z") => format!("{rest}+00:00"),
            Some(rest) if directives.ends_with("%z") => format!("{rest}+0000"),
            _ => text.to_owned(),
        };
        let parts = strtime::parse(directives, text).ok()?;
        let date = match parts.day_of_year() {
            Some(_) => parts.to_date(),
            None => Date::new(
                parts.year().unwrap_or(1970),
                parts.month().unwrap_or(1),
                parts.day().unwrap_or(1),
            ),
        };
        let time = date.ok()?.to_datetime(parts.to_time().ok()?);
        Some(match parts.offset() {
            Some(offset) => offset.to_timestamp(time).ok()?.to_string(),
            None if parts.hour().is_none() => time.date().to_string(),
            None => time.to_string(),
        })
    }
}

fn directive(letter: char, count: usize) -> Option<&'static str> {
    Some(match (letter, count) {
        ('y', 2) => "%y",
        ('y', _) => "%Y",
        ('M', 1 | 2) => "%m",
        ('M', 3) => "%b",
        ('M', _) => "%B",
        ('d', _) => "%d",
        ('D', _) => "%j",
        ('E', 1..=3) => "%a",
        ('E', _) => "%A",
        ('H', _) => "%H",
        ('h', _) => "%I",
        ('a', _) => "%p",
        ('m', _) => "%M",
        ('s', _) => "%S",
        ('S', _) => "%f",
        ('X', 3) => "%:z",
        ('Z', _) | ('X', 2) => "%z",
        _ => return None,
    })
}
