//! `mlval split`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;

use crate::Outcome;
use crate::flags::{Output, Rows};

const EXAMPLES: &str = "Examples:
  mlval split visits.csv --out folds.csv --target outcome --group patient
  mlval split sales.csv --out windows.csv --time day --split 'time k=5 gap=7'
  mlval split survey.csv --out sample.csv --population 'sex female=0.5 male=0.5' --sample 100";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Split {
    /// The CSV file to write: the rows with a column fold, where each is tested once; else the
    /// columns split, row and role. All count from 1
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    #[command(flatten)]
    rows: Rows,

    #[command(flatten)]
    output: Output,
}

impl Split {
    pub fn execute(&self) -> Outcome {
        let report = self.rows.run().write_splits(&self.out)?;
        self.output.present(&report, &report.overview.notes)?;
        Ok(ExitCode::SUCCESS)
    }
}
