//! One file for each model, and one line in [`MODELS`].

mod baseline;
mod knn;
#[cfg(feature = "linfa")]
mod linfa;
mod tree;

use std::sync::Arc;

use mlval_core::Learner;
use mlval_prep::{prepared, standardised};
use mlval_search::Space;

use super::settings::Settings;
use super::{Entry, find};
use crate::Result;
use crate::notation::{Spec, parse_domain};

static MODELS: &[&Model] = &[
    &baseline::MODEL,
    &tree::MODEL,
    &knn::MODEL,
    #[cfg(feature = "linfa")]
    &linfa::TREE,
    #[cfg(feature = "linfa")]
    &linfa::SVM,
    #[cfg(feature = "linfa")]
    &linfa::KNN,
];

struct Model {
    entry: Entry,
    input: Input,
    build: fn(&Settings<'_>) -> Result<Arc<dyn Learner>>,
    /// What `tune` searches when no model is named. Models that have one are the default set.
    default_grid: Option<&'static str>,
}

/// The columns that a model wants.
#[derive(Clone, Copy, PartialEq)]
enum Input {
    Any,
    Numbers,
    Standardised,
}

/// The models that `--model` takes.
pub fn models() -> impl Iterator<Item = Entry> {
    MODELS.iter().map(|model| model.entry)
}

/// The candidates that `text` describes, each behind the steps that it needs.
///
/// ```
/// assert_eq!(mlval_run::catalogue::model("knn k=1..4 weights=uniform,distance")?.grid()?.len(), 8);
/// # Ok::<(), mlval_run::Error>(())
/// ```
pub fn model(text: &str) -> Result<Space> {
    let spec = Spec::parse(text)?;
    let model = find("model", &spec, MODELS, |model| model.entry)?;
    let owner = model.entry.name;
    let mut space = Space::new(owner, move |params| {
        let learner = (model.build)(&Settings { owner, params })?;
        Ok(match model.input {
            Input::Any => learner,
            Input::Numbers => Arc::new(prepared(learner)),
            Input::Standardised => Arc::new(standardised(learner)),
        })
    });
    for (key, values) in &spec.settings {
        let whole = model.entry.setting(key)?.whole;
        space = space.with(key, parse_domain(key, values, whole)?);
    }
    Ok(space)
}

pub(crate) fn default_models() -> Vec<String> {
    let defaults = MODELS.iter().filter(|model| model.default_grid.is_some());
    defaults.map(|model| model.entry.name.to_owned()).collect()
}

pub(crate) fn default_grids() -> Vec<String> {
    let grid = |model: &&Model| Some(format!("{} {}", model.entry.name, model.default_grid?));
    MODELS.iter().filter_map(grid).collect()
}
