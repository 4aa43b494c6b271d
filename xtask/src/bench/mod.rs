//! `cargo xtask bench`: our timings and the peers', held against the targets.

mod chart;
mod compare;
mod ours;
mod peers;
mod table;

use anyhow::{Result, ensure};
use regex::Regex;
use serde_json::json;
use xshell::Shell;

use crate::workspace::Workspace;
use compare::Comparer;
use ours::Timing;
use peers::Peers;
use table::{Row, Target};

const OVERHEAD: Target = Target::UnderMicroseconds(5.0);
const ADAPTERS: Target = Target::AddsUnderPercent(5.0);
const SCALING: Target = Target::AtLeastTimes(1.8);

/// Run the benchmarks and hold them against their targets
#[derive(clap::Args)]
pub struct Options {
    /// Run only the benchmarks that match this regular expression, such as knn, overhead, scaling,
    /// linfa or workload/tree
    filter: Option<Regex>,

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
    let target = Workspace::of(shell)?.target_directory;
    let output = target.join("bench");
    shell.remove_path(&output)?;
    let threads = std::thread::available_parallelism()?.get();
    shell.set_var("RAYON_NUM_THREADS", threads.to_string());
    let peers = (options.peers)
        .then(|| Peers::install(shell, &target, threads))
        .transpose()?;

    let filter = options.filter.as_ref();
    let timings = ours::run_benches(shell, filter.map(Regex::as_str), &output)?;
    let mut rows = engine_rows(&timings);
    if filter.is_none_or(|filter| filter.is_match("linfa")) {
        rows.extend(
            ours::time_adapters(shell)?
                .into_iter()
                .map(|row| row.held_to(ADAPTERS)),
        );
    }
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

    ensure!(
        !rows.is_empty(),
        "no benchmark matches; try overhead, scaling, linfa, or a name from crates/mlval/benches/workloads/table.rs"
    );

    if options.peers {
        chart::draw(&rows, &output.join("performance.svg"))?;
    }
    let libraries = peers.as_ref().map(Peers::libraries).transpose()?;
    let results = json!({ "threads": threads, "peers": libraries, "rows": rows });
    shell.write_file(output.join("results.json"), format!("{results:#}\n"))?;
    println!("\n{}", table::render(&rows)?);
    println!("{threads} threads. Saved in {}.", output.display());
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
