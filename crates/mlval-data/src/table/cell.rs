//! A cell of a table is one f64: a number, plain NaN where it is missing, or a NaN whose
//! payload points into its column's words. So a column may turn out to be text at any row,
//! and a table of numbers becomes a feature matrix in place.

/// From here on f64 skips whole numbers, so a larger number is kept as a word.
pub(crate) const EXACT_BELOW: f64 = (1_u64 << 53) as f64;

const USUAL_MISSING: [&str; 13] = [
    "NA", "na", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NAN", "null", "NULL", "Null", "?",
];

#[derive(Clone, Copy)]
pub(crate) enum Cell {
    Number(f64),
    Word(usize),
    Missing,
}

impl Cell {
    const FIRST_WORD: u64 = 0x7ffc << 48;

    pub fn unpack(packed: f64) -> Self {
        if !packed.is_nan() {
            return Self::Number(packed);
        }
        let word = packed.to_bits().checked_sub(Self::FIRST_WORD);
        word.map_or(Self::Missing, |word| Self::Word(word as usize))
    }

    pub fn pack_word(word: usize) -> f64 {
        f64::from_bits(Self::FIRST_WORD + word as u64)
    }
}

/// A number with a decimal point or a decimal comma. It may be infinite, but is never NaN.
pub(crate) fn parse_number(text: &str) -> Option<f64> {
    let with_comma = || {
        let comma = text.bytes().position(|byte| byte == b',')?;
        let mut buffer = [0; 64];
        let copy = buffer.get_mut(..text.len())?;
        copy.copy_from_slice(text.as_bytes());
        copy[comma] = b'.';
        fast_float2::parse(copy).ok()
    };
    fast_float2::parse(text)
        .ok()
        .or_else(with_comma)
        .filter(|value: &f64| !value.is_nan())
}

/// The cells that mean "missing".
pub(crate) struct Missing {
    words: Vec<String>,
    numbers: Vec<f64>,
}

impl Missing {
    pub fn new(extra: &[String]) -> Self {
        let words: Vec<String> = extra.iter().map(|word| word.trim().to_owned()).collect();
        let numbers = words.iter().filter_map(|word| parse_number(word));
        let numbers = numbers
            .filter(|number| number.abs() < EXACT_BELOW)
            .collect();
        Self { words, numbers }
    }

    pub fn has_word(&self, text: &str) -> bool {
        USUAL_MISSING.contains(&text) || self.words.iter().any(|word| word == text)
    }

    #[inline]
    pub fn has_number(&self, value: f64) -> bool {
        !self.numbers.is_empty() && self.numbers.contains(&value)
    }

    /// For a file that stores fewer digits than were asked for: `round` gives what it would hold.
    #[cfg(feature = "parquet")]
    pub fn has_rounded(&self, value: f64, round: fn(f64) -> f64) -> bool {
        self.numbers.iter().any(|&number| round(number) == value)
    }

    #[inline]
    pub fn blank_numbers(&self, values: &mut [f64]) {
        for number in &self.numbers {
            for value in values.iter_mut().filter(|value| *value == number) {
                *value = f64::NAN;
            }
        }
    }
}
