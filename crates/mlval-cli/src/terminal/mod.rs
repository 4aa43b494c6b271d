//! All that is written to standard output and standard error. `anstream` decides on colour.

pub mod progress;

use std::io::{self, Write};

use anstream::ColorChoice;
use anstyle::{AnsiColor, Style};
use mlval::report::{Report, plain_text};

/// As clap writes its own.
const ERROR: Style = AnsiColor::Red.on_default().bold();
const NOTE: Style = AnsiColor::Cyan.on_default().bold();

pub fn show(report: &impl Report) -> io::Result<()> {
    let out = anstream::stdout();
    match out.current_choice() {
        ColorChoice::Never => print(report.to_string().as_bytes()),
        _ => send(out, report.to_coloured().as_bytes()),
    }
}

/// Byte for byte.
pub fn print(bytes: &[u8]) -> io::Result<()> {
    send(io::stdout(), bytes)
}

fn send(mut out: impl Write, bytes: &[u8]) -> io::Result<()> {
    match out.write_all(bytes) {
        // A reader such as `head` has seen all it wants.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

pub fn error(message: &str) {
    tell(ERROR, "error", message);
}

pub fn note(message: &str) {
    tell(NOTE, "note", message);
}

fn tell(style: Style, kind: &str, message: &str) {
    let line = format!("{style}{kind}:{style:#} {}\n", plain_text(message));
    // With standard error closed there is no one left to tell.
    let _ = anstream::stderr().write_all(line.as_bytes());
}
