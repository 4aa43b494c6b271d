//! Seeded synthetic data. The same settings and seed give the same data on any machine.

mod classification;
pub(crate) mod hospital;
mod regression;

use ndarray::Array2;
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand_distr::StandardNormal;

pub use classification::Classification;
pub use regression::Regression;

use crate::{Error, Result};

/// 16 GiB of features.
const MOST_CELLS: usize = 1 << 31;
const USUAL_INFORMATIVE: usize = 5;

/// The size of the matrix, and how many of its first columns bear on the target.
#[derive(Clone, Debug, PartialEq)]
struct Shape {
    rows: usize,
    features: usize,
    informative: usize,
}

impl Shape {
    fn new(rows: usize, features: usize) -> Self {
        Self {
            rows,
            features,
            informative: features.min(USUAL_INFORMATIVE),
        }
    }

    /// A matrix of independent standard normal cells.
    fn draw(&self, random: &mut Random) -> Result<Array2<f64>> {
        let Self {
            rows,
            features,
            informative,
        } = *self;
        require(rows >= 1, "rows", "at least 1", rows)?;
        require(features >= 1, "features", "at least 1", features)?;
        let most_rows = MOST_CELLS / features;
        require(
            rows <= most_rows,
            "rows",
            &format!("at most {most_rows} for {features} features"),
            rows,
        )?;
        require(
            informative <= features,
            "informative",
            &format!("at most the {features} features"),
            informative,
        )?;
        Ok(Array2::from_shape_simple_fn((rows, features), || {
            normal(random)
        }))
    }
}

fn normal(random: &mut Random) -> f64 {
    random.sample(StandardNormal)
}

fn require(
    holds: bool,
    argument: &'static str,
    rule: &str,
    value: impl std::fmt::Debug,
) -> Result<()> {
    if holds {
        return Ok(());
    }
    Err(Error::invalid(
        argument,
        format!("must be {rule}, not {value:?}"),
    ))
}

fn require_scale(argument: &'static str, value: f64) -> Result<()> {
    require(
        value.is_finite() && value >= 0.0,
        argument,
        "finite and at least 0",
        value,
    )
}
