//! The one way that a file is written.

mod csv;

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;

pub use self::csv::{CsvFile, CsvRows};
use crate::{Error, Result};

/// A file that is written whole or not at all, and never over an input.
///
/// Make it before any long work, so that a bad path is refused at once.
///
/// ```
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("report.html");
/// mlval_data::OutputFile::new(&path, ["patients.csv"])?.write("<p>Done")?;
/// assert!(mlval_data::OutputFile::new(&path, [&path]).is_err());
/// # Ok::<(), mlval_data::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct OutputFile {
    name: String,
    /// With links followed.
    path: PathBuf,
}

impl OutputFile {
    /// Checks that `path` can be written and is none of the `inputs`, under any name or link.
    /// The input `-` is standard input.
    pub fn new(
        path: impl AsRef<Path>,
        inputs: impl IntoIterator<Item: AsRef<Path>>,
    ) -> Result<Self> {
        let path = path.as_ref();
        let file = Self {
            name: path.display().to_string(),
            path: resolved(path),
        };
        let refuse = |problem: String| Err(Error::file(&file.name, None, problem));
        let is_folder = file.name.ends_with(std::path::is_separator) || path.file_name().is_none();
        if file.name == "-" || is_folder || (path.exists() && !path.is_file()) {
            return refuse("it is not a regular file; give the name of a file to write".into());
        }
        if let Ok(own) = Handle::from_path(path) {
            for input in inputs {
                let input = input.as_ref();
                let handle = match input.as_os_str() == "-" {
                    true => Handle::stdin().ok(),
                    // Opening a pipe could block, or take its data.
                    false => input
                        .is_file()
                        .then(|| Handle::from_path(input).ok())
                        .flatten(),
                };
                if handle.is_some_and(|input| input == own) {
                    let input = input.display();
                    return refuse(format!(
                        "it is the input {input}, which must not be overwritten; write to another file"
                    ));
                }
            }
        }
        file.draft().map_err(|error| file.error(error.kind()))?;
        Ok(file)
    }

    /// The path as it was given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether writing to `path` would write this file, even if neither exists yet.
    pub fn is(&self, path: impl AsRef<Path>) -> bool {
        self.path == resolved(path.as_ref())
    }

    /// Writes `content`. After any error, the path is as it was before.
    pub fn write(&self, content: impl AsRef<[u8]>) -> Result<()> {
        self.write_with(|mut draft| {
            (draft.write_all(content.as_ref())).map_err(|error| self.error(error.kind()))
        })
    }

    fn write_with(&self, fill: impl FnOnce(&File) -> Result<()>) -> Result<()> {
        let failed = |error: io::Error| self.error(error.kind());
        let draft = self.draft().map_err(failed)?;
        fill(draft.as_file())?;
        draft.as_file().sync_all().map_err(failed)?;
        draft.persist(&self.path).map_err(|e| failed(e.error))?;
        Ok(())
    }

    /// A file beside the path, with the permissions of the one that it will replace.
    fn draft(&self) -> io::Result<NamedTempFile> {
        let folder = self.path.parent().unwrap_or(Path::new(""));
        let draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        if let Ok(earlier) = fs::metadata(&self.path) {
            draft.as_file().set_permissions(earlier.permissions())?;
        }
        Ok(draft)
    }

    fn error(&self, cause: impl Display) -> Error {
        let problem = format!(
            "cannot write it: {cause}; check that its folder exists, may be written to and has room"
        );
        Error::file(&self.name, None, problem)
    }
}

/// Follows links, as far as the path exists.
fn resolved(path: &Path) -> PathBuf {
    let in_its_folder = || {
        let folder = fs::canonicalize(std::path::absolute(path).ok()?.parent()?).ok()?;
        Some(folder.join(path.file_name()?))
    };
    (fs::canonicalize(path).ok().or_else(in_its_folder)).unwrap_or_else(|| path.to_owned())
}
