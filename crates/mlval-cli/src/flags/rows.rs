//! The flags that decide the rows and their folds, so that `split` gives those of `validate`.

use std::path::PathBuf;

use clap::Args;
use mlval::run::Run;

use super::Reading;
use super::columns::Columns;

const POPULATION: &str = "Matching a population";

#[derive(Args)]
pub struct Rows {
    /// A file, - for standard input, or a demo such as demo:iris (see `mlval list demos`)
    pub data: PathBuf,

    /// How to split the rows, such as 'kfold k=5' or holdout (see `mlval list splits`) [default:
    /// ten folds that follow the classes, --group and --time]
    #[arg(long)]
    split: Option<String>,

    #[command(flatten)]
    columns: Columns,

    #[command(flatten)]
    pub reading: Reading,

    /// Weights the rows so that a column's labels have these shares, as in 'sex female=0.5 male=0.5'
    #[arg(long, value_name = "SHARES", help_heading = POPULATION)]
    population: Option<String>,

    /// Draws this many rows with those shares, and does not weight; max takes as many as it can
    #[arg(long, value_name = "N|max", help_heading = POPULATION)]
    sample: Option<String>,

    /// Fixes the splits, and all else that is random
    #[arg(long, default_value_t = 0, help_heading = "Running")]
    seed: u64,
}

impl Rows {
    pub fn run(&self) -> Run {
        let mut run = Run::new(self.reading.input(&self.data));
        run.roles = self.columns.roles();
        run.split = self.split.clone();
        run.population = self.population.clone();
        run.sample = self.sample.clone();
        run.seed = self.seed;
        run
    }
}
