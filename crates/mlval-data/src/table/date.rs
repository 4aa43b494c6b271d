//! One date in any of its usual spellings, with each way in which it can be read.

use jiff::Timestamp;
use jiff::civil::{self, Date, DateTime};
use jiff::fmt::strtime;
use jiff::tz::Offset;

const LONGEST: usize = 64;
const CLOCKS: [&str; 4] = ["%I:%M:%S%.f %p", "%I:%M %p", "%H:%M:%S%.f", "%H:%M"];

#[derive(Clone, Copy)]
pub(crate) struct Time {
    /// Seconds since 1970 with the day, the month or a two-digit year first. A spelling that
    /// leaves no choice has the same value in all three.
    pub(super) readings: [Option<f64>; 3],
    pub(super) has_offset: bool,
}

/// A month, a date, or a date with a time of day.
pub(crate) fn parse_time(text: &str) -> Option<Time> {
    if text.len() > LONGEST || !text.bytes().any(|byte| byte.is_ascii_digit()) {
        return None;
    }
    iso(text).or_else(|| spelled(text))
}

fn iso(text: &str) -> Option<Time> {
    if text.as_bytes().get(4) != Some(&b'-') {
        return None;
    }
    let (instant, has_offset) = match text.parse::<Timestamp>() {
        Ok(instant) => (instant, true),
        Err(_) => (Offset::UTC.to_timestamp(text.parse().ok()?).ok()?, false),
    };
    Some(Time {
        readings: [Some(instant.as_duration().as_secs_f64()); 3],
        has_offset,
    })
}

fn spelled(text: &str) -> Option<Time> {
    let (day, (clock, offset)) = match text.find(':') {
        Some(colon) => {
            let day = text[..colon].trim_end_matches(|c: char| c.is_ascii_digit());
            let clock = clock(&text[day.len()..])?;
            (day.strip_suffix([' ', 'T'])?, clock)
        }
        None => (text, (civil::Time::midnight(), None)),
    };
    let seconds = |date| {
        let time = DateTime::from_parts(date, clock);
        let instant = offset.unwrap_or(Offset::UTC).to_timestamp(time).ok()?;
        Some(instant.as_duration().as_secs_f64())
    };
    let readings = dates(day)?.map(|date| date.and_then(seconds));
    readings.iter().any(Option::is_some).then_some(Time {
        readings,
        has_offset: offset.is_some(),
    })
}

fn clock(text: &str) -> Option<(civil::Time, Option<Offset>)> {
    let (time, length) = CLOCKS.iter().find_map(|format| {
        let (parsed, length) = strtime::BrokenDownTime::parse_prefix(format, text).ok()?;
        Some((parsed.to_time().ok()?, length))
    })?;
    let offset = match text.get(length..)?.trim() {
        "" => None,
        "Z" | "UTC" | "GMT" => Some(Offset::UTC),
        zone => (["%z", "%:z"].iter())
            .find_map(|format| strtime::parse(format, zone).ok())?
            .offset(),
    };
    Some((time, offset))
}

/// As [`Time::readings`].
fn dates(text: &str) -> Option<[Option<Date>; 3]> {
    let is_weekday = |field: &&str| named(field, ["%a", "%A"]).is_some();
    let fields: Vec<&str> = (text.split(['-', '/', '.', ',', ' ']))
        .filter(|field| !field.is_empty())
        .skip_while(is_weekday)
        .collect();
    let is_name = |field: &str| field.starts_with(char::is_alphabetic);
    // Without a month's name, `1 2 2024` and `1,2024` are more likely anything else.
    let has_digits_only = !fields.iter().any(|field| is_name(field));
    if has_digits_only && !text.contains(['-', '/']) && text.matches('.').count() < 2 {
        return None;
    }
    let only = |date| Some([date; 3]);
    if !text.starts_with(char::is_alphanumeric) {
        return None;
    }
    match fields[..] {
        [year, month] | [month, year] if is_full_year(year) => only(date(year, month, "1")),
        [year, month, day] if is_full_year(year) => only(date(year, month, day)),
        [month, day, year] | [day, month, year] if is_name(month) => only(date(year, month, day)),
        [a, b, c] => Some([
            date(c, b, a),
            date(c, a, b),
            date(a, b, c).filter(|_| b.len() == 2 && c.len() == 2),
        ]),
        _ => None,
    }
}

fn is_full_year(field: &str) -> bool {
    field.len() == 4 && field.bytes().all(|byte| byte.is_ascii_digit())
}

fn date(year: &str, month: &str, day: &str) -> Option<Date> {
    let year = match year.len() {
        4 => year.parse().ok()?,
        2 => strtime::parse("%y", year).ok()?.year()?,
        _ => return None,
    };
    let small = |field: &str| field.parse::<i8>().ok().filter(|_| field.len() <= 2);
    let month = match month.eq_ignore_ascii_case("sept") {
        true => 9,
        false => small(month).or_else(|| named(month, ["%b", "%B"])?.month())?,
    };
    let ordinal = ["st", "nd", "rd", "th"]
        .iter()
        .find_map(|end| day.strip_suffix(end));
    Date::new(year, month, small(ordinal.unwrap_or(day))?).ok()
}

/// A month or a weekday by its English name.
fn named(field: &str, formats: [&str; 2]) -> Option<strtime::BrokenDownTime> {
    let parse = |format: &&str| strtime::parse(format, field).ok();
    (field.starts_with(char::is_alphabetic))
        .then(|| formats.iter().find_map(parse))
        .flatten()
}
