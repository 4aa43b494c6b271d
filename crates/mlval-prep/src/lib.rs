#![doc = include_str!("../README.md")]

mod encode;
mod impute;
mod scale;
mod size;

pub use encode::Encode;
pub use impute::Impute;
pub use scale::Scale;

use mlval_core::registry::{StepEntry, register};
use mlval_core::{IntoLearner, Pipeline, Steps};

register! {
    pub static STEPS: [StepEntry] = [
        poly::Poly,
        select::Select,
        resample::*,
    ];
}

/// [`Impute`] and [`Encode`], then `learner`: for trees, which do not mind the columns' scales.
///
/// ```
/// # use mlval_core::*;
/// # let learner = FnLearner::new("first", |_| Ok(|x: &Features| Ok(Predictions::from_labels(vec![0; x.rows()]))));
/// cross_validate(&mlval_prep::prepared(learner), &mlval_data::demo::penguins())?;
/// # Ok::<(), Error>(())
/// ```
pub fn prepared(learner: impl IntoLearner) -> Pipeline {
    Steps::new().step(Impute).step(Encode).then(learner)
}

/// [`Impute`], [`Encode`] and [`Scale`], then `learner`: for models of distances or weighted sums.
///
/// ```
/// # use mlval_core::*;
/// # let learner = FnLearner::new("first", |_| Ok(|x: &Features| Ok(Predictions::from_labels(vec![0; x.rows()]))));
/// cross_validate(&mlval_prep::standardised(learner), &mlval_data::demo::penguins())?;
/// # Ok::<(), Error>(())
/// ```
pub fn standardised(learner: impl IntoLearner) -> Pipeline {
    prepared(Steps::new().step(Scale).then(learner))
}

/// [`BalanceWeights`], then `learner`: what `class-weight=balanced` does, for any classifier that
/// takes weights.
///
/// ```
/// # use mlval_core::*;
/// # let learner = FnLearner::new("first", |_| Ok(|x: &Features| Ok(Predictions::from_labels(vec![0; x.rows()]))));
/// use mlval_prep::{balanced, standardised};
///
/// cross_validate(&standardised(balanced(learner)), &mlval_data::demo::penguins())?;
/// # Ok::<(), Error>(())
/// ```
pub fn balanced(learner: impl IntoLearner) -> Pipeline {
    Steps::new().resample(BalanceWeights).then(learner)
}
