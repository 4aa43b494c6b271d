//! What the last layer means: its loss in training, and its predictions afterwards.

use mlval_core::{Predictions, Training};
use mlval_data::Target;

pub(super) enum Output {
    /// A softmax unit for each class that training has, or one logistic unit if it has two.
    Classes { present: Vec<usize>, all: usize },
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
        let mut seen = vec![false; all];
        codes.iter().for_each(|&code| seen[code as usize] = true);
        let present: Vec<usize> = (0..all).filter(|&class| seen[class]).collect();
        let place = |&code: &u32| present.partition_point(|&class| class < code as usize) as f32;
        let truth = codes.iter().map(place).collect();
        (Self::Classes { present, all }, truth)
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
            Self::Classes { present, .. } if present.len() != 2 => present.len(),
            _ => 1,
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
            Self::Classes { present, .. } => {
                let right = if present.len() == 2 {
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
            Self::Classes { present, all } => {
                let rows = outputs.chunks(self.units());
                let mut values = vec![0.0; rows.len() * all];
                let mut shares = vec![0.0; present.len()];
                for (outputs, values) in rows.zip(values.chunks_mut(*all)) {
                    match present.len() {
                        2 => softmax(&[0.0, outputs[0]], &mut shares),
                        _ => softmax(outputs, &mut shares),
                    }
                    for (&class, &share) in present.iter().zip(&shares) {
                        values[class] = share;
                    }
                }
                Predictions::from_probabilities(values, *all)
            }
        }
    }
}

fn logistic(output: f32) -> f64 {
    1.0 / (1.0 + f64::from(-output).exp())
}

fn softmax(outputs: &[f32], shares: &mut [f64]) {
    let highest = outputs.iter().copied().fold(f32::MIN, f32::max);
    let mut total = 0.0;
    for (share, &output) in shares.iter_mut().zip(outputs) {
        *share = (f64::from(output) - f64::from(highest)).exp();
        total += *share;
    }
    shares.iter_mut().for_each(|share| *share /= total);
}
