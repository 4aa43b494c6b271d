//! Our side: the criterion benches, and the `mlval` binary.

use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use walkdir::WalkDir;
use xshell::{Shell, cmd};

use super::table::Row;
use crate::workspace::Workspace;

/// Each run names them all, so that their features agree and nothing is built twice.
const PACKAGES: [&str; 3] = ["-pmlval-core", "-pmlval-linfa", "-pmlval"];
/// How long a short run is repeated for. The benches and the peers do the same.
pub const SECONDS_OF_REPEATS: f64 = 2.0;

pub struct Timing {
    pub id: String,
    /// The mean time of a run.
    pub seconds: f64,
    /// The fits in a run, where the bench is about their overhead.
    pub fits: Option<u64>,
}

/// Criterion's batches of runs.
#[derive(Deserialize)]
struct Batches {
    iters: Vec<f64>,
    #[serde(rename = "times")]
    nanoseconds: Vec<f64>,
}

/// Runs the benches, which leave each workload's input in a folder of its own under `output`.
pub fn run_benches(shell: &Shell, filter: Option<&str>, output: &Path) -> Result<Vec<Timing>> {
    let home = shell.create_dir(output.join("criterion"))?;

    // Only the batches' times are used, so criterion's own statistics get few resamples.
    let sampling = format!(
        "--sample-size 10 --warm-up-time 0.2 --measurement-time {SECONDS_OF_REPEATS} --nresamples 1001"
    );
    let sampling = sampling.split(' ');
    cmd!(
        shell,
        "cargo bench {PACKAGES...} --bench engine --bench workloads -- {sampling...} {filter...}"
    )
    .env("CRITERION_HOME", &home)
    .env("MLVAL_BENCH_EXPORT", output)
    .run()?;

    let mut timings = Vec::new();
    for entry in WalkDir::new(&home) {
        let folder = entry?.into_path();
        if folder.ends_with("new") {
            timings.push((folder.metadata()?.modified()?, read_timing(&folder)?));
        }
    }
    timings.sort_by_key(|&(finished, _)| finished);
    Ok(timings.into_iter().map(|(_, timing)| timing).collect())
}

/// Each linfa adapter, against linfa alone.
pub fn time_adapters(shell: &Shell) -> Result<Vec<Row>> {
    let row = |line: &str| match line.split('\t').collect::<Vec<_>>()[..] {
        [name, adapted, alone] => {
            Ok(Row::alone(name, adapted.parse()?).against("linfa alone", alone.parse()?))
        }
        _ => bail!("the bench of the adapters printed '{line}'"),
    };
    let printed = cmd!(shell, "cargo bench {PACKAGES...} --bench overhead").read()?;
    printed.lines().map(row).collect()
}

fn read_timing(folder: &Path) -> Result<Timing> {
    let benchmark: Value = read_json(&folder.join("benchmark.json"))?;
    let Batches { iters, nanoseconds } = read_json(&folder.join("sample.json"))?;
    let id = benchmark["full_id"].as_str();
    Ok(Timing {
        id: id.context("criterion gave a benchmark no id")?.to_owned(),
        seconds: 1e-9 * nanoseconds.iter().sum::<f64>() / iters.iter().sum::<f64>(),
        fits: benchmark["throughput"]["Elements"].as_u64(),
    })
}

pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let read = || anyhow::Ok(serde_json::from_slice(&std::fs::read(path)?)?);
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// Runs the binary in `folder`. Returns its mean time, start-up included, and each candidate's score.
pub fn run_binary(shell: &Shell, folder: &Path, arguments: &[String]) -> Result<(f64, Vec<f64>)> {
    cmd!(shell, "cargo build --release --package mlval-cli").run()?;
    let binary = Workspace::of(shell)?.target_directory.join("release/mlval");
    let _inside = shell.push_dir(folder);
    let (started, mut runs) = (Instant::now(), 0.0);
    let (seconds, report) = loop {
        let report = cmd!(shell, "{binary} {arguments...}").read()?;
        runs += 1.0;
        let spent = started.elapsed().as_secs_f64();
        if spent >= SECONDS_OF_REPEATS {
            break (spent / runs, report);
        }
    };
    let report: Value = serde_json::from_str(&report)?;
    let candidates = report["candidates"].as_array().into_iter().flatten();
    let scores = candidates.map(|candidate| candidate["estimate"].as_f64().unwrap_or(f64::NAN));
    Ok((seconds, scores.collect()))
}
