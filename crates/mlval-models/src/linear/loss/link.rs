//! From weighted sums to probabilities and log losses, in loops that vectorise.

use mlval_core::vectorised;

use crate::series::{self, ln_1p};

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
    series::exp::<_, 14>(if x < -300.0 { -300.0 } else { x }, false)
}
