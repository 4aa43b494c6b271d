//! The two places from which a stranger gets the crates.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::workspace::Package;

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub struct Source {
    pub name: &'static str,
    /// Where the stranger works.
    pub folder: PathBuf,
    /// What follows `cargo install`.
    pub install: Vec<String>,
    /// What follows `mlval =` in a manifest.
    pub dependency: String,
}

impl Source {
    /// The archives of `cargo package`, unpacked to stand in for the registry.
    pub fn packaged(shell: &Shell, outside: &Path, crates: &[Package]) -> Result<Self> {
        cmd!(
            shell,
            "cargo package --quiet --workspace --exclude xtask --allow-dirty"
        )
        .run()?;
        let folder = shell.create_dir(outside.join("packaged"))?;
        let mut patches = "[patch.crates-io]\n".to_owned();
        for Package { name, .. } in crates {
            let archive = outside.join(format!("target/package/{name}-{VERSION}.crate"));
            cmd!(shell, "tar -xzf {archive} -C {folder}")
                .quiet()
                .run()?;
            for file in ["README.md", "LICENSE-MIT", "LICENSE-APACHE"] {
                let text = shell.read_file(folder.join(format!("{name}-{VERSION}/{file}")))?;
                // Where git cannot make links, it leaves the path of the licence in its place.
                ensure!(text.lines().count() > 1, "{name} has no real {file}");
            }
            writeln!(patches, "{name}.path = \"{name}-{VERSION}\"")?;
        }
        shell.write_file(folder.join(".cargo/config.toml"), patches)?;
        Ok(Self {
            name: "the packages",
            folder,
            install: vec!["--path".into(), format!("mlval-cli-{VERSION}")],
            dependency: format!("\"{VERSION}\""),
        })
    }

    /// A new repository of the checkout's files, so that uncommitted changes count too.
    pub fn git(shell: &Shell, outside: &Path) -> Result<Self> {
        let repository = outside.join("mlval.git");
        cmd!(shell, "git init --quiet --bare {repository}").run()?;
        let git = || cmd!(shell, "git --git-dir {repository} --work-tree .");
        git().args(["add", "--all"]).run()?;
        let author = ["-c", "user.name=xtask", "-c", "user.email="];
        let commit = ["commit", "--quiet", "--no-gpg-sign", "--message", "Check"];
        git().args(author).args(commit).run()?;
        let url = format!("file://{}", repository.display());
        Ok(Self {
            name: "git",
            folder: shell.create_dir(outside.join("git"))?,
            dependency: format!("{{ git = '{url}' }}"),
            install: ["--locked", "--git", &url, "mlval-cli"]
                .map(String::from)
                .into(),
        })
    }
}
