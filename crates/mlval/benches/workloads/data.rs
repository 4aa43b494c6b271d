//! Seeded input.

use anyhow::Result;
use mlval::data::generate::Regression;
use mlval::data::{Dataset, Target};
use mlval::ndarray::{Array1, Array2, s};
use mlval::split::derive_seed;

/// A kind of data, with its rows and features. Half of the features are informative.
#[derive(Clone, Copy)]
pub enum Data {
    /// The embedded set.
    BreastCancer,
    Classes(usize, usize),
    /// A linear signal, with normal noise.
    Values(usize, usize),
}

impl Data {
    pub fn generate(self) -> Result<Dataset> {
        match self {
            Self::BreastCancer => Ok(mlval::data::demo::breast_cancer()),
            Self::Classes(rows, features) => two_classes(rows, features),
            Self::Values(rows, features) => linear(rows, features),
        }
    }
}

/// Number `index` of the endless list `stream`, uniform from 0 to 1.
pub fn uniform(stream: u64, index: usize) -> f64 {
    (derive_seed(stream, index as u64) >> 11) as f64 / (1_u64 << 53) as f64
}

fn linear(rows: usize, features: usize) -> Result<Dataset> {
    let regression = Regression::new(rows, features).informative(features / 2);
    Ok(regression.generate(0)?)
}

/// Guyon's recipe, which scikit-learn's `make_classification` also follows: each class is two
/// correlated normal clusters on corners of a cube, two more features are mixtures of the
/// informative ones, and 5% of the labels are drawn anew. One round cloud per class, which a
/// straight line separates, would be too easy for the models.
fn two_classes(rows: usize, features: usize) -> Result<Dataset> {
    const CLUSTERS: usize = 4;
    let informative = features / 2;
    let mut drawn = 0;
    let mut signed = || {
        drawn += 1;
        2.0 * uniform(0, drawn) - 1.0
    };
    let mut x = Array2::clone(linear(rows, features)?.features());
    for cluster in 0..CLUSTERS {
        let mixing = Array2::from_shape_simple_fn((informative, informative), &mut signed);
        let corner = Array1::from_shape_simple_fn(informative, &mut signed).mapv(f64::signum);
        let mut members = x.slice_mut(s![cluster..;CLUSTERS, ..informative]);
        members.assign(&(members.dot(&mixing) + corner));
    }
    let mixing = Array2::from_shape_simple_fn((informative, 2), &mut signed);
    let mixtures = x.slice(s![.., ..informative]).dot(&mixing);
    x.slice_mut(s![.., informative..informative + 2])
        .assign(&mixtures);
    let label = |row| match uniform(1, row) < 0.05 {
        true => usize::from(uniform(2, row) < 0.5),
        false => row % 2,
    };
    Ok(Dataset::new(x, Target::classes((0..rows).map(label))?)?)
}
