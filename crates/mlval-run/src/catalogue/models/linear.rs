use mlval_core::IntoLearner;
use mlval_models::Linear;

use super::{Input, Model};
use crate::catalogue::settings::Given;
use crate::catalogue::{Entry, Setting};

pub(super) static MODEL: Model = Model {
    entry: Entry {
        name: "linear",
        summary: "ridge, lasso, elastic net or logistic regression, on standardised columns",
        settings: &[
            Setting::new("alpha", "the strength of the penalty; 1/C for classes (1)")
                .regularising(),
            Setting::new("l1", "the lasso's share of the penalty, from 0 to 1 (0)").regularising(),
        ],
    },
    input: Input::Standardised,
    build: |s| {
        let linear = Linear::new()
            .given(s.number("alpha")?, Linear::alpha)
            .given(s.number("l1")?, Linear::l1);
        Ok(linear.into_learner())
    },
    default_grid: Some("alpha=log:0.01..10000/7"),
};
