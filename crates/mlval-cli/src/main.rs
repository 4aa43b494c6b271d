//! The `mlval` command. It parses flags, calls `mlval::run` and prints.

mod cli;
mod commands;
mod flags;
mod terminal;

use std::error::Error;
use std::process::ExitCode;

use cli::Cli;

const BAD_USAGE_OR_INPUT: u8 = 2;

type Outcome<T = ExitCode> = Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    Cli::from_arguments().execute().unwrap_or_else(|error| {
        terminal::error(&error.to_string());
        ExitCode::from(BAD_USAGE_OR_INPUT)
    })
}
