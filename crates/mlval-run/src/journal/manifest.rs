//! Says which run a journal belongs to.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use serde_json::{Map, Value, json};

use super::cannot;
use crate::{Error, Result};

const FILE: &str = "manifest.json";
/// Starts the name of a manifest that is still being written.
const DRAFT: &str = ".manifest-";
const FORMAT_KEY: &str = "mlval-journal";
const FORMAT: u64 = 1;
/// A longer value is cut short in a message.
const MOST_SHOWN: usize = 200;

/// The data and the settings that decide what a run's fits give. A setting that is null is not
/// written, so a new one that is off by default leaves older journals usable.
pub(crate) struct Manifest(Map<String, Value>);

impl Manifest {
    pub fn new<'a>(settings: impl IntoIterator<Item = (&'a str, Value)>) -> Self {
        let set = settings.into_iter().filter(|(_, value)| !value.is_null());
        Self(set.map(|(name, value)| (name.to_owned(), value)).collect())
    }

    /// Makes a new or empty folder this run's journal, or checks that it already is.
    pub(super) fn claim(&self, folder: &Path) -> Result<()> {
        let create = || match is_empty(folder)? {
            true => self.create(folder),
            false => Ok(()),
        };
        create().map_err(|error| cannot("write to", folder, &error))?;
        let found: Value = match fs::read(folder.join(FILE)) {
            Ok(bytes) => serde_json::from_slice(&bytes).unwrap_or_default(),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Value::Null,
            Err(error) => return Err(cannot("read", folder, &error)),
        };
        let problem = match (found[FORMAT_KEY].as_u64(), found["run"].as_object()) {
            (Some(FORMAT), Some(run)) if *run == self.0 => return Ok(()),
            (Some(FORMAT), Some(run)) => {
                format!("is the journal of another run: {}", self.differences(run))
            }
            (Some(later), _) if later > FORMAT => format!(
                "is a journal of format {later}, and this version of mlval reads only {FORMAT}"
            ),
            _ => format!("is not empty, and has no journal's {FILE}"),
        };
        Err(Error::Setting(format!(
            "--journal {} {problem}; it was left as it is, so name a new folder",
            folder.display()
        )))
    }

    /// The file appears whole or not at all, and of shards that start together the first one wins.
    fn create(&self, folder: &Path) -> io::Result<()> {
        let mut draft = tempfile::Builder::new()
            .prefix(DRAFT)
            .make_in(folder, |path| File::create_new(path))?;
        let text = format!("{:#}\n", json!({FORMAT_KEY: FORMAT, "run": self.0}));
        draft.as_file_mut().write_all(text.as_bytes())?;
        draft.as_file().sync_all()?;
        match draft.persist_noclobber(folder.join(FILE)) {
            Err(lost) if lost.error.kind() != io::ErrorKind::AlreadyExists => Err(lost.error),
            _ => Ok(()),
        }
    }

    fn differences(&self, found: &Map<String, Value>) -> String {
        let only_found = found.keys().filter(|&name| !self.0.contains_key(name));
        let differences: Vec<String> = (self.0.keys().chain(only_found))
            .map(|name| (name, found.get(name), self.0.get(name)))
            .filter(|(_, was, is)| was != is)
            .map(|(name, was, is)| format!("{name} was {} and is {}", show(was), show(is)))
            .collect();
        differences.join(", ")
    }
}

fn is_empty(folder: &Path) -> io::Result<bool> {
    fs::create_dir_all(folder)?;
    for entry in fs::read_dir(folder)? {
        if !entry?.file_name().to_string_lossy().starts_with(DRAFT) {
            return Ok(false);
        }
    }
    Ok(true)
}

fn show(value: Option<&Value>) -> String {
    let text = value.map_or("not set".to_owned(), Value::to_string);
    match text.char_indices().nth(MOST_SHOWN) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}
