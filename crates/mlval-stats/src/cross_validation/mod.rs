//! Intervals and tests from out-of-fold predictions.

mod difference;
mod interval;
mod out_of_fold;

pub use difference::cross_validated_difference;
pub use interval::cross_validated_interval;
pub use out_of_fold::OutOfFold;

/// Rows of a cross-validation share their training data, which a jackknife of the predictions
/// cannot see. Doubling the variance allows for it.
const SHARED_TRAINING: f64 = std::f64::consts::SQRT_2;
