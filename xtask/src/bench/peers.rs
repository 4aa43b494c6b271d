//! The Python peers, in a virtual environment of their own.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use xshell::{Shell, cmd};

use super::ours::SECONDS_OF_REPEATS;
use crate::python;

pub struct Peers<'a> {
    shell: &'a Shell,
    python: PathBuf,
    threads: usize,
}

/// One peer's result.
#[derive(Deserialize)]
pub struct PeerRun {
    pub function: String,
    pub description: String,
    pub seconds: f64,
    pub scores: Vec<f64>,
}

impl<'a> Peers<'a> {
    pub fn install(shell: &'a Shell, target: &Path, threads: usize) -> Result<Self> {
        Ok(Self {
            shell,
            python: python::with_peers(shell, target)?,
            threads,
        })
    }

    /// Times each function of the workload in `folder` whose name starts with `prefix`.
    pub fn in_memory(&self, folder: &Path, prefix: &str) -> Result<Vec<PeerRun>> {
        self.call(&["memory".as_ref(), folder.as_ref(), prefix.as_ref()])
    }

    /// Writes `data.csv` into `folder`, then times pandas reading it and `function` together.
    pub fn with_file(&self, folder: &Path, function: &str) -> Result<Vec<PeerRun>> {
        self.call(&["file".as_ref(), folder.as_ref(), function.as_ref()])
    }

    /// The versions of the packages, and the BLAS kernels that they chose.
    pub fn libraries(&self) -> Result<Value> {
        self.call(&["libraries".as_ref()])
    }

    fn call<T: DeserializeOwned>(&self, arguments: &[&OsStr]) -> Result<T> {
        let python = &self.python;
        let output = cmd!(self.shell, "{python} xtask/peers/main.py {arguments...}")
            .env("PEER_THREADS", self.threads.to_string())
            .env("PEER_SECONDS", SECONDS_OF_REPEATS.to_string())
            // These would hold NumPy to an older, slower kernel.
            .env_remove("OPENBLAS_CORETYPE")
            .env_remove("OPENBLAS_L2_SIZE")
            .read()?;
        // Libraries may print before it.
        let answer = output.lines().last().unwrap_or_default();
        serde_json::from_str(answer).with_context(|| format!("a peer answered '{answer}'"))
    }
}
