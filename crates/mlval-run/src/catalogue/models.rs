//! The registered learners, each behind the steps that it needs.

use std::sync::{Arc, LazyLock};

use mlval_core::registry::{InputKind, LearnerEntry, Settings};
use mlval_search::Space;

use super::{Entry, StepSpecs, class_weight, command, domain, find};
use crate::Result;
use crate::notation::Spec;

/// The models that run when none is named, and the grids that `tune` searches then.
const DEFAULTS: [(&str, &str); 5] = [
    ("linear", "alpha=log:0.01..10000/7"),
    ("tree", "depth=1..12"),
    ("knn", "k=1..30"),
    ("forest", "depth=4,8,16,none features=sqrt,0.5"),
    ("boost", "rounds=25,50,100,200 depth=2,4,6"),
];

/// Every learner, with an entry that also lists the setting that all have in common.
#[doc(hidden)]
pub static LEARNERS: LazyLock<Vec<LearnerEntry>> = LazyLock::new(|| {
    let all = mlval_models::LEARNERS.iter().chain([&command::ENTRY]);
    #[cfg(feature = "linfa")]
    let all = all.chain(mlval_linfa::LEARNERS.iter());
    let complete = |mut learner: LearnerEntry| {
        if learner.input != InputKind::Any {
            let settings = [learner.entry.settings, &[class_weight::SETTING]].concat();
            learner.entry.settings = settings.leak();
        }
        learner
    };
    all.copied().map(complete).collect()
});

/// The models that `--model` takes.
pub fn models() -> impl Iterator<Item = Entry> {
    LEARNERS.iter().map(|learner| learner.entry)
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
    let model = find("model", &spec, LEARNERS.iter(), |model| model.entry)?;
    let steps = StepSpecs::parse(steps)?;
    let (owner, before) = (model.entry.name, steps.clone());
    let own_settings = spec.settings.len();
    let mut space = Space::new(owner, move |params| {
        // The steps' settings are declared after the model's.
        let settings = Settings::new(owner, params.iter().take(own_settings));
        let learner = class_weight::apply((model.build)(&settings)?, &settings)?;
        let before = before.build(params, model.input == InputKind::Standardised)?;
        Ok(match model.input {
            InputKind::Any => learner,
            _ => Arc::new(before.then(learner)),
        })
    });
    for (key, values) in &spec.settings {
        space = space.with(key, domain(&model.entry, key, values)?);
    }
    steps.declare(space)
}

pub(crate) fn default_models() -> Vec<String> {
    DEFAULTS.map(|(name, _)| name.to_owned()).into()
}

pub(crate) fn default_grids() -> Vec<String> {
    DEFAULTS.map(|(name, grid)| format!("{name} {grid}")).into()
}
