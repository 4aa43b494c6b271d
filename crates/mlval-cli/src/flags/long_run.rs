//! The flags that let a run be resumed, or spread over machines.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{self, ExitCode};
use std::sync::atomic::{AtomicBool, Ordering};

use clap::{Args, ValueHint};
use mlval::run::{Command, Run, Shard, Slurm};

use crate::Outcome;
use crate::terminal::{note, progress};

/// What shells report for a command that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

#[derive(Args)]
#[command(next_help_heading = "Long runs")]
pub struct LongRun {
    /// Keeps finished work in this folder, so that the same command goes on where it stopped
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub journal: Option<PathBuf>,

    /// Computes only share I of N into the journal; run without it for the result
    #[arg(
        long,
        value_name = "I/N",
        requires = "journal",
        conflicts_with = "slurm"
    )]
    shard: Option<Shard>,

    /// Computes N shards as a Slurm job array, waits for them and prints the result
    #[arg(long, value_name = "N", requires = "journal")]
    slurm: Option<usize>,

    /// An option for sbatch, such as --time=60 or --cpus-per-task=8 (repeats)
    #[arg(
        long,
        value_name = "OPTION",
        requires = "slurm",
        allow_hyphen_values = true
    )]
    sbatch: Vec<OsString>,
}

impl LongRun {
    /// Does the work of a shard or of a cluster. Returns a status if there is no result to print.
    pub fn spread(&self, run: Run, command: Command) -> Outcome<Option<ExitCode>> {
        let shard = match self.slurm {
            Some(_) => Slurm::task()?,
            None => self.shard,
        };
        if let Some(shard) = shard {
            let units = progress::during(run, |run| run.shard(command, shard))?;
            note(&format!(
                "shard {shard} is done; units of work added: {units}"
            ));
            return Ok(Some(ExitCode::SUCCESS));
        }
        let Some(tasks) = self.slurm else {
            return Ok(None);
        };
        // Once this is set, by a first Ctrl-C or by the array's end, Ctrl-C has its usual effect.
        static STOP: AtomicBool = AtomicBool::new(false);
        ctrlc::set_handler(|| {
            if STOP.swap(true, Ordering::Relaxed) {
                process::exit(INTERRUPTED.into());
            }
        })?;
        let slurm = Slurm::new(tasks, &self.sbatch);
        let outcome = progress::during(run, |run| slurm.spread(run, command, &STOP));
        if STOP.swap(true, Ordering::Relaxed) {
            outcome.unwrap_or_else(|error| note(&error.to_string()));
            return Ok(Some(ExitCode::from(INTERRUPTED)));
        }
        outcome?;
        Ok(None)
    }
}
