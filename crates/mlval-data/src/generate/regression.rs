use rand::{RngExt, SeedableRng};

use super::{Random, Shape, normal, require_scale};
use crate::{Dataset, Result, Target};

/// Standard normal features, and a target that is linear in the first few, plus normal noise.
///
/// Each informative feature has a coefficient between 1 and 2 in size, of either sign.
///
/// ```
/// use mlval_data::generate::Regression;
/// let data = Regression::new(200, 8).informative(3).noise(0.5).generate(0)?;
/// assert_eq!(data.features().dim(), (200, 8));
/// # Ok::<(), mlval_data::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Regression {
    shape: Shape,
    noise: f64,
}

impl Regression {
    /// Up to 5 informative features, and noise of standard deviation 1.
    pub fn new(rows: usize, features: usize) -> Self {
        Self {
            shape: Shape::new(rows, features),
            noise: 1.0,
        }
    }

    /// How many of the first features bear on the target. With 0, there is nothing to learn.
    pub fn informative(mut self, features: usize) -> Self {
        self.shape.informative = features;
        self
    }

    /// The standard deviation of the noise, which is the RMSE of the true model.
    pub fn noise(mut self, deviation: f64) -> Self {
        self.noise = deviation;
        self
    }

    /// Draws the data. The seed fixes the coefficients as well as the rows.
    pub fn generate(&self, seed: u64) -> Result<Dataset> {
        require_scale("noise", self.noise)?;
        let mut random = Random::seed_from_u64(seed);
        let mut model = Random::from_rng(&mut random);
        let features = self.shape.draw(&mut random)?;
        let coefficients: Vec<f64> = (0..self.shape.informative)
            .map(|_| (1.0 + model.random::<f64>()) * if model.random() { 1.0 } else { -1.0 })
            .collect();
        let target = Target::values(features.rows().into_iter().map(|row| {
            let signal: f64 = row.iter().zip(&coefficients).map(|(x, b)| x * b).sum();
            signal + self.noise * normal(&mut random)
        }))?;
        Dataset::new(features, target)
    }
}
