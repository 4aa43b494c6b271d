use ndarray::{Array2, Axis};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::{Random, Shape, normal, require, require_scale};
use crate::{Dataset, Labels, Result, Target};

/// One standard normal cloud for each class, set apart in the first few features.
///
/// The classes are named `0`, `1` and so on, and the rows come shuffled.
///
/// ```
/// use mlval_data::{Task, generate::Classification};
/// let data = Classification::new(300, 10).classes(3).flip(0.05).generate(0)?;
/// assert_eq!(data.task(), Task::Multiclass);
/// # Ok::<(), mlval_data::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Classification {
    shape: Shape,
    classes: Option<usize>,
    shares: Option<Vec<f64>>,
    flip: f64,
    separation: f64,
}

impl Classification {
    /// Two classes of equal size, up to 5 informative features, separation 1 and no flipped labels.
    pub fn new(rows: usize, features: usize) -> Self {
        Self {
            shape: Shape::new(rows, features),
            classes: None,
            shares: None,
            flip: 0.0,
            separation: 1.0,
        }
    }

    /// The number of classes.
    pub fn classes(mut self, classes: usize) -> Self {
        self.classes = Some(classes);
        self
    }

    /// How many of the first features bear on the class. With 0, there is nothing to learn.
    pub fn informative(mut self, features: usize) -> Self {
        self.shape.informative = features;
        self
    }

    /// The chance that a row's label is changed to another class.
    pub fn flip(mut self, chance: f64) -> Self {
        self.flip = chance;
        self
    }

    /// The relative size of each class before any flips. Each gets at least one row.
    pub fn shares(mut self, shares: &[f64]) -> Self {
        self.shares = Some(shares.to_vec());
        self
    }

    /// The root mean square distance of the class centres from the origin.
    ///
    /// Two centres lie twice this far apart, so for equal shares and no flips the best
    /// possible accuracy is Φ(separation): 0.841 at 1, and 0.977 at 2.
    pub fn separation(mut self, distance: f64) -> Self {
        self.separation = distance;
        self
    }

    /// Draws the data. The seed fixes the centres as well as the rows.
    pub fn generate(&self, seed: u64) -> Result<Dataset> {
        require(
            (0.0..=1.0).contains(&self.flip),
            "flip",
            "from 0 to 1",
            self.flip,
        )?;
        require_scale("separation", self.separation)?;
        let mut random = Random::seed_from_u64(seed);
        let mut model = Random::from_rng(&mut random);
        let mut features = self.shape.draw(&mut random)?;
        let shares = self.checked_shares()?;
        let classes = shares.len() as u32;
        let centres = self.centres(shares.len(), &mut model);

        let mut codes = apportion(self.shape.rows, &shares);
        codes.shuffle(&mut random);
        for (mut row, code) in features.rows_mut().into_iter().zip(&mut codes) {
            for (cell, shift) in row.iter_mut().zip(centres.row(*code as usize)) {
                *cell += shift;
            }
            if random.random_bool(self.flip) {
                *code = (*code + random.random_range(1..classes)) % classes;
            }
        }
        let levels = (0..classes).map(|class| class.to_string()).collect();
        Dataset::new(features, Target::from_labels(Labels::sorted(codes, levels)))
    }

    fn checked_shares(&self) -> Result<Vec<f64>> {
        let classes = self
            .classes
            .or(self.shares.as_ref().map(Vec::len))
            .unwrap_or(2);
        let rows = self.shape.rows;
        require(
            (2..=rows).contains(&classes),
            "classes",
            &format!("at least 2 and at most the {rows} rows"),
            classes,
        )?;
        let shares = self.shares.clone().unwrap_or_else(|| vec![1.0; classes]);
        let is_valid = shares.len() == classes
            && shares.iter().all(|&share| share > 0.0)
            && shares.iter().sum::<f64>().is_finite();
        require(
            is_valid,
            "shares",
            &format!("{classes} finite numbers above 0"),
            &shares,
        )?;
        Ok(shares)
    }

    fn centres(&self, classes: usize, random: &mut Random) -> Array2<f64> {
        let mut centres =
            Array2::from_shape_simple_fn((classes, self.shape.informative), || normal(random));
        centres -= &(centres.sum_axis(Axis(0)) / classes as f64);
        let radius = (centres.iter().map(|x| x * x).sum::<f64>() / classes as f64).sqrt();
        centres * (self.separation / radius)
    }
}

/// Class codes in sorted order, as near to the shares as one row for each class allows.
fn apportion(rows: usize, shares: &[f64]) -> Vec<u32> {
    let total: f64 = shares.iter().sum();
    let mut codes = Vec::with_capacity(rows);
    let mut so_far = 0.0;
    for (class, share) in shares.iter().enumerate() {
        so_far += share;
        let end = (so_far / total * rows as f64).round() as usize;
        let classes_to_come = shares.len() - class - 1;
        codes.resize(
            end.clamp(codes.len() + 1, rows - classes_to_come),
            class as u32,
        );
    }
    codes
}
