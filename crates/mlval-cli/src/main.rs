//! The `mlval` command. It parses flags, calls `mlval::run` and prints.

mod args;
mod help;
mod long_run;
mod progress;
mod recipe;
mod score;
mod split;
mod validate;
mod views;

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use mlval::report::{Overview, Report, plain_text};
use mlval::run::{self, Run};

use args::{Cli, Command, Output};

const CLAIM_NOT_SUPPORTED: u8 = 1;
const BAD_USAGE_OR_INPUT: u8 = 2;

fn main() -> ExitCode {
    execute(Cli::parse()).unwrap_or_else(|error| {
        tell("error", &error.to_string());
        ExitCode::from(BAD_USAGE_OR_INPUT)
    })
}

fn execute(cli: Cli) -> Result<ExitCode, Box<dyn Error>> {
    if let Some(threads) = cli.threads {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into());
        pool.build_global()?;
    }
    match cli.command {
        Command::Validate(args) => {
            let page = args.fitting.page_file()?;
            if let Some(status) = args
                .fitting
                .long_run
                .spread(args.run(), run::Command::Validate)?
            {
                return Ok(status);
            }
            let report = progress::during(args.run(), Run::validate)?;
            present(&report, &report.overview, &args.fitting.output)?;
            page.write(&report)?;
        }
        Command::Score(args) => {
            let page = args.page_file()?;
            let report = args.scoring().run()?;
            present(&report, &report.overview, &args.output)?;
            page.write(&report)?;
            if !report.claims_hold() {
                return Ok(ExitCode::from(CLAIM_NOT_SUPPORTED));
            }
        }
        Command::Split(args) => {
            let report = args.run().write_splits(&args.out)?;
            present(&report, &report.overview, &args.output)?;
        }
        Command::Tune(args) => {
            let page = args.page_file()?;
            if let Some(status) = args.long_run.spread(args.run(), run::Command::Tune)? {
                return Ok(status);
            }
            let report = progress::during(args.run(), Run::tune)?;
            present(&report, &report.overview, &args.output)?;
            page.write(&report)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn present(report: &impl Report, overview: &Overview, output: &Output) -> io::Result<()> {
    overview.notes.iter().for_each(|note| tell("note", note));
    match output.json {
        true => print(&(report.to_json() + "\n")),
        false => print(&report.to_string()),
    }
}

fn print(text: &str) -> io::Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        // A reader such as `head` has seen all it wants.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

fn tell(kind: &str, message: &str) {
    // With standard error closed there is no one left to tell.
    let _ = writeln!(io::stderr(), "{kind}: {}", plain_text(message));
}
