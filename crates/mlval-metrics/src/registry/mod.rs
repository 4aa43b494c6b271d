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

mod averages;
mod parameters;

use std::sync::{Arc, LazyLock};

use crate::{Error, Info, Metric, Result};
pub(crate) use averages::{AVERAGE, averaged, with_scheme};
use parameters::Parameters;

type Built = Result<Arc<dyn Metric>>;

/// Declares each file as a module, exports what its line names, and gathers its `ENTRIES`.
macro_rules! register {
    ($($folder:ident { $($file:ident::$types:tt $(+ fn $($function:ident),+)?;)* })*) => {
        $(mod $folder { $(pub mod $file;)* })*
        $($(pub use $folder::$file::$types;)*)*

        pub(crate) mod functions {
            $($($(pub use super::$folder::$file::{$($function),+};)?)*)*
        }

        pub(crate) const ENTRIES: &[&[$crate::registry::Entry]] = &[$($($folder::$file::ENTRIES,)*)*];
    };
}

pub(crate) use register;

/// A metric that [`build`] knows.
///
/// ```
/// assert_eq!(mlval_metrics::registry::entries()[0].name, "accuracy");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// The name that [`build`] takes.
    pub name: &'static str,
    /// One line for a help text.
    pub summary: &'static str,
    /// Its parameters, all of which are optional.
    pub parameters: &'static [Parameter],
    pub(crate) build: fn(&Parameters<'_>) -> Built,
}

/// One parameter of an [`Entry`].
///
/// ```
/// let top_k = mlval_metrics::registry::entries().iter().find(|entry| entry.name == "top-k");
/// assert_eq!(top_k.unwrap().parameters[0].name, "k");
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Parameter {
    /// The key.
    pub name: &'static str,
    /// What it does, and its default in brackets.
    pub summary: &'static str,
}

impl Parameter {
    pub(crate) const fn new(name: &'static str, summary: &'static str) -> Self {
        Self { name, summary }
    }
}

pub(crate) fn plain(metric: impl Metric + 'static) -> Built {
    Ok(Arc::new(metric))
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
    static ALL: LazyLock<Vec<Entry>> = LazyLock::new(|| crate::metric::ENTRIES.concat());
    &ALL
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
    let keys: Vec<&str> = entry.parameters.iter().map(|known| known.name).collect();
    for (at, (key, _)) in parameters.iter().enumerate() {
        if !keys.contains(key) {
            let valid = if keys.is_empty() {
                "none".to_owned()
            } else {
                keys.join(", ")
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
