//! What a linear model's weighted sums stand for.

use std::slice::ChunksExactMut;

use mlval_core::{Predictions, Training};

use super::loss::link;

/// Sums become probabilities in batches that stay in cache.
const BATCH: usize = 240;

#[derive(Clone, Debug)]
pub enum Outputs {
    Value,
    /// The classes that training has, out of `all`.
    Classes {
        seen: Vec<u32>,
        all: usize,
    },
}

impl Outputs {
    pub fn of(train: &Training) -> Self {
        let Ok((codes, classes)) = train.classes() else {
            return Self::Value;
        };
        let all = classes.len();
        let mut present = vec![false; all];
        codes.iter().for_each(|&code| present[code as usize] = true);
        let seen = (0..all as u32).filter(|&class| present[class as usize]);
        let seen = seen.collect();
        Self::Classes { seen, all }
    }

    pub fn count(&self) -> usize {
        match self {
            Self::Classes { seen, .. } if seen.len() > 2 => seen.len(),
            _ => 1,
        }
    }

    /// What one model's `sums` predict. They are a list for each output, and are used up.
    pub fn predictions(&self, sums: &mut [Vec<f64>]) -> Predictions {
        let Self::Classes { seen, all } = self else {
            return Predictions::Values(std::mem::take(&mut sums[0]));
        };
        let (mut chances, mut batch) = (vec![0.0; sums[0].len() * all], Vec::new());
        for (index, rows) in chances.chunks_mut(BATCH * all).enumerate() {
            batch.clear();
            for output in &*sums {
                batch.extend_from_slice(&output[index * BATCH..][..rows.len() / all]);
            }
            write_chances(&mut batch, seen, rows.chunks_exact_mut(*all));
        }
        sums.fill(Vec::new());
        Predictions::from_probabilities(chances, *all)
    }
}

/// Turns `sums`, one output after another, into `rows` of probabilities, which start as zeros.
fn write_chances(sums: &mut [f64], seen: &[u32], rows: ChunksExactMut<'_, f64>) {
    match *seen {
        [only] => rows.for_each(|row| row[only as usize] = 1.0),
        [first, second] => {
            link::sigmoid(sums);
            for (row, &chance) in rows.zip(&*sums) {
                (row[first as usize], row[second as usize]) = (1.0 - chance, chance);
            }
        }
        _ => {
            let count = rows.len();
            link::softmax(sums, count);
            for (at, row) in rows.enumerate() {
                for (output, &class) in seen.iter().enumerate() {
                    row[class as usize] = sums[output * count + at];
                }
            }
        }
    }
}
