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
            let settings = entry.parameters.iter().map(|key| setting(entry.name, key));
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

fn setting(metric: &str, key: &'static str) -> Setting {
    let summary = match (metric, key) {
        ("roc-auc", _) => "over more than two classes: macro, weighted or hand-till (macro)",
        ("average-precision", _) => "over more than two classes: macro or weighted (macro)",
        (_, "average") => "macro, micro or weighted (none for two classes, else macro)",
        (_, "beta") => "how many times recall outweighs precision (1)",
        (_, "fp") => "the cost of a false positive (1)",
        (_, "fn") => "the cost of a false negative (1)",
        (_, "matrix") => "every cost, a row for each true class, as in 0:5/1:0 (from fp and fn)",
        (_, "k") => "the number of likeliest classes that count (2)",
        (_, "bins") => "the number of bins (10)",
        _ => "the quantile that is predicted (0.5)",
    };
    Setting::new(key, summary)
}
