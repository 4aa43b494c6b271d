//! `mlval completions`.

use std::process::ExitCode;

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Arg, Args, CommandFactory};
use clap_complete::Shell;
use mlval::run::catalogue;

use crate::cli::Cli;
use crate::{Outcome, terminal};

const EXAMPLES: &str = "Examples:
  source <(mlval completions bash)       # for this shell, or as a line of ~/.bashrc
  mlval completions zsh > _mlval         # move it to a folder of $fpath
  mlval completions fish > mlval.fish    # move it to ~/.config/fish/completions";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Completions {
    /// The shell to write the script for
    shell: Shell,
}

impl Completions {
    pub fn execute(&self) -> Outcome {
        let mut command = Cli::command().mut_subcommands(|command| command.mut_args(with_names));
        // The generator panics if its reader has gone, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "mlval", &mut script);
        terminal::print(&script)?;
        Ok(ExitCode::SUCCESS)
    }
}

/// The parser itself cannot have these as its possible values, since settings may follow a name.
fn with_names(flag: Arg) -> Arg {
    let entries = match flag.get_long() {
        Some("model") => Vec::from_iter(catalogue::models()),
        Some("step") => Vec::from_iter(catalogue::steps()),
        Some("split" | "inner") => Vec::from_iter(catalogue::splits()),
        Some("search") => Vec::from_iter(catalogue::searches()),
        Some("metric") => Vec::from_iter(catalogue::metrics()),
        _ => return flag,
    };
    let names = (entries.iter()).map(|entry| PossibleValue::new(entry.name).help(entry.summary));
    flag.value_parser(PossibleValuesParser::new(names))
}
