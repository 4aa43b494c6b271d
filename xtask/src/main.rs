//! The project's automation: `cargo xtask --help`.

mod bench;
mod coverage;
mod install;
mod python;
mod sizes;
mod workspace;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use xshell::Shell;

/// mlval's automation.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    Bench(bench::Options),
    Sizes(sizes::Options),
    Coverage(coverage::Options),
    Install(install::Options),
}

fn main() -> ExitCode {
    match run(Task::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(task: Task) -> Result<()> {
    let shell = Shell::new()?;
    shell.change_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
    match task {
        Task::Bench(options) => bench::run(&shell, &options),
        Task::Sizes(options) => sizes::run(&shell, &options),
        Task::Coverage(options) => coverage::run(&options),
        Task::Install(options) => install::run(&shell, &options),
    }
}
