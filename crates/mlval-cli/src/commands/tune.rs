//! `mlval tune`.

use clap::Args;
use mlval::run::{Command, Run};

use crate::Outcome;
use crate::flags::Fitting;

const EXAMPLES: &str = "Examples:
  mlval tune demo:iris
  mlval tune houses.csv --target price --model 'knn k=1..20' --model 'tree depth=2,4,none'
  mlval tune demo:diabetes --model 'linear alpha=log:0.01..100' --search 'random trials=20'";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Tune {
    #[command(flatten)]
    fitting: Fitting,
}

impl Tune {
    pub fn execute(&self) -> Outcome {
        let run = self.fitting.run();
        (self.fitting).execute(run, Command::Tune, Run::tune, |report| &report.overview)
    }
}
