//! Data and learners that several tests use.

use mlval_core::{Features, FnLearner, Predictions};
use mlval_data::{Dataset, Target};
use mlval_split::derive_seed;
use ndarray::Array2;

/// The one feature is the row's number.
pub fn numbered(target: Target) -> Dataset {
    let x = Array2::from_shape_fn((target.len(), 1), |(row, _)| row as f64);
    Dataset::new(x, target).unwrap()
}

/// [`numbered`] rows whose classes alternate.
pub fn alternating(rows: usize) -> Dataset {
    numbered(Target::classes((0..rows).map(|row| row % 2)).unwrap())
}

/// Tosses a coin for each [`numbered`] row.
pub fn guesser(seed: u64) -> FnLearner {
    let guess = move |row: f64| (derive_seed(seed, row as u64) % 2) as u32;
    let predict = move |x: &Features| {
        let labels = x.column(0).into_iter().map(guess);
        Ok(Predictions::from_labels(labels.collect()))
    };
    FnLearner::new("guess", move |_| Ok(predict))
}
