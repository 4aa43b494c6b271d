//! Plain decimals, which fill most large files, parsed without a branch for each digit or sign.
//!
//! Whatever is not taken here goes to a general parser, which gives the same bits.

const ONES: u64 = u64::MAX / 255;
const MOST_DIGITS: usize = 24;
const POWERS: [u64; 9] = [
    1,
    10,
    100,
    1_000,
    10_000,
    100_000,
    1_000_000,
    10_000_000,
    100_000_000,
];
/// For each `k`, the leading 64 bits of `10^-k`, rounded down, and how far below 1 they end.
const RECIPROCALS: [(u64, u32); MOST_DIGITS] = {
    let mut table = [(1 << 63, 63); MOST_DIGITS];
    let mut k = 1;
    while k < MOST_DIGITS {
        let fives = 5_u128.pow(k as u32);
        let shift = 64 + fives.ilog2();
        table[k] = (((1 << shift) / fives) as u64, shift + k as u32);
        k += 1;
    }
    table
};

/// Fills `values` from the cells at the start of `text`, up to the end of the row or a cell that is no
/// plain decimal with its column's mark. Returns their number, and where the last of them ends.
#[inline(never)]
pub(super) fn decimals(
    text: &[u8],
    separator: u8,
    marks: &[u8],
    values: &mut [f64],
) -> (usize, usize) {
    let (mut base, mut taken, mut start) = (0, 0, 0);
    let count = marks.len().min(values.len());
    // All ends in a window are found first, so that no cell waits for the one before it.
    'row: while let Some(window) = text[base..].first_chunk::<96>()
        && let Some(scanned) = window.first_chunk()
        && let mut ends @ 1.. = boundaries(scanned, separator)
    {
        while ends != 0 {
            let end = ends.trailing_zeros() as usize;
            ends &= ends - 1;
            if taken < count
                && marks[taken] != 0
                && let Some(cell) = window[start..].first_chunk()
                && let Some(value) = decimal(cell, end - start, marks[taken])
            {
                values[taken] = value;
                (taken, start) = (taken + 1, end + 1);
                if window[end] == separator {
                    continue;
                }
            }
            break 'row;
        }
        (base, start) = (base + start, 0);
    }
    (taken, (base + start).saturating_sub(1))
}

/// A bit for each byte that is the separator or a line end.
#[inline]
fn boundaries(bytes: &[u8; 64], separator: u8) -> u64 {
    let flags = bytes.map(|byte| u8::from((byte == separator) | (byte == b'\n') | (byte == b'\r')));
    let packed =
        |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    let eights = flags.as_chunks().0.iter().rev();
    eights.fold(0, |bits, eight| (bits << 8) | packed(eight))
}

/// The first `length` bytes of `cell`, if they have the form `-12` or `-12.5` with the given
/// decimal `mark`, and up to 7 digits before it.
#[inline]
fn decimal(cell: &[u8; 32], length: usize, mark: u8) -> Option<f64> {
    let sign = usize::from(cell[0] == b'-');
    let word =
        |at: usize| Some(u64::from_le_bytes(*cell[sign + at..].first_chunk()?) ^ (ONES * 48));
    let (first, length) = (word(0)?, length.checked_sub(sign)?);
    let whole = non_digits(first).trailing_zeros() as usize / 8;
    let has_mark = whole < length;
    if !(1..8).contains(&whole) || (has_mark & (cell[sign + whole] != mark)) {
        return None;
    }
    let count = length - usize::from(has_mark);
    let fraction = count.checked_sub(whole)?;
    let before = (1 << (8 * whole)) - 1;
    let joined = (first & before) | (word(1)? & !before);
    let size = if count <= 8 {
        // Both are exact, so the one division rounds correctly.
        integer(joined, count)? as i64 as f64 / POWERS[fraction] as i64 as f64
    } else if count <= MOST_DIGITS {
        let second = (count - 8).min(8);
        let third = count - 8 - second;
        let leading = integer(joined, 8)? * POWERS[second] + integer(word(9)?, second)?;
        let digits = (leading.checked_mul(POWERS[third])?).checked_add(integer(word(17)?, third)?);
        scaled(digits?, fraction)?
    } else {
        return None;
    };
    Some(f64::from_bits(size.to_bits() | ((sign as u64) << 63)))
}

