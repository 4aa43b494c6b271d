//! All that the notation can name.
//!
//! ```
//! let knn = mlval_run::catalogue::models().find(|entry| entry.name == "knn").unwrap();
//! assert_eq!(knn.settings[0].name, "k");
//! ```

mod class_weight;
mod metrics;
mod models;
mod searches;
mod settings;
mod splits;
mod steps;

pub(crate) use class_weight::weighs_classes;
pub use metrics::{metric, metrics};
pub(crate) use models::{default_grids, default_models};
pub use models::{model, model_with_steps, models};
pub use searches::{search, searches};
pub(crate) use settings::Given;
pub(crate) use splits::SplitSpec;
pub use splits::splits;
pub(crate) use steps::StepSpecs;
pub use steps::steps;

use mlval_search::Domain;

use crate::notation::{Spec, parse_domain};
use crate::{Error, Result};

/// Something that the notation can name.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The `NAME`.
    pub name: &'static str,
    /// What it is, in a line.
    pub summary: &'static str,
    /// The keys that it takes.
    pub settings: &'static [Setting],
}

/// One key of an [`Entry`].
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    /// The key.
    pub name: &'static str,
    /// What it does, and its default.
    pub summary: &'static str,
    values: Values,
    /// Whether a higher value makes a simpler model.
    regularising: bool,
}

/// How the text after a key is read.
#[derive(Clone, Copy, Debug)]
enum Values {
    /// A range holds whole numbers only.
    Whole,
    /// A range holds fractions too.
    Any,
    /// A range holds whole numbers if its ends are written without a point.
    AsWritten,
    /// One text, whatever it holds.
    Text,
}

impl Setting {
    /// The name of a setting that stands for every key that is not listed.
    const ANY: &'static str = "...";

    const fn text(name: &'static str, summary: &'static str) -> Self {
        Self {
            values: Values::Text,
            ..Self::count(name, summary)
        }
    }

    const fn as_written(name: &'static str, summary: &'static str) -> Self {
        Self {
            values: Values::AsWritten,
            ..Self::count(name, summary)
        }
    }

    const fn count(name: &'static str, summary: &'static str) -> Self {
        Self {
            name,
            summary,
            values: Values::Whole,
            regularising: false,
        }
    }

    const fn regularising(self) -> Self {
        Self {
            regularising: true,
            ..self
        }
    }

    fn domain(&self, key: &str, text: &str) -> Result<Domain> {
        let has_fraction = || text.replacen("..", "", 1).contains(['.', 'e']);
        let domain = match self.values {
            Values::Whole => parse_domain(key, text, true)?,
            Values::Any => parse_domain(key, text, false)?,
            Values::AsWritten => parse_domain(key, text, !has_fraction())?,
            Values::Text => Domain::list([text]),
        };
        Ok(if self.regularising {
            domain.regularising()
        } else {
            domain
        })
    }

    const fn new(name: &'static str, summary: &'static str) -> Self {
        Self {
            values: Values::Any,
            ..Self::count(name, summary)
        }
    }
}

impl Entry {
    fn setting(&self, key: &str) -> Result<&'static Setting> {
        let names: Vec<&str> = self.settings.iter().map(|setting| setting.name).collect();
        let named = |name| self.settings.iter().find(|setting| setting.name == name);
        let found = named(key).or_else(|| named(Setting::ANY));
        found.ok_or_else(|| unknown(&format!("setting of {}", self.name), key, &names))
    }
}

/// Looks `spec` up among `items`, and checks its keys.
fn find<T>(
    kind: &str,
    spec: &Spec,
    items: &'static [T],
    entry: fn(&T) -> Entry,
) -> Result<&'static T> {
    let names: Vec<&str> = items.iter().map(|item| entry(item).name).collect();
    let found = items.iter().find(|item| entry(item).name == spec.name);
    let item = found.ok_or_else(|| unknown(kind, &spec.name, &names))?;
    for (key, _) in &spec.settings {
        entry(item).setting(key)?;
    }
    Ok(item)
}

fn unknown(kind: &str, wanted: &str, known: &[&str]) -> Error {
    let nearest = mlval_data::nearest_name(wanted, known.iter().copied());
    let hint = nearest.map_or(String::new(), |name| format!(" Did you mean `{name}`?"));
    let choices = match known {
        [] => "It has none.".to_owned(),
        _ => format!("Choose from: {}.", known.join(", ")),
    };
    Error::Setting(format!("`{wanted}` is not a {kind}.{hint} {choices}"))
}
