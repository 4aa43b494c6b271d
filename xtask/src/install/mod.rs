//! `cargo xtask install`: what a stranger does with the crates, tried outside the checkout.

mod sources;
mod uses;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::workspace::{Package, Workspace};
use sources::Source;

/// Check that the crates package, build with any features, and work from git and from their packages
#[derive(clap::Args)]
pub struct Options {
    /// Build as `cargo install` does, and not without optimisation, which is quicker
    #[arg(long)]
    release: bool,
}

pub fn run(shell: &Shell, options: &Options) -> Result<()> {
    let crates = Workspace::of(shell)?.published();
    // `cargo package` builds each crate alone, which covers those that have no features.
    for Package { name, .. } in crates.iter().filter(|one| !one.features.is_empty()) {
        for features in ["--no-default-features", "--all-features"] {
            cmd!(shell, "cargo check --quiet --package {name} {features}").run()?;
        }
    }

    // With a path that it has used before, `cargo package` verifies against stale siblings, so the name is random.
    let outside = tempfile::tempdir()?;
    let outside = outside.path();
    shell.set_var("CARGO_TARGET_DIR", outside.join("target"));
    shell.set_var("CARGO_PROFILE_DEV_OPT_LEVEL", "0");
    shell.set_var("CARGO_PROFILE_DEV_DEBUG", "false");
    shell.set_var("CARGO_INCREMENTAL", "0");
    let readme = shell.read_file("README.md")?;
    let metrics_readme = shell.read_file("crates/mlval-metrics/README.md")?;
    for source in [
        Source::packaged(shell, outside, &crates)?,
        Source::git(shell, outside)?,
    ] {
        let _inside = shell.push_dir(&source.folder);
        uses::command(shell, &source, &readme, options.release)?;
        uses::facade(shell, &source, &readme)?;
        uses::metrics(shell, &source, &metrics_readme)?;
        println!("From {}: the command and both programs work.", source.name);
    }
    Ok(())
}
