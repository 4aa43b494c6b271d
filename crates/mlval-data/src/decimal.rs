//! Numbers as labels. They are compared digit by digit, since f64 would merge long ids.

use std::cmp::Ordering;
use std::fmt;

/// The most zeros written out before a label switches to an exponent.
const MOST_ZEROS: i64 = 30;

/// An exact number, `sign × 0.digits × 10^point`, whose digits neither start nor end in 0.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Decimal {
    sign: i8,
    point: i64,
    digits: String,
}

impl Decimal {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (sign, text) = match text.strip_prefix('-') {
            Some(rest) => (-1, rest),
            None => (1, text.strip_prefix('+').unwrap_or(text)),
        };
        let (mantissa, exponent) = match text.split_once(['e', 'E']) {
            Some((mantissa, exponent)) => (mantissa, exponent.parse::<i32>().ok()?),
            None => (text, 0),
        };
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let all = [whole, fraction].concat();
        if all.is_empty() || !all.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let significant = all.trim_start_matches('0');
        let point = significant.len() as i64 - fraction.len() as i64 + i64::from(exponent);
        let digits = significant.trim_end_matches('0').to_owned();
        let (sign, point) = if digits.is_empty() {
            (0, 0)
        } else {
            (sign, point)
        };
        Some(Self {
            sign,
            point,
            digits,
        })
    }
}

impl Ord for Decimal {
    fn cmp(&self, other: &Self) -> Ordering {
        let size = (self.point, &self.digits).cmp(&(other.point, &other.digits));
        let size = if self.sign < 0 { size.reverse() } else { size };
        self.sign.cmp(&other.sign).then(size)
    }
}

impl PartialOrd for Decimal {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            sign,
            point,
            digits,
        } = self;
        let minus = if *sign < 0 { "-" } else { "" };
        let trailing = point - digits.len() as i64;
        let zeros = |count: i64| "0".repeat(count as usize);
        if *sign == 0 {
            f.write_str("0")
        } else if trailing > MOST_ZEROS || -point > MOST_ZEROS {
            write!(f, "{minus}{digits}e{trailing}")
        } else if trailing >= 0 {
            write!(f, "{minus}{digits}{}", zeros(trailing))
        } else if *point <= 0 {
            write!(f, "{minus}0.{}{digits}", zeros(-point))
        } else {
            let (whole, fraction) = digits.split_at(*point as usize);
            write!(f, "{minus}{whole}.{fraction}")
        }
    }
}
