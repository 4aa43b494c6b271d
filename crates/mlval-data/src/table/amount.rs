//! One number as people write it: `$1,234.50`, `12 %`, `1.234,5 €`, `(1 200)`.

use super::cell::parse_number;

/// A sign that ends in another comes after it.
const UNITS: [&str; 18] = [
    "%", "$", "€", "£", "¥", "₹", "₩", "₽", "₺", "R$", "US$", "USD", "EUR", "GBP", "CHF", "kr",
    "Kč", "zł",
];
/// Where one of these leads a number, a comma sets off thousands.
const COMMA_CURRENCIES: [&str; 5] = ["$", "£", "¥", "₹", "₩"];
/// These set off thousands and never decimals.
const GAPS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

/// The decimal mark of a column. The other of the two may set off its thousands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum DecimalMark {
    Point,
    Comma,
}

impl DecimalMark {
    pub fn symbol(self) -> char {
        match self {
            Self::Point => '.',
            Self::Comma => ',',
        }
    }

    pub fn other(self) -> Self {
        match self {
            Self::Point => Self::Comma,
            Self::Comma => Self::Point,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Amount<'a> {
    /// A currency or `%`; empty if there is none.
    pub unit: &'static str,
    is_negative: bool,
    has_comma_currency: bool,
    /// With their marks.
    digits: &'a str,
}

impl<'a> Amount<'a> {
    /// Takes off the sign and the unit. What is left may still be no number.
    pub fn new(text: &'a str) -> Option<Self> {
        let bracketed = text.strip_prefix('(').and_then(|t| t.strip_suffix(')'));
        let (outer_minus, text) = without_sign(bracketed.unwrap_or(text));
        let leading = |unit: &&'static str| Some((*unit, text.strip_prefix(unit)?, true));
        let trailing = |unit: &&'static str| Some((*unit, text.strip_suffix(unit)?, false));
        let (unit, text, is_leading) = (UNITS.iter().find_map(leading))
            .or_else(|| UNITS.iter().rev().find_map(trailing))
            .unwrap_or(("", text, false));
        let (inner_minus, digits) = match is_leading {
            true => without_sign(text.trim()),
            false => (false, text.trim()),
        };
        let minuses = [bracketed.is_some(), outer_minus, inner_minus];
        let minuses = minuses.into_iter().filter(|&minus| minus).count();
        let is_digits = digits.ends_with(|c: char| c.is_ascii_digit())
            && (digits.chars()).all(|c| matches!(c, '0'..='9' | '.' | ',') || GAPS.contains(&c));
        (is_digits && minuses < 2).then_some(Self {
            unit,
            is_negative: minuses == 1,
            has_comma_currency: is_leading && COMMA_CURRENCIES.contains(&unit),
            digits,
        })
    }

    /// The value in a column with this decimal mark. A percentage is a fraction.
    pub fn value(self, mark: DecimalMark) -> Option<f64> {
        let (whole, fraction) = self.parts(mark)?;
        let mut text = String::with_capacity(self.digits.len() + 5);
        text.extend(self.is_negative.then_some('-'));
        text.extend(whole.chars().filter(char::is_ascii_digit));
        text.extend([".", fraction, if self.unit == "%" { "e-2" } else { "" }]);
        parse_number(&text).filter(|value| value.is_finite())
    }

    pub fn fits(self, mark: DecimalMark) -> bool {
        self.parts(mark).is_some()
    }

    /// The decimal mark that this spelling leaves no doubt of.
    pub fn shown_mark(self) -> Option<DecimalMark> {
        match (self.fits(DecimalMark::Point), self.fits(DecimalMark::Comma)) {
            (true, false) => Some(DecimalMark::Point),
            (false, true) => Some(DecimalMark::Comma),
            (true, true) if self.has_comma_currency && self.has(DecimalMark::Comma) => {
                Some(DecimalMark::Point)
            }
            _ => None,
        }
    }

    pub fn has(self, mark: DecimalMark) -> bool {
        self.digits.contains(mark.symbol())
    }

    /// The digits before and after the decimal mark, if thousands are set off where they belong.
    fn parts(self, mark: DecimalMark) -> Option<(&'a str, &'a str)> {
        let (whole, fraction) =
            (self.digits.split_once(mark.symbol())).unwrap_or((self.digits, ""));
        let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        let is_grouped = |separator: char| {
            let mut groups = whole.split(separator);
            let (first, last) = (groups.next()?, groups.next_back()?);
            let middle = groups.clone().next().map_or(3, str::len);
            // India writes 12,34,567.
            let is_regular = (middle == 3 || (middle == 2 && separator == ','))
                && groups.all(|group| group.len() == middle && is_digits(group));
            let leads = (1..=middle).contains(&first.len()) && !first.starts_with('0');
            Some(is_regular && leads && last.len() == 3 && is_digits(first) && is_digits(last))
        };
        let is_whole = match whole.chars().find(|c| !c.is_ascii_digit()) {
            Some(separator) => is_grouped(separator)?,
            None => true,
        };
        (is_whole && is_digits(fraction)).then_some((whole, fraction))
    }
}

fn without_sign(text: &str) -> (bool, &str) {
    match text.strip_prefix(['-', '−']) {
        Some(rest) => (true, rest),
        None => (false, text.strip_prefix('+').unwrap_or(text)),
    }
}

/// The letters after a number, as in `12.5 kg`.
pub(super) fn unit_after_number(text: &str) -> Option<&str> {
    let (number, unit) = text.split_at(text.find(|c: char| c.is_alphabetic() || c == '°')?);
    Amount::new(number.trim()).map(|_| unit)
}
