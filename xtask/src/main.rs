//! The project's automation: `cargo xtask --help`.

mod bench;

use anyhow::Result;
use clap::Parser;
use xshell::Shell;

/// mlval's automation.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    Bench(bench::Options),
}

fn main() -> Result<()> {
    let shell = Shell::new()?;
    shell.change_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
    match Task::parse() {
        Task::Bench(options) => bench::run(&shell, &options),
    }
}
