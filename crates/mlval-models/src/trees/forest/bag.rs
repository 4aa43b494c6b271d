//! The bootstrap sample of each tree.

use mlval_core::{Error, Result};
use mlval_split::derive_seed;
use rand::distr::weighted::WeightedIndex;
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::{RngExt, SeedableRng};

use crate::trees::targets::Row;

/// A bag depends only on the fit's seed and its tree's number, so it can be drawn again.
pub(super) struct Bags {
    rows: usize,
    /// `None` if all rows weigh the same.
    chances: Option<WeightedIndex<f64>>,
    seed: u64,
}

impl Bags {
    pub fn new(rows: &[Row], seed: u64) -> Result<Self> {
        let uneven = rows.iter().any(|row| row.weight != rows[0].weight);
        let chances = uneven.then(|| WeightedIndex::new(rows.iter().map(|row| row.weight)));
        Ok(Self {
            rows: rows.len(),
            chances: chances.transpose().map_err(Error::fit)?,
            seed,
        })
    }

    /// How often `tree` draws each row, and a seed for its other choices.
    pub fn draw(&self, tree: usize) -> (Vec<u32>, u64) {
        let mut random = Random::seed_from_u64(derive_seed(self.seed, tree as u64));
        let mut counts = vec![0; self.rows];
        for _ in 0..self.rows {
            let row = match &self.chances {
                None => random.random_range(0..self.rows),
                Some(chances) => random.sample(chances),
            };
            counts[row] += 1;
        }
        (counts, random.random())
    }
}
