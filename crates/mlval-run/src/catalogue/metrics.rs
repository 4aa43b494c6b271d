use std::sync::{Arc, LazyLock};

use mlval_metrics::{Metric, registry};

use super::{Entry, Setting};
use crate::Result;
use crate::notation::Spec;

/// The metric that `text` describes. [`metrics`] lists them.
///
/// ```
/// assert_eq!(mlval_run::catalogue::metric("roc-auc")?.info().range, (0.0, 1.0));
/// # Ok::<(), mlval_run::Error>(())
/// ```
pub fn metric(text: &str) -> Result<Arc<dyn Metric>> {
    let spec = Spec::parse(text)?;
    let settings = spec.settings.iter().map(|(k, v)| (k.as_str(), v.as_str()));
    Ok(registry::build(&spec.name, &settings.collect::<Vec<_>>())?)
}

/// The metrics that `--metric` takes.
///
/// ```
/// assert!(mlval_run::catalogue::metrics().any(|entry| entry.name == "f-beta"));
/// ```
pub fn metrics() -> impl Iterator<Item = Entry> {
    static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
        let describe = |entry: &registry::Entry| {
            let settings = entry
                .parameters
                .iter()
                .map(|p| Setting::new(p.name, p.summary));
            Entry {
                name: entry.name,
                summary: entry.summary,
                settings: Vec::from_iter(settings).leak(),
            }
        };
        registry::entries().iter().map(describe).collect()
    });
    ENTRIES.iter().copied()
}
