use mlval_core::IntoLearner;
use mlval_models::{Forest, MaxFeatures};
use mlval_search::Value;

use super::tree::DEPTH;
use super::{Input, Model};
use crate::catalogue::settings::{Given, Settings};
use crate::catalogue::{Entry, Setting};
use crate::{Error, Result};

pub(super) static MODEL: Model = Model {
    entry: Entry {
        name: "forest",
        summary: "a random forest",
        settings: &[
            Setting::count("trees", "the number of trees (100)"),
            DEPTH,
            Setting::as_written(
                "features",
                "the columns that a split draws: a count, a share below 1, sqrt or all \
                 (sqrt; all for regression)",
            ),
            Setting::count("min-leaf", "the fewest rows in a leaf (1)").regularising(),
        ],
    },
    input: Input::Numbers,
    build: |s| {
        let forest = Forest::new()
            .given(s.count("trees")?, Forest::trees)
            .given(
                s.or_default("depth", "none", Settings::count)?,
                Forest::depth,
            )
            .given(features(s)?, Forest::features)
            .given(s.count("min-leaf")?, Forest::min_leaf);
        Ok(forest.into_learner())
    },
    default_grid: Some("depth=4,8,16,none features=sqrt,0.5"),
};

fn features(s: &Settings<'_>) -> Result<Option<MaxFeatures>> {
    let Ok(value) = s.params.value("features") else {
        return Ok(None);
    };
    Ok(Some(match value {
        // A range from a share to a count has fractions above 1 too.
        &Value::Number(count) if count >= 1.0 => MaxFeatures::Count(count as usize),
        &Value::Number(share) => MaxFeatures::Share(share),
        Value::Text(word) if word == "sqrt" => MaxFeatures::Sqrt,
        Value::Text(word) if word == "all" => MaxFeatures::All,
        Value::Text(word) => {
            let (rule, word) = ("a count, a share, sqrt or all", format!("`{word}`"));
            return Err(Error::setting(s.owner, "features", rule, word));
        }
    }))
}
