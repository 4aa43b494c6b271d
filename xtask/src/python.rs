//! The virtual environment of the Python peers.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Shell, cmd};

/// Installs the pinned peers under `target`, and returns their interpreter.
pub fn with_peers(shell: &Shell, target: &Path) -> Result<PathBuf> {
    let folder = target.join("peers");
    let python = folder.join("bin/python");
    if !python.exists() {
        cmd!(shell, "python3 -m venv {folder}").run()?;
    }
    cmd!(
        shell,
        "{python} -m pip install --quiet -r xtask/peers/requirements.txt"
    )
    .run()?;
    Ok(python)
}
