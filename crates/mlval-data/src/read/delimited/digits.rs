//! Short decimals, which fill most large files, parsed without a branch for each digit or sign.

const ONES: u128 = u128::MAX / 255;
const MOST_DIGITS: usize = 8;
const POWERS: [u64; MOST_DIGITS + 1] = [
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

/// The number of the form `-12.5` at the start of `text`, and its length.
///
/// It has at most 15 digits, so they and their power of ten are exact, and the one division rounds
/// correctly. Anything longer, or too near the end of the text, gives `None`.
#[inline]
pub(super) fn short_decimal(text: &[u8]) -> Option<(f64, usize)> {
    let window: &[u8; 32] = text.first_chunk()?;
    let sign = usize::from(window[0] == b'-');
    let values = u128::from_le_bytes(*window.first_chunk()?) ^ (ONES * u128::from(b'0'));
    // The top bit of each byte that is neither a digit nor the sign.
    let others = (((values & (ONES * 0x7f)) + ONES * 0x76) | values) & (ONES * 0x80);
    let others = others ^ ((sign as u128) << 7);
    let first = |mask: u128| mask.trailing_zeros() as usize / 8;
    let point = first(others);
    let end = match window[point] {
        b'.' => first(others & others.wrapping_sub(1)),
        _ => point,
    };
    let (whole, fraction) = (point - sign, end.saturating_sub(point + 1));
    if end > 15 || whole == 0 || whole > MOST_DIGITS || fraction > MOST_DIGITS {
        return None;
    }
    let digits = integer(&window[sign..], whole)? * POWERS[fraction]
        + integer(&window[point + 1..], fraction)?;
    let size = digits as i64 as f64 / POWERS[fraction] as i64 as f64;
    Some((f64::from_bits(size.to_bits() | ((sign as u64) << 63)), end))
}

/// The first `count` bytes, which are digits, merged in pairs, fours and eights.
#[inline]
fn integer(bytes: &[u8], count: usize) -> Option<u64> {
    let word = u64::from_le_bytes(*bytes.first_chunk()?).unbounded_shl(64 - 8 * count as u32);
    let pairs = (word & 0x0f0f_0f0f_0f0f_0f0f).wrapping_mul((10 << 8) + 1) >> 8;
    let fours = (pairs & 0x00ff_00ff_00ff_00ff).wrapping_mul((100 << 16) + 1) >> 16;
    Some((fours & 0x0000_ffff_0000_ffff).wrapping_mul((10_000 << 32) + 1) >> 32)
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn it_agrees_with_the_standard_library_bit_for_bit() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
        let alphabet = b"012345678901234567890123456789....-/:,\xb5";
        let mut parsed = 0;
        for _ in 0..200_000 {
            let mut text = [0; 32].map(|_| *alphabet.choose(&mut random).unwrap());
            if random.random() {
                text[0] = b'-';
            }
            if let Some((value, length)) = short_decimal(&text) {
                let spelling = str::from_utf8(&text[..length]).unwrap();
                let expected: f64 = spelling.parse().unwrap();
                assert_eq!(value.to_bits(), expected.to_bits(), "{spelling}");
                assert!(!text[length].is_ascii_digit(), "{spelling}");
                parsed += 1;
            }
        }
        assert!(parsed > 100_000, "{parsed}");
    }
}
