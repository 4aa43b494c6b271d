use mlval_core::IntoLearner;
use mlval_models::Tree;

use super::{Input, Model};
use crate::catalogue::settings::{Given, Settings};
use crate::catalogue::{Entry, Setting};

pub(super) const DEPTH: Setting =
    Setting::count("depth", "the most splits on a path, or none (none)");

pub(super) static MODEL: Model = Model {
    entry: Entry {
        name: "tree",
        summary: "a decision tree",
        settings: &[
            DEPTH,
            Setting::count("min-leaf", "the fewest rows in a leaf (1)").regularising(),
        ],
    },
    input: Input::Numbers,
    build: |s| {
        let tree = Tree::new()
            .given(s.or_default("depth", "none", Settings::count)?, Tree::depth)
            .given(s.count("min-leaf")?, Tree::min_leaf);
        Ok(tree.into_learner())
    },
    default_grid: Some("depth=1..12"),
};
