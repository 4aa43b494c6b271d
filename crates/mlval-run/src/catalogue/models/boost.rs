use mlval_core::IntoLearner;
use mlval_models::Boost;

use super::{Input, Model};
use crate::catalogue::settings::Given;
use crate::catalogue::{Entry, Setting};

pub(super) static MODEL: Model = Model {
    entry: Entry {
        name: "boost",
        summary: "gradient-boosted trees",
        settings: &[
            Setting::count("rounds", "the number of boosting rounds (100)"),
            Setting::count("depth", "the most splits on a path (6)"),
            Setting::new("rate", "the share of each tree's step that is taken (0.1)"),
        ],
    },
    input: Input::Numbers,
    build: |s| {
        let boost = Boost::new()
            .given(s.count("rounds")?, Boost::rounds)
            .given(s.count("depth")?, Boost::depth)
            .given(s.number("rate")?, Boost::rate);
        Ok(boost.into_learner())
    },
    default_grid: Some("rounds=25,50,100,200 depth=2,4,6"),
};
