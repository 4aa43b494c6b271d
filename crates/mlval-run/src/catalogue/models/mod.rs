//! One file for each model, and one line in [`MODELS`].

mod baseline;
mod boost;
mod command;
mod forest;
mod knn;
mod linear;
#[cfg(feature = "linfa")]
mod linfa;
mod mlp;
mod svm;
mod tree;

use std::sync::{Arc, LazyLock};

use mlval_core::Learner;
use mlval_search::Space;

use super::settings::Settings;
use super::{Entry, StepSpecs, class_weight, find};
use crate::Result;
use crate::notation::Spec;

static MODELS: &[&Model] = &[
    &baseline::MODEL,
    &linear::MODEL,
    &tree::MODEL,
    &knn::MODEL,
    &forest::MODEL,
    &boost::MODEL,
    &svm::MODEL,
    &mlp::MODEL,
    &command::MODEL,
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
    /// It ignores them, so it takes neither steps nor class weights.
    Any,
    Numbers,
    Standardised,
}

/// Each model, beside an entry that also lists the setting that all have in common.
static ENTRIES: LazyLock<Vec<(Entry, &Model)>> = LazyLock::new(|| {
    let complete = |&model: &&'static Model| {
        let mut entry = model.entry;
        if model.input != Input::Any {
            entry.settings = [entry.settings, &[class_weight::SETTING]].concat().leak();
        }
        (entry, model)
    };
    MODELS.iter().map(complete).collect()
});

/// The models that `--model` takes.
pub fn models() -> impl Iterator<Item = Entry> {
    ENTRIES.iter().map(|&(entry, _)| entry)
}

/// The candidates that `text` describes, each behind the steps that it needs.
///
/// ```
/// assert_eq!(mlval_run::catalogue::model("knn k=1..4 weights=uniform,distance")?.grid()?.len(), 8);
/// # Ok::<(), mlval_run::Error>(())
/// ```
pub fn model(text: &str) -> Result<Space> {
    model_with_steps(text, &[""; 0])
}

/// As [`model`], with further `steps` in the order given. Their settings vary like the model's own.
///
/// ```
/// let grid = mlval_run::catalogue::model_with_steps("knn k=3", &["poly degree=1,2"])?.grid()?;
/// assert_eq!(grid[1].params.to_string(), "k=3 poly.degree=2");
/// # Ok::<(), mlval_run::Error>(())
/// ```
pub fn model_with_steps(text: &str, steps: &[impl AsRef<str>]) -> Result<Space> {
    let spec = Spec::parse(text)?;
    let (entry, model) = find("model", &spec, &ENTRIES, |&(entry, _)| entry)?;
    let steps = StepSpecs::parse(steps)?;
    let (owner, before) = (entry.name, steps.clone());
    let own_settings = spec.settings.len();
    let mut space = Space::new(owner, move |params| {
        // The steps' settings are declared after the model's.
        let own = params.iter().take(own_settings);
        let own = own
            .map(|(key, value)| (key.to_owned(), value.clone()))
            .collect();
        let settings = Settings {
            owner,
            params: &own,
        };
        let learner = class_weight::apply((model.build)(&settings)?, &settings)?;
        let before = before.build(params, model.input == Input::Standardised)?;
        Ok(match model.input {
            Input::Any => learner,
            _ => Arc::new(before.then(learner)),
        })
    });
    for (key, values) in &spec.settings {
        space = space.with(key, entry.setting(key)?.domain(key, values)?);
    }
    steps.declare(space)
}

pub(crate) fn default_models() -> Vec<String> {
    let defaults = MODELS.iter().filter(|model| model.default_grid.is_some());
    defaults.map(|model| model.entry.name.to_owned()).collect()
}

pub(crate) fn default_grids() -> Vec<String> {
    let grid = |model: &&Model| Some(format!("{} {}", model.entry.name, model.default_grid?));
    MODELS.iter().filter_map(grid).collect()
}
