//! The steps that the user asks for, and where the routine ones go between them.

use mlval_core::Steps;
use mlval_core::registry::{Settings, StepEntry, StepKind};
use mlval_prep::{Encode, Impute, STEPS, Scale};
use mlval_search::{Params, Space};

use super::{Entry, domain, find};
use crate::Result;
use crate::notation::Spec;

/// The steps that `--step` takes.
///
/// ```
/// assert!(mlval_run::catalogue::steps().any(|entry| entry.name == "smote"));
/// ```
pub fn steps() -> impl Iterator<Item = Entry> {
    STEPS.iter().map(|step| step.entry)
}

/// Steps that have been named, in order.
#[derive(Clone)]
pub(crate) struct StepSpecs(Vec<Named>);

#[derive(Clone)]
struct Named {
    step: &'static StepEntry,
    spec: Spec,
    /// Starts its settings' names among a candidate's: `select.`, and for a second one `select2.`.
    prefix: String,
}

impl StepSpecs {
    pub fn parse(texts: &[impl AsRef<str>]) -> Result<Self> {
        let mut all: Vec<Named> = Vec::new();
        for text in texts {
            let spec = Spec::parse(text.as_ref())?;
            let step = find("step", &spec, STEPS.iter(), |step| step.entry)?;
            let prefix = match all.iter().filter(|n| n.spec.name == spec.name).count() {
                0 => format!("{}.", spec.name),
                earlier => format!("{}{}.", spec.name, earlier + 1),
            };
            all.push(Named { step, spec, prefix });
        }
        Ok(Self(all))
    }

    /// The name of the first step that is only for classes.
    pub fn needing_classes(&self) -> Option<&'static str> {
        let resampler = self.0.iter().find(|n| n.step.kind == StepKind::Resamples);
        resampler.map(|named| named.step.entry.name)
    }

    /// Adds the steps' settings to those that `space` varies.
    pub(super) fn declare(&self, mut space: Space) -> Result<Space> {
        for Named { step, spec, prefix } in &self.0 {
            for (key, values) in &spec.settings {
                let domain = domain(&step.entry, key, values)?;
                space = space.with(&format!("{prefix}{key}"), domain);
            }
        }
        Ok(space)
    }

    /// All that comes before one candidate. Encoding is put off for as long as possible, so that
    /// resamplers see categories, and scaling too, so that all models share the steps before it.
    pub(super) fn build(&self, params: &Params, standardised: bool) -> Result<Steps> {
        let (mut steps, mut encoded) = (Steps::new().step(Impute), false);
        for Named { step, prefix, .. } in &self.0 {
            if step.kind != StepKind::Resamples && !encoded {
                (steps, encoded) = (steps.step(Encode), true);
            }
            if step.kind == StepKind::Expands && standardised {
                steps = steps.step(Scale);
            }
            let own =
                (params.iter()).filter_map(|(key, value)| Some((key.strip_prefix(prefix)?, value)));
            steps = (step.add)(steps, &Settings::new(step.entry.name, own))?;
        }
        if !encoded {
            steps = steps.step(Encode);
        }
        Ok(if standardised {
            steps.step(Scale)
        } else {
            steps
        })
    }
}
