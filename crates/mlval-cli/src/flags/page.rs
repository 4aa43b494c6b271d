//! `--report`, and the file that it names.

use std::path::{Path, PathBuf};

use clap::Args;
use mlval::data::{OutputFile, Result};
use mlval::report::Illustrated;

#[derive(Args)]
pub struct Page {
    /// Writes one self-contained page with the answer, the findings and every plot that applies
    #[arg(long, value_name = "FILE.html", help_heading = "Output")]
    report: Option<PathBuf>,
}

/// Where the page will go, if one is wanted.
pub struct PageFile(Option<OutputFile>);

impl Page {
    pub fn is_wanted(&self) -> bool {
        self.report.is_some()
    }

    /// Refuses a path that cannot be written, or that is one of the inputs.
    pub fn check(&self, inputs: impl IntoIterator<Item: AsRef<Path>>) -> Result<PageFile> {
        let file = self
            .report
            .as_ref()
            .map(|path| OutputFile::new(path, inputs));
        file.transpose().map(PageFile)
    }
}

impl PageFile {
    /// Refuses to replace the run's predictions.
    pub fn apart_from(self, predictions: Option<&Path>) -> mlval::Result<Self> {
        match self.0.as_ref().zip(predictions) {
            Some((page, other)) if page.is(other) => Err(mlval::Error::Setting(format!(
                "--report and --predictions both name {}; give each its own file",
                page.name()
            ))),
            _ => Ok(self),
        }
    }

    pub fn write(&self, report: &impl Illustrated) -> Result<()> {
        // The program's own path is of no use to whoever is sent the page.
        let command: Vec<_> = ["mlval".into()]
            .into_iter()
            .chain(std::env::args_os().skip(1))
            .collect();
        (self.0.iter()).try_for_each(|file| file.write(report.to_html(&command)))
    }
}
