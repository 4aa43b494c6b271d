use mlval_core::IntoLearner;
use mlval_models::{Knn, Votes};

use super::{Input, Model};
use crate::catalogue::settings::Given;
use crate::catalogue::{Entry, Setting};

pub(super) const NEIGHBOURS: Setting =
    Setting::count("k", "the number of neighbours (5)").regularising();

pub(super) static MODEL: Model = Model {
    entry: Entry {
        name: "knn",
        summary: "nearest neighbours, on standardised columns",
        settings: &[
            NEIGHBOURS,
            Setting::new("weights", "uniform or distance (uniform)"),
        ],
    },
    input: Input::Standardised,
    build: |s| {
        let votes = [("uniform", Votes::Uniform), ("distance", Votes::Distance)];
        let knn = (s.count("k")?.map_or_else(Knn::default, Knn::new))
            .given(s.choice("weights", &votes)?, Knn::weights);
        Ok(knn.into_learner())
    },
    default_grid: Some("k=1..30"),
};
