//! The flags of `mlval split`, and those that match rows to a population.

use std::path::PathBuf;

use clap::Args;
use mlval::run::Run;

use crate::args::{Columns, Output, Reading};
use crate::help;

#[derive(Args)]
pub struct Split {
    /// A file, - for standard input, or an embedded set such as demo:iris
    data: PathBuf,

    /// The CSV file to write: the rows with a column fold, where each is tested once; else the
    /// columns split, row and role. All count from 1
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,

    /// How to split the rows, such as 'kfold k=5' or holdout [default: ten folds]
    #[arg(long, long_help = help::splits())]
    split: Option<String>,

    #[command(flatten)]
    population: Population,

    #[command(flatten)]
    columns: Columns,

    #[command(flatten)]
    reading: Reading,

    /// Fixes the splits
    #[arg(long, default_value_t = 0, help_heading = "Running")]
    seed: u64,

    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
#[command(next_help_heading = "Matching a population")]
pub struct Population {
    /// Weights the rows so that a column's labels have these shares, as in 'sex female=0.5 male=0.5'
    #[arg(long = "population", value_name = "SHARES")]
    shares: Option<String>,

    /// Draws this many rows with those shares, and does not weight; max takes as many as it can
    #[arg(long, value_name = "N|max")]
    sample: Option<String>,
}

impl Split {
    pub fn run(&self) -> Run {
        let mut run = Run::new(self.reading.input(&self.data));
        run.roles = self.columns.roles();
        run.split = self.split.clone();
        self.population.add_to(&mut run);
        run.seed = self.seed;
        run
    }
}

impl Population {
    pub fn add_to(&self, run: &mut Run) {
        run.population = self.shares.clone();
        run.sample = self.sample.clone();
    }
}
