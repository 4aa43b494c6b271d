//! The flags that only `validate` has.

use clap::Args;
use mlval::run::Run;

use crate::args::Fitting;

#[derive(Args)]
pub struct Validate {
    /// Tests each model against chance, by running again on N shuffles of the target, such as 999
    #[arg(long, value_name = "N")]
    permutations: Option<usize>,

    #[command(flatten)]
    pub fitting: Fitting,
}

impl Validate {
    pub fn run(&self) -> Run {
        let mut run = self.fitting.run();
        run.permutations = self.permutations;
        run
    }
}
