use std::sync::Arc;

use mlval_registry::Settings;
use mlval_split::{Auto, FromColumn, SPLITTERS, Splitter, SplitterEntry};

use super::{Entry, Setting, find};
use crate::notation::Spec;
use crate::{Error, Result};

/// This one is made from a column of the file, which `mlval-split` knows nothing of.
static COLUMN: SplitterEntry = SplitterEntry {
    entry: Entry {
        name: "column",
        summary: "one fold for each value of a column, in sorted order",
        settings: &[Setting::new("name", "the column")],
    },
    forward_in_time: false,
    build: |_| {
        let problem = "a split by column needs the column, as in 'column name=fold'";
        Err(mlval_registry::Error(problem.to_owned()))
    },
};

fn schemes() -> impl Iterator<Item = &'static SplitterEntry> + Clone {
    SPLITTERS.iter().chain([&COLUMN])
}

/// The schemes that `--split` and `--inner` take.
pub fn splits() -> impl Iterator<Item = Entry> {
    schemes().map(|scheme| scheme.entry)
}

/// A split that has been named, before there are rows to split.
pub(crate) struct SplitSpec {
    scheme: &'static SplitterEntry,
    spec: Spec,
}

impl SplitSpec {
    pub fn parse(text: &str) -> Result<Self> {
        let spec = Spec::parse(text)?;
        let scheme = find("split", &spec, schemes(), |scheme| scheme.entry)?;
        Ok(Self { scheme, spec })
    }

    pub fn is_by_column(&self) -> bool {
        self.spec.name == COLUMN.entry.name
    }

    /// The column that holds the folds, which must not become a feature.
    pub fn column(&self) -> Option<String> {
        let name = self.spec.settings.first().filter(|_| self.is_by_column());
        name.map(|(_, column)| column.clone())
    }

    /// An inner split may not shuffle rows that run in time.
    pub fn check_inner(&self, rows_run_in_time: bool) -> Result<()> {
        if !rows_run_in_time || self.scheme.forward_in_time {
            return Ok(());
        }
        Err(Error::Setting(format!(
            "--inner '{}' would train on the future, because the rows run in time; leave --inner out, or use --inner 'time k=5'",
            self.spec.text
        )))
    }

    pub fn splitter_or_default(
        spec: Option<&Self>,
        folds: Option<&[u32]>,
    ) -> Result<Arc<dyn Splitter>> {
        spec.map_or(Ok(Arc::new(Auto::default())), |spec| spec.splitter(folds))
    }

    pub fn splitter(&self, folds: Option<&[u32]>) -> Result<Arc<dyn Splitter>> {
        if let Some(codes) = folds.filter(|_| self.is_by_column()) {
            return Ok(Arc::new(FromColumn::new(codes.to_vec())));
        }
        let params = self.spec.params();
        let settings = Settings::new(self.scheme.entry.name, params.iter());
        Ok((self.scheme.build)(&settings)?)
    }
}
