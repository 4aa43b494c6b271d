#![doc = include_str!("../README.md")]

pub mod conformance;
mod engine;
mod error;
mod evaluation;
mod learner;
#[doc(hidden)]
pub mod registry;
mod view;

pub use engine::{CrossValidation, Journal, PermutationTest, Store, cross_validate, fit_together};
pub use error::{Error, Result};
pub use evaluation::{Comparison, Estimate, Evaluation, Evaluations, Fold, default_metric};
pub use learner::{
    ClassScores, Family, FnLearner, IntoLearner, Learner, Model, Models, Note, Pipeline,
    Predictions, Resampler, Step, Steps, Transform,
};
#[doc(hidden)]
pub use view::with_wide_vectors;
pub use view::{Features, Training};

/// What [`Features`] and [`Training`] can tell a learner or a step about their columns.
pub mod columns {
    pub use crate::view::{ColumnSummary, Moments, Scaling, SortedColumn};
}
