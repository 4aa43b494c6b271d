//! The classes that training has, and the way from their scores to every class's probability.

use mlval_core::Predictions;

/// A learner knows a class by its place among those that are present.
pub(crate) struct Present {
    /// Ascending.
    classes: Vec<usize>,
    /// The number of classes in the data set.
    all: usize,
}

impl Present {
    /// Takes each class's weight in training.
    pub fn new(weights: &[f64]) -> Self {
        let all = weights.len();
        let classes = (0..all).filter(|&class| weights[class] > 0.0).collect();
        Self { classes, all }
    }

    pub fn classes(&self) -> &[usize] {
        &self.classes
    }

    /// Each row's place.
    pub fn places(&self, codes: &[u32]) -> Vec<f32> {
        let place = |&code: &u32| self.classes.partition_point(|&class| class < code as usize);
        codes.iter().map(|code| place(code) as f32).collect()
    }

    /// The scores of one row: one for each class, but of two classes only the second's.
    pub fn scores(&self) -> usize {
        match self.classes.len() {
            2 => 1,
            count => count,
        }
    }

    /// The softmax of `scores`, which holds one row after another. An absent class gets 0.
    pub fn probabilities<F: Copy + Default + Into<f64>>(&self, scores: &[F]) -> Predictions {
        let rows = scores.chunks_exact(self.scores());
        let mut values = vec![0.0; rows.len() * self.all];
        let mut shares = vec![0.0; self.classes.len()];
        for (scores, values) in rows.zip(values.chunks_exact_mut(self.all)) {
            match self.classes.len() {
                2 => softmax(&[F::default(), scores[0]], &mut shares),
                _ => softmax(scores, &mut shares),
            }
            for (&class, &share) in self.classes.iter().zip(&shares) {
                values[class] = share;
            }
        }
        Predictions::from_probabilities(values, self.all)
    }
}

pub(crate) fn softmax(scores: &[impl Copy + Into<f64>], shares: &mut [f64]) {
    let scores = scores.iter().map(|&score| score.into());
    let (highest, mut total) = (scores.clone().fold(f64::MIN, f64::max), 0.0);
    for (share, score) in shares.iter_mut().zip(scores) {
        *share = (score - highest).exp();
        total += *share;
    }
    shares.iter_mut().for_each(|share| *share /= total);
}
