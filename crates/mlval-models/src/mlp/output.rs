//! What the last layer means: its loss in training, and its predictions afterwards.

use mlval_core::{Predictions, Training};
use mlval_data::Target;

use crate::present::{Present, softmax};

pub(super) enum Output {
    /// A softmax unit for each class that training has, or one logistic unit if it has two.
    Classes(Present),
    /// One unit for the standardised target.
    Value { mean: f64, deviation: f64 },
}

impl Output {
    /// Also gives each row's truth: its place among the classes present, or its standardised value.
    pub fn new(train: &Training) -> (Self, Vec<f32>) {
        match train.target() {
            Target::Classes { codes, classes } => Self::of_classes(codes, classes.len()),
            Target::Values(values) => Self::of_values(values, train.weights()),
        }
    }

    fn of_classes(codes: &[u32], all: usize) -> (Self, Vec<f32>) {
        let mut rows = vec![0.0; all];
        codes.iter().for_each(|&code| rows[code as usize] += 1.0);
        let present = Present::new(&rows);
        let truth = present.places(codes);
        (Self::Classes(present), truth)
    }

    fn of_values(values: &[f64], weights: Option<&[f64]>) -> (Self, Vec<f32>) {
        // In units of the largest value no square overflows or vanishes.
        let unit = (values.iter()).fold(f64::MIN_POSITIVE, |most, value| most.max(value.abs()));
        let weight = |row: usize| weights.map_or(1.0, |weights| weights[row]);
        let total: f64 = (0..values.len()).map(weight).sum();
        let average = |term: &dyn Fn(f64) -> f64| {
            let terms = values.iter().map(|value| term(value / unit)).enumerate();
            terms.map(|(row, term)| weight(row) * term).sum::<f64>() / total
        };
        let mean = average(&|value| value);
        let deviation = average(&|value| (value - mean).powi(2)).sqrt();
        let standard = |value| ((value / unit - mean) / deviation.max(f64::MIN_POSITIVE)) as f32;
        let output = Self::Value {
            mean: mean * unit,
            deviation: deviation * unit,
        };
        (output, values.iter().map(standard).collect())
    }

    pub fn units(&self) -> usize {
        match self {
            Self::Classes(present) => present.scores(),
            Self::Value { .. } => 1,
        }
    }

    /// One row's loss. Its slope at each of the `outputs` goes to `slopes`.
    #[inline]
    pub fn loss(&self, outputs: &[f32], truth: f32, slopes: &mut [f64]) -> f64 {
        match self {
            Self::Value { .. } => {
                slopes[0] = f64::from(outputs[0] - truth);
                0.5 * slopes[0] * slopes[0]
            }
            Self::Classes(present) => {
                let right = if present.classes().len() == 2 {
                    let sign = 2.0 * truth - 1.0;
                    let right = logistic(sign * outputs[0]);
                    slopes[0] = f64::from(sign) * (right - 1.0);
                    right
                } else {
                    softmax(outputs, slopes);
                    let right = slopes[truth as usize];
                    slopes[truth as usize] -= 1.0;
                    right
                };
                -right.clamp(f64::EPSILON, 1.0).ln()
            }
        }
    }

    /// `outputs` holds the last layer, row after row.
    pub fn predictions(&self, outputs: &[f32]) -> Predictions {
        match self {
            Self::Value { mean, deviation } => {
                let value = |&output| mean + deviation * f64::from(output);
                Predictions::Values(outputs.iter().map(value).collect())
            }
            Self::Classes(present) => present.probabilities(outputs),
        }
    }
}

fn logistic(output: f32) -> f64 {
    1.0 / (1.0 + f64::from(-output).exp())
}
