//! Intervals and tests from out-of-fold predictions.

mod difference;
mod fits;
mod interval;
mod out_of_fold;

pub use difference::cross_validated_difference;
pub use interval::cross_validated_interval;
pub use out_of_fold::OutOfFold;

use crate::resampling::variance;
use fits::variance_between_fits;

/// Rows of a cross-validation share their training data, which a jackknife of the predictions
/// cannot see. Doubling the variance allows for it.
const SHARED_TRAINING: f64 = std::f64::consts::SQRT_2;

/// The variance of per-fold values within a repeat, where they fall into whole repeats.
fn variance_between_folds(values: &[f64], folds: usize) -> f64 {
    if folds < 2 || !values.len().is_multiple_of(folds) {
        return variance(values);
    }
    values.chunks(folds).map(variance).sum::<f64>() / (values.len() / folds) as f64
}
