//! The commands, and what comes before any of them.

use std::env;

use clap::{Parser, Subcommand};
use mlval::report::plain_text;

use crate::Outcome;
use crate::commands::{Completions, List, Score, Split, Tune, Validate};

const EXAMPLES: &str = "Examples:
  mlval validate demo:breast-cancer
  mlval tune houses.csv --target price --model 'knn k=1..20'
  mlval list models";

/// How well will a model do on new data, and how sure can you be?
#[derive(Parser)]
#[command(name = "mlval", version, max_term_width = 100, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Threads to use; the result does not depend on it [default: one per core]
    #[arg(long, global = true, value_name = "N", help_heading = "Running")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

#[derive(Subcommand)]
enum Command {
    /// How well will these models do on new data?
    Validate(Validate),
    /// Which settings are best, and how good is the winner really?
    Tune(Tune),
    /// Audits predictions that any tool made
    Score(Score),
    /// Writes the folds for any tool to use
    Split(Split),
    /// Lists the models, steps, splits, searches, metrics and demos, with their settings
    List(List),
    /// Prints the script that lets a shell complete commands, flags and names
    Completions(Completions),
}

impl Cli {
    /// Ends the process after a mistake, `--help` or `--version`.
    pub fn from_arguments() -> Self {
        Self::try_parse().unwrap_or_else(|error| {
            // clap quotes a bad argument as it is, so it is asked again with harmless ones.
            let harmless = env::args_os().map(|word| plain_text(&word.to_string_lossy()));
            Self::try_parse_from(harmless).err().unwrap_or(error).exit()
        })
    }

    pub fn execute(&self) -> Outcome {
        if let Some(threads) = self.threads {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into());
            pool.build_global()?;
        }
        match &self.command {
            Command::Validate(command) => command.execute(),
            Command::Tune(command) => command.execute(),
            Command::Score(command) => command.execute(),
            Command::Split(command) => command.execute(),
            Command::List(command) => command.execute(),
            Command::Completions(command) => command.execute(),
        }
    }
}
