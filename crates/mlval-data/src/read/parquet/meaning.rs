//! What the stored integers and bytes of a Parquet column stand for.

use std::borrow::Cow;

use jiff::SignedDuration;
use jiff::civil::{DateTime, datetime};
use parquet::basic::{ConvertedType, LogicalType, TimeUnit};
use parquet::data_type::Int96;
use parquet::schema::types::ColumnDescriptor;

use crate::table::cell::EXACT_BELOW;

const NANOS_PER_DAY: i128 = 86_400_000_000_000;
const JULIAN_DAY_OF_1970: i128 = 2_440_588;

/// One cell.
pub(super) enum Value<'a> {
    Number(f64),
    /// A float of fewer bits, and how a number is rounded to them.
    Narrow(f64, fn(f64) -> f64),
    /// A number that an f64 may not hold exactly.
    Numeral(String),
    Text(Cow<'a, str>),
}

/// A value, or what the column holds instead.
pub(super) type Outcome<'a> = Result<Value<'a>, &'static str>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Meaning {
    Plain,
    Unsigned,
    Decimal {
        scale: i32,
    },
    Date,
    /// With the nanoseconds in its unit.
    TimeOfDay(i128),
    Timestamp {
        unit: i128,
        is_utc: bool,
    },
    Half,
    Uuid,
}

impl Meaning {
    pub fn of(column: &ColumnDescriptor) -> Self {
        use ConvertedType as Old;
        let nanos = |unit: &TimeUnit| match unit {
            TimeUnit::MILLIS => 1_000_000,
            TimeUnit::MICROS => 1_000,
            TimeUnit::NANOS => 1,
        };
        let utc = |unit| Self::Timestamp { unit, is_utc: true };
        match (column.logical_type_ref(), column.converted_type()) {
            (Some(LogicalType::Timestamp(kind)), _) => Self::Timestamp {
                unit: nanos(&kind.unit),
                is_utc: kind.is_adjusted_to_u_t_c,
            },
            (Some(LogicalType::Time(kind)), _) => Self::TimeOfDay(nanos(&kind.unit)),
            (Some(LogicalType::Float16), _) => Self::Half,
            (Some(LogicalType::Uuid), _) => Self::Uuid,
            // The crate fills in the older annotation from the newer, wherever there is one.
            (_, Old::DECIMAL) => Self::Decimal {
                scale: column.type_scale(),
            },
            (_, Old::DATE) => Self::Date,
            (_, Old::UINT_32 | Old::UINT_64) => Self::Unsigned,
            (_, Old::TIMESTAMP_MILLIS) => utc(1_000_000),
            (_, Old::TIMESTAMP_MICROS) => utc(1_000),
            (_, Old::TIME_MILLIS) => Self::TimeOfDay(1_000_000),
            (_, Old::TIME_MICROS) => Self::TimeOfDay(1_000),
            _ => Self::Plain,
        }
    }

    /// From the same bits read with a sign and without.
    pub fn integer(self, signed: i64, unsigned: u64) -> Outcome<'static> {
        let value = i128::from(signed);
        let text = match self {
            Self::Unsigned => return Ok(whole(unsigned.into())),
            Self::Decimal { scale } => return Ok(decimal(value, scale)),
            Self::Date => civil(value * NANOS_PER_DAY)?.date().to_string(),
            Self::TimeOfDay(unit) => civil(value * unit)?.time().to_string(),
            Self::Timestamp { unit, is_utc: true } => format!("{}Z", civil(value * unit)?),
            Self::Timestamp { unit, .. } => civil(value * unit)?.to_string(),
            _ => return Ok(whole(value)),
        };
        Ok(Value::Text(text.into()))
    }

    pub fn bytes(self, bytes: &[u8]) -> Outcome<'_> {
        match (self, bytes) {
            (Self::Decimal { scale }, [first, ..]) => {
                let sign = if first.cast_signed() < 0 { -1 } else { 0 };
                let shift = |sum: i128, &byte| Some(sum.checked_mul(256)? + i128::from(byte));
                let digits = bytes.iter().try_fold(sign, shift);
                digits
                    .map(|digits| decimal(digits, scale))
                    .ok_or("a decimal of over 38 digits")
            }
            (Self::Half, &[low, high]) => {
                let value = half::f16::from_le_bytes([low, high]).into();
                Ok(Value::Narrow(value, |wide| {
                    half::f16::from_f64(wide).into()
                }))
            }
            (Self::Uuid, _) if bytes.len() == 16 => {
                let hex = |part: &[u8]| {
                    part.iter()
                        .map(|byte| format!("{byte:02x}"))
                        .collect::<String>()
                };
                let parts = [0..4, 4..6, 6..8, 8..10, 10..16].map(|part| hex(&bytes[part]));
                Ok(Value::Text(parts.join("-").into()))
            }
            _ => (str::from_utf8(bytes).map(|text| Value::Text(text.into())))
                .map_err(|_| "bytes that are not UTF-8 text"),
        }
    }
}

/// The timestamp that Spark and Hive write: nanoseconds and a Julian day.
pub(super) fn legacy_timestamp(value: &Int96) -> Outcome<'static> {
    let word = |at: usize| i128::from(value.data()[at]);
    let nanos = (word(2) - JULIAN_DAY_OF_1970) * NANOS_PER_DAY + (word(1) << 32) + word(0);
    Ok(Value::Text(civil(nanos)?.to_string().into()))
}

/// Not through a timestamp, whose range lacks the 9999-12-31 that often marks "no end".
fn civil(nanos: i128) -> Result<DateTime, &'static str> {
    (SignedDuration::try_from_nanos_i128(nanos))
        .and_then(|since| datetime(1970, 1, 1, 0, 0, 0, 0).checked_add(since).ok())
        .ok_or("a time beyond the years -9999 to 9999")
}

fn whole(value: i128) -> Value<'static> {
    match value.abs() < EXACT_BELOW as i128 {
        true => Value::Number(value as i64 as f64),
        false => Value::Numeral(value.to_string()),
    }
}

fn decimal(digits: i128, scale: i32) -> Value<'static> {
    Value::Numeral(match scale {
        0 => digits.to_string(),
        _ => format!("{digits}e{}", -scale),
    })
}
