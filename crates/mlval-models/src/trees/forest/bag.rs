//! The bootstrap sample of each tree.

use mlval_core::{Error, Result};
use mlval_split::derive_seed;
use rand::distr::Uniform;
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::{RngExt, SeedableRng};

use crate::trees::targets::Row;

/// A bag depends only on the fit's seed and its tree's number, so it can be drawn again.
pub(super) struct Bags {
    rows: usize,
    /// `None` if all rows weigh the same.
    chances: Option<Chances>,
    seed: u64,
}

impl Bags {
    pub fn new(rows: &[Row], seed: u64) -> Result<Self> {
        let uneven = rows.iter().any(|row| row.weight != rows[0].weight);
        let chances = uneven.then(|| Chances::new(rows));
        Ok(Self {
            rows: rows.len(),
            chances: chances.transpose()?,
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
                Some(chances) => chances.row_at(random.sample(chances.points)),
            };
            counts[row] += 1;
        }
        (counts, random.random())
    }
}

/// Lays the rows' weights end to end, and finds the row at any point in a step or two. A binary
/// search would take as long as the rest of a large tree.
struct Chances {
    points: Uniform<f64>,
    /// Where each row ends. The last has no end.
    ends: Vec<f64>,
    /// For each of as many equal stretches as there are rows, the first row that ends in or after it.
    firsts: Vec<u32>,
    stretches_per_weight: f64,
}

impl Chances {
    fn new(rows: &[Row]) -> Result<Self> {
        let mut total = 0.0;
        let mut ends = Vec::with_capacity(rows.len());
        for row in rows {
            total += row.weight;
            ends.push(total);
        }
        let stretches_per_weight = rows.len() as f64 / total;
        let mut firsts = Vec::with_capacity(rows.len() + 1);
        for (end, row) in ends.iter().zip(0..) {
            firsts.resize((end * stretches_per_weight) as usize + 1, row);
        }
        ends[rows.len() - 1] = f64::INFINITY;
        let points = Uniform::new(0.0, total).map_err(Error::fit)?;
        Ok(Self {
            points,
            ends,
            firsts,
            stretches_per_weight,
        })
    }

    #[inline]
    fn row_at(&self, point: f64) -> usize {
        let first = self.firsts[(point * self.stretches_per_weight) as usize] as usize;
        first
            + self.ends[first..]
                .iter()
                .take_while(|&&end| end <= point)
                .count()
    }
}

#[cfg(test)]
mod tests {
    use rand::distr::weighted::WeightedIndex;

    use super::*;

    #[test]
    fn chances_draw_what_a_binary_search_does() {
        for (count, power) in [(2, 1), (300, 1), (300, 40)] {
            let weight = |row| ((derive_seed(5, row) % 100 + 1) as f64 / 64.0).powi(power);
            let weights: Vec<f64> = (0..count).map(weight).collect();
            let rows = weights.iter().map(|&weight| Row {
                target: 0.0,
                weight,
            });
            let chances = Chances::new(&rows.collect::<Vec<_>>()).unwrap();
            let plain = WeightedIndex::new(&weights).unwrap();
            let [mut ours, mut theirs] = [1, 1].map(Random::seed_from_u64);
            for _ in 0..5000 {
                assert_eq!(
                    chances.row_at(ours.sample(chances.points)),
                    theirs.sample(&plain)
                );
            }
        }
    }
}
