//! The setting that every model takes, without knowing of it.

use std::sync::Arc;

use mlval_core::{IntoLearner, Learner};
use mlval_registry::{Setting, Settings};
use mlval_search::Space;

use crate::Result;

const BALANCED: &str = "balanced";

pub(super) const SETTING: Setting = Setting::new(
    "class-weight",
    "balanced gives each class the same total weight (none)",
);

pub(super) fn apply(
    learner: Arc<dyn Learner>,
    settings: &Settings<'_>,
) -> Result<Arc<dyn Learner>> {
    let choices = [("none", false), (BALANCED, true)];
    Ok(match settings.choice(SETTING.name, &choices)? {
        Some(true) => mlval_prep::balanced(learner).into_learner(),
        _ => learner,
    })
}

pub(crate) fn weighs_classes(space: &Space) -> bool {
    space
        .values_of(SETTING.name)
        .any(|value| value == BALANCED.into())
}
