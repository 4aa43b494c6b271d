use mlval_core::IntoLearner;
use mlval_models::Mlp;

use super::{Input, Model};
use crate::catalogue::settings::{Given, Settings};
use crate::catalogue::{Entry, Setting};
use crate::{Error, Result};

pub(super) static MODEL: Model = Model {
    entry: Entry {
        name: "mlp",
        summary: "a neural network of ReLU layers, on standardised columns",
        settings: &[
            Setting::count("hidden", "the units of each layer, as in 100x50 (100)"),
            Setting::count("epochs", "the most passes over the rows (200)"),
            Setting::new("rate", "Adam's learning rate (0.001)"),
            Setting::new("alpha", "the L2 penalty (0.0001)").regularising(),
        ],
    },
    input: Input::Standardised,
    build: |s| {
        let mlp = Mlp::new()
            .given(hidden(s)?, Mlp::hidden)
            .given(s.count("epochs")?, Mlp::epochs)
            .given(s.number("rate")?, Mlp::rate)
            .given(s.number("alpha")?, Mlp::alpha);
        Ok(mlp.into_learner())
    },
    default_grid: None,
};

fn hidden(s: &Settings<'_>) -> Result<Option<Vec<usize>>> {
    if let Ok(units) = s.count("hidden") {
        return Ok(units.map(|units| vec![units]));
    }
    let text = s.params.value("hidden")?.to_string();
    let layers: Option<_> = text.split('x').map(|units| units.parse().ok()).collect();
    let rule = "whole numbers joined by x, such as 100 or 100x50";
    let wrong = || Error::setting(s.owner, "hidden", rule, format!("`{text}`"));
    layers.map(Some).ok_or_else(wrong)
}
