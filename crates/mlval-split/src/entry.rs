use std::sync::Arc;

use mlval_registry::{Entry, Result, Settings};

use crate::Splitter;

/// A splitter that `--split` and `--inner` take. See `docs/extending.md`.
#[derive(Clone, Copy)]
pub struct SplitterEntry {
    /// Its name, summary and settings.
    pub entry: Entry,
    /// Whether it trains only on rows earlier than those it tests. Only then may it be the inner
    /// split of rows that run in time.
    pub forward_in_time: bool,
    /// Makes it.
    pub build: fn(&Settings<'_>) -> Result<Arc<dyn Splitter>>,
}
