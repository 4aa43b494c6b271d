use std::sync::Arc;

use mlval_metrics::{Metric, registry};

use crate::Result;
use crate::notation::Spec;

/// The metric that `text` describes. `mlval_metrics::registry` lists them.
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
