//! `mlval validate`.

use clap::Args;
use mlval::run::{Command, Run};

use crate::Outcome;
use crate::flags::Fitting;

const EXAMPLES: &str = "Examples:
  mlval validate demo:breast-cancer
  mlval validate houses.csv --target price --metric mae --metric r2 --report houses.html
  mlval validate visits.csv --target outcome --group patient --model 'tree depth=3'
  mlval validate demo:wine --model 'knn k=1..30'    # tuned inside each fold";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Validate {
    #[command(flatten)]
    fitting: Fitting,

    /// Tests each model against chance, by running again on N shuffles of the target, such as 999
    #[arg(long, value_name = "N", help_heading = None)]
    permutations: Option<usize>,
}

impl Validate {
    pub fn execute(&self) -> Outcome {
        let mut run = self.fitting.run();
        run.permutations = self.permutations;
        (self.fitting).execute(run, Command::Validate, Run::validate, |report| {
            &report.overview
        })
    }
}
