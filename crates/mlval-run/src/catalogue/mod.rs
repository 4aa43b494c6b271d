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
pub use metrics::metric;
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
    /// Whether a range of it holds whole numbers only.
    whole: bool,
    /// Whether a higher value makes a simpler model.
    regularising: bool,
}

impl Setting {
    const fn count(name: &'static str, summary: &'static str) -> Self {
        Self {
            name,
            summary,
            whole: true,
            regularising: false,
        }
    }

    const fn regularising(self) -> Self {
        Self {
            regularising: true,
            ..self
        }
    }

    fn domain(&self, values: &str) -> Result<Domain> {
        let domain = parse_domain(self.name, values, self.whole)?;
        Ok(if self.regularising {
            domain.regularising()
        } else {
            domain
        })
    }

    const fn new(name: &'static str, summary: &'static str) -> Self {
        Self {
            whole: false,
            ..Self::count(name, summary)
        }
    }
}

impl Entry {
    fn setting(&self, key: &str) -> Result<&'static Setting> {
        let names: Vec<&str> = self.settings.iter().map(|setting| setting.name).collect();
        let found = self.settings.iter().find(|setting| setting.name == key);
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
