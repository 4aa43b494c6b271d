use mlval_core::IntoLearner;
use mlval_models::Baseline;

use super::{Input, Model};
use crate::catalogue::Entry;

pub(super) static MODEL: Model = Model {
    entry: Entry {
        name: "baseline",
        summary: "ignores the features: the commonest class, or the mean",
        settings: &[],
    },
    input: Input::Any,
    build: |_| Ok(Baseline.into_learner()),
    default_grid: None,
};
