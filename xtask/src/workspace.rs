//! What Cargo knows about the workspace.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use serde::Deserialize;
use xshell::{Shell, cmd};

#[derive(Deserialize)]
pub struct Workspace {
    pub target_directory: PathBuf,
    packages: Vec<Package>,
}

#[derive(Deserialize)]
pub struct Package {
    pub name: String,
    pub features: BTreeMap<String, Vec<String>>,
    /// The registries that it may go to, where that is not all of them.
    publish: Option<Vec<String>>,
}

impl Workspace {
    pub fn of(shell: &Shell) -> Result<Self> {
        let metadata = cmd!(shell, "cargo metadata --no-deps --format-version 1").read()?;
        Ok(serde_json::from_str(&metadata)?)
    }

    pub fn published(self) -> Vec<Package> {
        let published = self
            .packages
            .into_iter()
            .filter(|one| one.publish.is_none());
        published.collect()
    }
}
