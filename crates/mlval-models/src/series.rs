//! The exponential and the logarithm as series which, unlike the standard library's, vectorise.

use std::f64::consts::{LN_2, LOG2_E};
use std::ops::{Add, Mul, Sub};

/// A series of more terms aims at every digit of an `f64`.
const SHORT: usize = 10;

/// `f32` or `f64`.
pub(crate) trait Float:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self>
{
    /// Adding this rounds to a whole number, and leaves its biased exponent in the lowest bits.
    const ROUNDER: Self;

    fn of(value: f64) -> Self;

    /// Two to the power of the number that [`ROUNDER`](Self::ROUNDER) was added to.
    fn power_of_two(self) -> Self;

    /// `self * factor + term`.
    fn times_plus(self, factor: Self, term: Self, fused: bool) -> Self;
}

macro_rules! floats {
    ($($float:ident)*) => {$(
        impl Float for $float {
            const ROUNDER: Self =
                (3_u64 << (Self::MANTISSA_DIGITS - 2)) as Self + (Self::MAX_EXP - 1) as Self;

            #[inline(always)]
            fn of(value: f64) -> Self {
                value as Self
            }

            #[inline(always)]
            fn power_of_two(self) -> Self {
                Self::from_bits(self.to_bits() << (Self::MANTISSA_DIGITS - 1))
            }

            #[inline(always)]
            fn times_plus(self, factor: Self, term: Self, fused: bool) -> Self {
                if fused { self.mul_add(factor, term) } else { self * factor + term }
            }
        }
    )*};
}
floats!(f32 f64);

/// e^x, where that is a normal number. 7 `TERMS` give six digits, 9 give nine and 14 give all.
///
/// `fused` must be a constant, and true only in code compiled for processors that can fuse.
#[inline(always)]
pub(crate) fn exp<F: Float, const TERMS: usize>(x: F, fused: bool) -> F {
    /// Two parts of ln 2, the first short enough for its multiples to be exact.
    const PARTS: [f64; 2] = [0.693_359_375, -2.121_944_400_546_905_8e-4];
    let taylor = const {
        let (mut series, mut power) = ([1.0; TERMS], 1);
        while power < TERMS {
            series[power] = series[power - 1] / power as f64;
            power += 1;
        }
        series
    };
    let rounded = x.times_plus(F::of(LOG2_E), F::ROUNDER, fused);
    let twos = rounded - F::ROUNDER;
    let rest = match fused && TERMS <= SHORT {
        true => twos.times_plus(F::of(-LN_2), x, fused),
        false => x - twos * F::of(PARTS[0]) - twos * F::of(PARTS[1]),
    };
    polynomial(&taylor, rest, fused) * rounded.power_of_two()
}

/// ln(1 + x) for `x` from 0 to 1, as 2·atanh(x / (2 + x)).
#[inline(always)]
pub(crate) fn ln_1p(x: f64) -> f64 {
    const TAYLOR: [f64; 16] = {
        let (mut series, mut term) = ([0.0; 16], 0);
        while term < series.len() {
            series[term] = 2.0 / (2 * term + 1) as f64;
            term += 1;
        }
        series
    };
    let ratio = x / (2.0 + x);
    ratio * polynomial(&TAYLOR, ratio * ratio, false)
}

/// Horner's rule. A long series takes its even and odd powers apart, which halves the wait for each
/// product.
#[inline(always)]
fn polynomial<F: Float, const N: usize>(series: &[f64; N], x: F, fused: bool) -> F {
    let (strands, step) = if N <= SHORT { (1, x) } else { (2, x * x) };
    let mut sums = [F::of(0.0); 2];
    for power in (0..N).rev() {
        let (sum, term) = (&mut sums[power % strands], F::of(series[power]));
        *sum = match power + strands < N {
            true => sum.times_plus(step, term, fused),
            false => term,
        };
    }
    match strands {
        1 => sums[0],
        _ => sums[1].times_plus(x, sums[0], fused),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn series_equal_the_standard_library() {
        let error = |found: f64, exact: f64| (found / exact - 1.0).abs();
        for fused in [false, true] {
            for x in (-50_000..=4000).map(|step| f64::from(step) / 100.0) {
                assert!(error(exp::<_, 14>(x, fused), x.exp()) < 1e-15, "{x}");
                assert!(error(exp::<_, 9>(x, fused), x.exp()) < 1e-9, "{x}");
                let single = x.max(-40.0) as f32;
                let found = exp::<_, 7>(single, fused).into();
                assert!(error(found, f64::from(single).exp()) < 1e-6, "{x}");
                let odds = (-x.abs()).exp();
                assert!(error(ln_1p(odds), odds.ln_1p()) < 1e-15, "{x}");
            }
            assert_eq!(exp::<_, 9>(0.0, fused), 1.0);
            assert!(exp::<_, 14>(f64::NAN, fused).is_nan());
        }
    }
}
