//! Populations from which any number of rows can be drawn.

use anyhow::Result;
use mlval_data::{Dataset, Target};
use ndarray::Array2;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rand_distr::{StandardNormal, StudentT};

const ROWS_PER_GROUP: usize = 10;
/// The correlation between one row of a series and the next.
const MEMORY: f64 = 0.7;
/// The share of rows on which an XOR pair gives the wrong class.
const XOR_NOISE: f64 = 0.1;

/// Features are standard normal, apart from what the class adds.
#[derive(Clone, Copy)]
pub enum World {
    /// Classes with these shares, whose centres are `distance` apart. Each feature marks one class.
    Classes {
        features: usize,
        shares: &'static [f64],
        distance: f64,
    },
    /// In each of `pairs` equal stretches of the features, the signs of the first two give the class.
    Xor { features: usize, pairs: usize },
    /// A sum of the features with variance 2, plus noise.
    Sum { features: usize, noise: Noise },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Noise {
    Normal,
    /// Student's t with 3 degrees of freedom.
    HeavyTailed,
    /// Half the variance of the noise, and of each feature, is shared within a group.
    Grouped,
    /// The noise and each feature are stationary AR(1) series.
    Autocorrelated,
    /// Normal, on rows with log-normal weights.
    Weighted,
}

struct Random(Xoshiro256PlusPlus);

impl World {
    pub fn draw(self, rows: usize, seed: u64) -> Result<Dataset> {
        let mut random = Random(Xoshiro256PlusPlus::seed_from_u64(seed));
        match self {
            Self::Classes {
                features,
                shares,
                distance,
            } => random.classes(rows, features, shares, distance),
            Self::Xor { features, pairs } => random.xor(rows, features, pairs),
            Self::Sum { features, noise } => random.sum(rows, features, noise),
        }
    }
}

impl Random {
    fn normal(&mut self) -> f64 {
        self.0.sample(StandardNormal)
    }

    fn normals(&mut self, rows: usize, columns: usize) -> Array2<f64> {
        Array2::from_shape_simple_fn((rows, columns), || self.normal())
    }

    fn labels(&mut self, rows: usize, shares: &[f64]) -> Vec<usize> {
        let label = |_| {
            let mut rest: f64 = self.0.random();
            let is_past = |&&share: &&f64| {
                rest -= share;
                rest >= 0.0
            };
            shares[..shares.len() - 1]
                .iter()
                .take_while(is_past)
                .count()
        };
        (0..rows).map(label).collect()
    }

    fn classes(
        &mut self,
        rows: usize,
        features: usize,
        shares: &[f64],
        distance: f64,
    ) -> Result<Dataset> {
        let labels = self.labels(rows, shares);
        let shift = distance / (2.0 * features as f64 / shares.len() as f64).sqrt();
        let mut x = self.normals(rows, features);
        for (row, &label) in labels.iter().enumerate() {
            for column in (label..features).step_by(shares.len()) {
                x[[row, column]] += shift;
            }
        }
        Ok(Dataset::new(x, Target::classes(labels)?)?)
    }

    fn xor(&mut self, rows: usize, features: usize, pairs: usize) -> Result<Dataset> {
        let labels = self.labels(rows, &[0.5, 0.5]);
        let mut x = self.normals(rows, features);
        for (row, &label) in labels.iter().enumerate() {
            for first in (0..features).step_by(features / pairs) {
                let should_agree = (label == 1) != self.0.random_bool(XOR_NOISE);
                if (x[[row, first]] * x[[row, first + 1]] > 0.0) != should_agree {
                    x[[row, first]] *= -1.0;
                }
            }
        }
        Ok(Dataset::new(x, Target::classes(labels)?)?)
    }

    fn sum(&mut self, rows: usize, features: usize, noise: Noise) -> Result<Dataset> {
        // The last column is the noise, so that it depends on other rows as the features do.
        let mut cells = self.normals(rows, features + 1);
        match noise {
            Noise::Normal | Noise::Weighted => {}
            Noise::HeavyTailed => {
                let t = StudentT::new(3.0).map_err(anyhow::Error::msg)?;
                cells
                    .column_mut(features)
                    .map_inplace(|cell| *cell = self.0.sample(t));
            }
            Noise::Grouped => {
                let shared = self.normals(rows.div_ceil(ROWS_PER_GROUP), features + 1);
                for ((row, column), cell) in cells.indexed_iter_mut() {
                    *cell = (*cell + shared[[row / ROWS_PER_GROUP, column]]) / 2_f64.sqrt();
                }
            }
            Noise::Autocorrelated => {
                cells.accumulate_axis_inplace(ndarray::Axis(0), |before, cell| {
                    *cell = MEMORY * before + (1.0 - MEMORY * MEMORY).sqrt() * *cell;
                })
            }
        }
        let x = cells.slice(ndarray::s![.., ..features]);
        let y =
            x.sum_axis(ndarray::Axis(1)) * (2.0 / features as f64).sqrt() + cells.column(features);
        let data = Dataset::new(x.to_owned(), Target::values(y)?)?;
        Ok(match noise {
            Noise::Normal | Noise::HeavyTailed => data,
            Noise::Grouped => data.with_groups((0..rows).map(|row| row / ROWS_PER_GROUP))?,
            Noise::Autocorrelated => data.with_times((0..rows).map(|row| row as f64).collect())?,
            Noise::Weighted => {
                data.with_weights((0..rows).map(|_| self.normal().exp()).collect())?
            }
        })
    }
}