/// Zero if every byte is below 10; otherwise its lowest bit is in the first byte that is not.
#[inline]
fn non_digits(word: u64) -> u64 {
    (word.wrapping_add(ONES * 0x76) | word) & (ONES * 0x80)
}

/// The first `count` bytes, if they are digits, merged in pairs, fours and eights.
#[inline]
fn integer(word: u64, count: usize) -> Option<u64> {
    let word = word.unbounded_shl(64 - 8 * count as u32);
    let pairs = word.wrapping_mul((10 << 8) + 1) >> 8;
    let fours = (pairs & 0x00ff_00ff_00ff_00ff).wrapping_mul((100 << 16) + 1) >> 16;
    let eights = (fours & 0x0000_ffff_0000_ffff).wrapping_mul((10_000 << 32) + 1) >> 32;
    (non_digits(word) == 0).then_some(eights)
}

/// `digits / 10^fraction`, unless it lies too near the middle of two floats to tell.
#[inline]
fn scaled(digits: u64, fraction: usize) -> Option<f64> {
    let (reciprocal, shift) = *RECIPROCALS.get(fraction)?;
    let lead = digits.leading_zeros();
    let product = u128::from(digits.wrapping_shl(lead)) * u128::from(reciprocal);
    // Two roundings down lose under 2 in all; if both ends round alike, so does all between.
    let low = (product >> 65) as i64;
    let power_of_two = f64::from_bits(u64::from(1023 + 65 - shift - lead) << 52);
    (low as f64 == (low + 2) as f64).then_some(low as f64 * power_of_two)
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// Whether the text was taken; if so, it must have the standard library's bits.
    fn check(text: &[u8]) -> bool {
        let mut cell = [b'7'; 32];
        cell[..text.len()].copy_from_slice(text);
        cell[text.len()] = b',';
        let value = decimal(&cell, text.len(), b'.');
        if let Some(value) = value {
            let spelling = str::from_utf8(text).unwrap();
            let expected: f64 = spelling.parse().unwrap();
            assert_eq!(value.to_bits(), expected.to_bits(), "{spelling}");
        }
        value.is_some()
    }

    #[test]
    fn random_text_is_read_as_the_standard_library_reads_it() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
        let alphabet = [&b"0123456789".repeat(12)[..], b"00000.-/:\xb5"].concat();
        let mut taken = 0;
        for _ in 0..300_000 {
            let mut text = [0; 28].map(|_| *alphabet.choose(&mut random).unwrap());
            text[random.random_range(0..10)] = b'.';
            if random.random() {
                text[0] = b'-';
            }
            taken += usize::from(check(&text[..random.random_range(0..28)]));
        }
        assert!(taken > 100_000, "{taken}");
    }

    #[test]
    fn numbers_near_the_middle_of_two_floats_round_correctly() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut taken = 0;
        for _ in 0..50_000 {
            // From 2^20 floats are 2^-32 apart, so this is a middle, cut to 12 decimals.
            let middle = u128::from(2 * random.random_range(0..1_u64 << 32) + 1);
            let whole = random.random_range(1 << 20..1 << 21);
            for step in 0..3 {
                let fraction = ((middle * 10_u128.pow(12)) >> 33) + step;
                taken += usize::from(check(format!("{whole}.{fraction:012}").as_bytes()));
            }
            let small = random.random::<f64>() / 10_f64.powi(random.random_range(0..6));
            check(small.to_string().as_bytes());
        }
        assert!((50_000..150_000).contains(&taken), "{taken}");
    }
}
