//! Times the workloads of `table.rs`. With `MLVAL_BENCH_EXPORT` set to a folder, it also writes
//! the input and scores of each there, for `cargo xtask bench` and the peers.

mod data;
mod grid;
mod metrics;
mod nested;
mod reading;
mod table;
mod workload;

use std::cell::LazyCell;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use criterion::Criterion;
use rayon::ThreadPoolBuilder;

use table::WORKLOADS;
use workload::Workload;

/// The workload that is also timed on one thread and on two.
const SCALED: &str = "tree";

fn main() -> Result<()> {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    for workload in WORKLOADS {
        time(&mut criterion, workload)?;
        if workload.name == SCALED {
            time_scaling(&mut criterion, workload)?;
        }
    }
    criterion.final_summary();
    Ok(())
}

fn time(criterion: &mut Criterion, workload: &Workload) -> Result<()> {
    // Lazy, so that a workload which the filter leaves out costs nothing.
    let job = LazyCell::new(|| (workload.prepare)().unwrap());
    let mut scores = None;
    criterion.bench_function(&format!("workload/{}", workload.name), |bencher| {
        let job = job.as_ref();
        bencher.iter(|| scores = Some(job.run().unwrap()));
    });
    match (scores, std::env::var_os("MLVAL_BENCH_EXPORT")) {
        (Some(scores), Some(root)) => workload.export(job.as_ref(), &scores, &PathBuf::from(root)),
        _ => Ok(()),
    }
}

fn time_scaling(criterion: &mut Criterion, workload: &Workload) -> Result<()> {
    let job = LazyCell::new(|| (workload.prepare)().unwrap());
    for threads in [1, 2] {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build()?;
        criterion.bench_function(&format!("scaling/{}/{threads}", workload.name), |bencher| {
            let job = job.as_ref();
            bencher.iter(|| pool.install(|| job.run().unwrap()));
        });
    }
    Ok(())
}
