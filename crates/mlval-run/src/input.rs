use std::path::PathBuf;

use mlval_data::{ReadOptions, Table, Verbatim, demo};

use crate::Result;

/// Where rows come from, and how to read them.
///
/// ```
/// let mut input = mlval_run::Input::from("survey.csv");
/// input.options.na.push("-999".to_owned());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Input {
    /// A file, `-` for standard input, or an embedded set such as `demo:iris`.
    pub source: PathBuf,
    /// How to read a file.
    pub options: ReadOptions,
}

impl<P: Into<PathBuf>> From<P> for Input {
    fn from(source: P) -> Self {
        Self {
            source: source.into(),
            options: ReadOptions::default(),
        }
    }
}

impl Input {
    pub(crate) fn name(&self) -> String {
        match self.is_stdin() {
            true => "standard input".to_owned(),
            false => self.source.display().to_string(),
        }
    }

    fn is_stdin(&self) -> bool {
        self.source.as_os_str() == "-"
    }

    fn demo(&self) -> Option<&str> {
        self.source.to_str()?.strip_prefix("demo:")
    }

    pub(crate) fn read_verbatim(&self) -> Result<Verbatim> {
        Ok(match self.demo() {
            Some(name) => demo::find(name)?.verbatim(),
            None if self.is_stdin() => Verbatim::from_reader(std::io::stdin(), &self.options)?,
            None => Verbatim::read(&self.source, &self.options)?,
        })
    }

    /// Whether only this process can read it, as with a pipe.
    pub(crate) fn is_stream(&self) -> bool {
        let is_own = ["/dev/stdin", "/dev/fd"].map(|path| self.source.starts_with(path));
        let is_special = |found: std::fs::Metadata| !found.is_file() && !found.is_dir();
        self.is_stdin() || is_own.contains(&true) || self.source.metadata().is_ok_and(is_special)
    }

    pub(crate) fn read(&self) -> Result<Table> {
        if let Some(name) = self.demo() {
            return Ok(demo::find(name)?.table());
        }
        Ok(match self.is_stdin() {
            true => Table::from_reader(std::io::stdin(), &self.options)?,
            false => Table::read(&self.source, &self.options)?,
        })
    }
}
