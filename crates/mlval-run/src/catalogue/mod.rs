//! All that the notation can name.
//!
//! ```
//! let knn = mlval_run::catalogue::models().find(|entry| entry.name == "knn").unwrap();
//! assert_eq!(knn.settings[0].name, "k");
//! ```

mod class_weight;
mod command;
mod metrics;
mod models;
mod searches;
mod splits;
mod steps;

pub(crate) use class_weight::weighs_classes;
pub use metrics::{metric, metrics};
pub(crate) use mlval_registry::Given;
pub use mlval_registry::{Entry, Setting};
pub use models::{LEARNERS, model, model_with_steps, models};
pub(crate) use models::{default_grids, default_models};
pub use searches::{search, searches};
pub(crate) use splits::SplitSpec;
pub use splits::splits;
pub(crate) use steps::StepSpecs;
pub use steps::steps;

use mlval_registry::Values;
use mlval_search::Domain;

use crate::notation::{Spec, parse_domain};
use crate::{Error, Result};

/// Looks `spec` up among `items`, and checks its keys.
fn find<T>(
    kind: &str,
    spec: &Spec,
    items: impl Iterator<Item = &'static T> + Clone,
    entry: fn(&T) -> Entry,
) -> Result<&'static T> {
    let found = items.clone().find(|item| entry(item).name == spec.name);
    let item = found.ok_or_else(|| {
        let names: Vec<&str> = items.map(|item| entry(item).name).collect();
        unknown(kind, &spec.name, &names)
    })?;
    for (key, _) in &spec.settings {
        setting(&entry(item), key)?;
    }
    Ok(item)
}

fn setting(entry: &Entry, key: &str) -> Result<&'static Setting> {
    entry.setting(key).ok_or_else(|| {
        let names: Vec<&str> = entry.settings.iter().map(|setting| setting.name).collect();
        unknown(&format!("setting of {}", entry.name), key, &names)
    })
}

/// The values that `key=text` stands for.
fn domain(entry: &Entry, key: &str, text: &str) -> Result<Domain> {
    let setting = setting(entry, key)?;
    let has_fraction = || text.replacen("..", "", 1).contains(['.', 'e']);
    let domain = match setting.values {
        Values::Whole => parse_domain(key, text, true)?,
        Values::Any => parse_domain(key, text, false)?,
        Values::AsWritten => parse_domain(key, text, !has_fraction())?,
        Values::Text => Domain::list([text]),
    };
    Ok(if setting.regularising {
        domain.regularising()
    } else {
        domain
    })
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
