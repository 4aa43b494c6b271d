//! Every built-in metric, by name.
//!
//! ```
//! use mlval_metrics::{Needs, registry};
//!
//! let cost = registry::build("cost", &[("fp", "5")])?;
//! assert_eq!(cost.info().name, "cost fp=5 fn=1");
//!
//! let for_regression = registry::entries().iter().filter(|entry| entry.info().needs == Needs::Values);
//! assert!(for_regression.map(|entry| entry.name).any(|name| name == "rmse"));
//! # Ok::<(), mlval_metrics::Error>(())
//! ```

mod parameters;
mod table;

use std::sync::Arc;

use crate::{Error, Info, Metric, Result};
use parameters::Parameters;

type Built = Result<Arc<dyn Metric>>;

/// A metric that [`build`] knows.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// The name that [`build`] takes.
    pub name: &'static str,
    /// One line for a help text.
    pub summary: &'static str,
    /// The names of its parameters, all of which are optional.
    pub parameters: &'static [&'static str],
    build: fn(&Parameters<'_>) -> Built,
}

impl Entry {
    /// The direction, range and needs of the metric with its default parameters.
    pub fn info(&self) -> Info {
        (self.build)(&Parameters(&[]))
            .expect("the defaults of a built-in metric are valid")
            .info()
    }
}

/// All the metrics: those of labels, then of scores, then of numbers.
pub fn entries() -> &'static [Entry] {
    table::ENTRIES
}

/// Makes a metric from its name and its `(parameter, value)` pairs.
///
/// The error for an unknown name, parameter or choice lists the valid ones.
pub fn build(name: &str, parameters: &[(&str, &str)]) -> Result<Arc<dyn Metric>> {
    let Some(entry) = entries().iter().find(|entry| entry.name == name) else {
        let names: Vec<&str> = entries().iter().map(|entry| entry.name).collect();
        return Err(Error::invalid(format!(
            "there is no metric `{name}`; use one of {}",
            names.join(", ")
        )));
    };
    for (at, (key, _)) in parameters.iter().enumerate() {
        if !entry.parameters.contains(key) {
            let valid = if entry.parameters.is_empty() {
                "none".to_owned()
            } else {
                entry.parameters.join(", ")
            };
            return Err(Error::invalid(format!(
                "metric `{name}` has no parameter `{key}`; it takes {valid}"
            )));
        }
        if parameters[..at].iter().any(|(earlier, _)| earlier == key) {
            return Err(Error::invalid(format!(
                "metric `{name}` is given `{key}` twice; give it once"
            )));
        }
    }
    (entry.build)(&Parameters(parameters))
        .map_err(|error| Error::invalid(format!("metric `{name}`: {error}")))
}
