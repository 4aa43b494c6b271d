//! `--json`, and how a result is printed.

use std::io;

use clap::Args;
use mlval::report::Report;

use crate::terminal;

#[derive(Args)]
pub struct Output {
    /// Prints the result as one JSON object
    #[arg(long, help_heading = "Output")]
    json: bool,
}

impl Output {
    pub fn present(&self, report: &impl Report, notes: &[String]) -> io::Result<()> {
        notes.iter().for_each(|note| terminal::note(note));
        match self.json {
            true => terminal::print((report.to_json() + "\n").as_bytes()),
            false => terminal::show(report),
        }
    }
}
