//! The steps that the user asks for, and where the routine ones go between them.

use mlval_core::Steps;
use mlval_prep::{Encode, Impute, Oversample, Poly, Scale, Select, Smote, Undersample};
use mlval_search::{Params, Space};

use super::settings::Settings;
use super::{Entry, Setting, find};
use crate::Result;
use crate::notation::Spec;

struct Step {
    entry: Entry,
    kind: Kind,
    add: fn(Steps, &Settings<'_>) -> Result<Steps>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// Needs classes, and takes categories as they are.
    Resamples,
    /// Needs numbers, in any unit.
    Selects,
    /// Needs numbers, and their units matter to a model that standardises.
    Expands,
}

static STEPS: &[Step] = &[
    Step {
        entry: Entry {
            name: "poly",
            summary: "adds the powers and products of the columns",
            settings: &[Setting::count(
                "degree",
                "the most factors in a product (2)",
            )],
        },
        kind: Kind::Expands,
        add: |steps, s| Ok(steps.step(s.count("degree")?.map_or_else(Poly::default, Poly::new))),
    },
    Step {
        entry: Entry {
            name: "select",
            summary: "keeps the columns with the highest F statistic",
            settings: &[Setting::count("k", "the number of columns to keep (10)")],
        },
        kind: Kind::Selects,
        add: |steps, s| Ok(steps.step(s.count("k")?.map_or_else(Select::default, Select::new))),
    },
    Step {
        entry: Entry {
            name: "oversample",
            summary: "repeats random rows until every class is as large as the largest",
            settings: &[],
        },
        kind: Kind::Resamples,
        add: |steps, _| Ok(steps.resample(Oversample)),
    },
    Step {
        entry: Entry {
            name: "undersample",
            summary: "drops random rows until every class is as small as the smallest",
            settings: &[],
        },
        kind: Kind::Resamples,
        add: |steps, _| Ok(steps.resample(Undersample)),
    },
    Step {
        entry: Entry {
            name: "smote",
            summary: "adds rows between neighbours until every class is as large as the largest",
            settings: &[Setting::count("k", "the number of neighbours (5)")],
        },
        kind: Kind::Resamples,
        add: |steps, s| Ok(steps.resample(s.count("k")?.map_or_else(Smote::default, Smote::new))),
    },
];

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
    step: &'static Step,
    spec: Spec,
    /// Starts its settings' names among a candidate's: `select.`, and for a second one `select2.`.
    prefix: String,
}

impl StepSpecs {
    pub fn parse(texts: &[impl AsRef<str>]) -> Result<Self> {
        let mut all: Vec<Named> = Vec::new();
        for text in texts {
            let spec = Spec::parse(text.as_ref())?;
            let step = find("step", &spec, STEPS, |step| step.entry)?;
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
        let resampler = self.0.iter().find(|n| n.step.kind == Kind::Resamples);
        resampler.map(|named| named.step.entry.name)
    }

    /// Adds the steps' settings to those that `space` varies.
    pub(super) fn declare(&self, mut space: Space) -> Result<Space> {
        for Named { step, spec, prefix } in &self.0 {
            for (key, values) in &spec.settings {
                let domain = step.entry.setting(key)?.domain(key, values)?;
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
            if step.kind != Kind::Resamples && !encoded {
                (steps, encoded) = (steps.step(Encode), true);
            }
            if step.kind == Kind::Expands && standardised {
                steps = steps.step(Scale);
            }
            let own = (params.iter()).filter_map(|(name, value)| {
                Some((name.strip_prefix(prefix)?.to_owned(), value.clone()))
            });
            let (owner, params) = (step.entry.name, &own.collect());
            steps = (step.add)(steps, &Settings { owner, params })?;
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
