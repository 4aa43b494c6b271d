//! From weighted sums to probabilities and log losses, in loops that vectorise.

use std::f64::consts::LOG2_E;

/// Runs `$body` compiled for the widest vectors that this processor has.
macro_rules! vectorised {
    ($body:expr) => {{
        // A closure that could be called twice is reached through a shim without the wide vectors.
        fn once<R>(body: impl FnOnce() -> R) -> impl FnOnce() -> R {
            body
        }
        pulp::Arch::new().dispatch(once(
            #[inline(always)]
            || $body,
        ))
    }};
}
pub(crate) use vectorised;

/// Turns log odds into probabilities.
pub fn sigmoid(sums: &mut [f64]) {
    vectorised!(for sum in sums {
        *sum = chance(*sum, exp(-sum.abs()));
    });
}

/// [`sigmoid`], which also writes each row's log loss against a `truth` of 0 or 1.
pub fn sigmoid_with_losses(sums: &mut [f64], truth: &[f64], losses: &mut [f64]) {
    vectorised!(
        for ((sum, truth), loss) in sums.iter_mut().zip(truth).zip(losses) {
            let odds = exp(-sum.abs());
            *loss = (*sum * (1.0 - 2.0 * truth)).max(0.0) + ln_1p(odds);
            *sum = chance(*sum, odds);
        }
    );
}

/// Turns the sums of `rows` rows, one class after another, into probabilities. Returns each row's
/// largest sum and its divisor; the log of the sum of exponentials is `largest + ln(divisor)`.
pub fn softmax(sums: &mut [f64], rows: usize) -> (Vec<f64>, Vec<f64>) {
    let (mut largest, mut divisors) = (sums[..rows].to_vec(), vec![0.0; rows]);
    vectorised!({
        for class in sums.chunks_exact(rows) {
            for (largest, &sum) in largest.iter_mut().zip(class) {
                *largest = largest.max(sum);
            }
        }
        for class in sums.chunks_exact_mut(rows) {
            for ((sum, largest), divisor) in class.iter_mut().zip(&largest).zip(&mut divisors) {
                *sum = exp(*sum - largest);
                *divisor += *sum;
            }
        }
        for class in sums.chunks_exact_mut(rows) {
            for (sum, divisor) in class.iter_mut().zip(&divisors) {
                *sum /= divisor;
            }
        }
    });
    (largest, divisors)
}

/// `odds` are those of the less likely class.
#[inline(always)]
fn chance(sum: f64, odds: f64) -> f64 {
    (if sum < 0.0 { odds } else { 1.0 }) / (1.0 + odds)
}

/// For `x` up to 0. It stops falling at e⁻³⁰⁰, so that products of results are never subnormal.
#[inline(always)]
fn exp(x: f64) -> f64 {
    /// Adding this rounds to a whole number, and leaves it in the lowest bits.
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    /// Two parts of ln 2, the first short enough for its multiples to be exact.
    const LN_2: [f64; 2] = [0.693_359_375, -2.121_944_400_546_905_8e-4];
    const TAYLOR: [f64; 14] = {
        let (mut series, mut power) = ([1.0; 14], 1);
        while power < series.len() {
            series[power] = series[power - 1] / power as f64;
            power += 1;
        }
        series
    };
    let x = if x < -300.0 { -300.0 } else { x };
    let rounded = x * LOG2_E + ROUNDER;
    let twos = rounded - ROUNDER;
    let rest = x - twos * LN_2[0] - twos * LN_2[1];
    polynomial(&TAYLOR, rest) * f64::from_bits(rounded.to_bits().wrapping_add(1023) << 52)
}

/// For `x` from 0 to 1, as 2·atanh(x / (2 + x)).
#[inline(always)]
fn ln_1p(x: f64) -> f64 {
    const TAYLOR: [f64; 16] = {
        let (mut series, mut term) = ([0.0; 16], 0);
        while term < series.len() {
            series[term] = 2.0 / (2 * term + 1) as f64;
            term += 1;
        }
        series
    };
    let ratio = x / (2.0 + x);
    ratio * polynomial(&TAYLOR, ratio * ratio)
}

/// Horner's rule on the even and the odd powers apart, which halves the wait for each product.
#[inline(always)]
fn polynomial<const N: usize>(series: &[f64; N], x: f64) -> f64 {
    let (mut even, mut odd, square) = (series[N - 2], series[N - 1], x * x);
    for pair in (0..N / 2 - 1).rev() {
        even = even * square + series[2 * pair];
        odd = odd * square + series[2 * pair + 1];
    }
    even + odd * x
}

#[cfg(test)]
mod tests {
    #[test]
    fn series_equal_the_standard_library() {
        for step in 0..=30_000 {
            let x = f64::from(step) / -100.0;
            assert!((super::exp(x) / x.exp() - 1.0).abs() < 1e-15, "{x}");
            let odds = x.exp();
            assert!(
                (super::ln_1p(odds) / odds.ln_1p() - 1.0).abs() < 1e-15,
                "{x}"
            );
        }
        assert!(super::exp(f64::NAN).is_nan());
    }
}
