//! `cargo xtask bench`: our timings and the peers', held against the targets.

mod compare;
mod ours;
mod peers;
mod table;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use xshell::{Shell, cmd};

use compare::Comparer;
use ours::Timing;
use peers::Peers;
use table::{Row, Target};

const OVERHEAD: Target = Target::UnderMicroseconds(5.0);
const SCALING: Target = Target::AtLeastTimes(1.8);

/// Run the benchmarks and hold them against their targets
#[derive(clap::Args)]
pub struct Options {
    /// Run only the benchmarks that match this regular expression, such as knn, overhead, scaling
    /// or workload/tree
    filter: Option<String>,

    /// Also run the Python peers on the same data, and check that the scores agree
    #[arg(long)]
    peers: bool,

    /// Leave out the usual peers, which take minutes
    #[arg(long, requires = "peers")]
    skip_usual: bool,

    /// Leave out the runs from file to answer
    #[arg(long, requires = "peers")]
    skip_files: bool,
}

pub fn run(shell: &Shell, options: &Options) -> Result<()> {
    let target = target_folder(shell)?;
    let output = target.join("bench");
    shell.remove_path(&output)?;
    let threads = std::thread::available_parallelism()?.get();
    shell.set_var("RAYON_NUM_THREADS", threads.to_string());
    let peers = (options.peers)
        .then(|| Peers::install(shell, &target.join("peers"), threads))
        .transpose()?;

    let timings = ours::run_benches(shell, options.filter.as_deref(), &output)?;
    let mut rows = engine_rows(&timings);
    for timing in &timings {
        let Some(name) = timing.id.strip_prefix("workload/") else {
            continue;
        };
        match &peers {
            None => rows.push(Row::alone(name, timing.seconds)),
            Some(peers) => {
                let comparer = Comparer::new(peers, name, output.join(name))?;
                if !options.skip_usual {
                    rows.push(comparer.with_usual(timing.seconds)?);
                }
                let (row, fastest) = comparer.with_best(timing.seconds)?;
                rows.push(row);
                if !options.skip_files {
                    rows.extend(comparer.with_file(shell, &fastest)?);
                }
            }
        }
    }

    let path = output.join("results.json");
    let libraries = peers.as_ref().map(Peers::libraries).transpose()?;
    let results = json!({ "threads": threads, "peers": libraries, "rows": rows });
    shell.write_file(&path, format!("{results:#}\n"))?;
    println!("\n{}", table::render(&rows)?);
    println!("{threads} threads. Saved in {}.", path.display());
    let disagreements: Vec<&str> = (rows.iter().flat_map(|row| &row.disagreements))
        .map(String::as_str)
        .collect();
    ensure!(
        disagreements.is_empty(),
        "the scores disagree:\n{}",
        disagreements.join("\n")
    );
    Ok(())
}

fn engine_rows(timings: &[Timing]) -> Vec<Row> {
    let overhead = |timing: &Timing| {
        let seconds = timing.seconds / timing.fits? as f64;
        let row = Row::alone(&format!("{}, per fit", timing.id), seconds);
        Some(row.held_to(OVERHEAD))
    };
    let scaling = |two: &Timing| {
        let name = two.id.strip_suffix("/2")?;
        let one = timings.iter().find(|one| one.id == format!("{name}/1"))?;
        let row = Row::alone(&format!("{name}, two threads"), two.seconds);
        Some(row.against("one thread", one.seconds).held_to(SCALING))
    };
    let rows = timings.iter().map(|t| overhead(t).or_else(|| scaling(t)));
    rows.flatten().collect()
}

fn target_folder(shell: &Shell) -> Result<PathBuf> {
    let metadata = cmd!(shell, "cargo metadata --no-deps --format-version 1").read()?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let folder = metadata["target_directory"].as_str();
    Ok(folder.context("cargo names no target folder")?.into())
}
