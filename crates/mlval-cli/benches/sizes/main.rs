//! Times the cases of `cases.rs` for `cargo xtask sizes`, which makes their inputs in the folder
//! `MLVAL_SIZES`. Each line has a name, the rows, a figure and what the figure is.

mod cases;
mod library;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

use cases::{CASES, Case};

const SIZES: [usize; 3] = [150, 10_000, 1_000_000];
const SECONDS_OF_REPEATS: f64 = 0.5;

fn main() -> Result<()> {
    let Some(folder) = std::env::var_os("MLVAL_SIZES") else {
        eprintln!("This bench runs through `cargo xtask sizes`.");
        return Ok(());
    };
    std::env::set_current_dir(folder)?;
    let arguments: Vec<String> = std::env::args().collect();
    // A child inherits its parent's peak memory, so each case has a small parent of its own.
    if let [_, name, rows] = &arguments[..]
        && let (Some(case), Ok(rows)) = (CASES.iter().find(|case| case.name == name), rows.parse())
    {
        return time(case, rows).with_context(|| format!("{name}, {rows} rows"));
    }
    let wanted = arguments[1..].iter().find(|word| !word.starts_with('-'));
    for case in CASES
        .iter()
        .filter(|case| wanted.is_none_or(|part| case.name.contains(part)))
    {
        eprintln!("{}", case.name);
        for rows in SIZES.into_iter().filter(|&rows| rows <= case.most_rows) {
            let mut alone = Command::new(std::env::current_exe()?);
            ensure!(
                alone
                    .args([case.name, &rows.to_string()])
                    .status()?
                    .success()
            );
        }
    }
    Ok(())
}

fn time(case: &Case, rows: usize) -> Result<()> {
    let tell = |figure: f64, what: &str| println!("{}\t{rows}\t{figure}\t{what}", case.name);
    let file = case.input.replacen('.', &format!("-{rows}."), 1);
    let file = Path::new(&file);
    let words = shlex::split(case.command).context("a quote is not closed")?;
    if words[0] != "read" {
        let mut bytes = 0;
        let seconds = least(|| run_binary(file, &words).map(|peak| bytes = peak))?;
        tell(seconds, "command");
        tell(bytes as f64, "memory");
    }
    tell(
        least(|| library::from_file(file, &words).map(drop))?,
        "facade",
    );
    if let Some(fits) = library::in_memory(file, &words)? {
        tell(least(fits)?, "crate");
    }
    Ok(())
}

/// Returns its peak memory.
fn run_binary(file: &Path, words: &[String]) -> Result<u64> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mlval"));
    command.args(words).arg(file);
    if words[0] != "score" {
        command.args(["--target", "y"]);
    }
    let ended = command
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?
        .wait4()?;
    ensure!(ended.status.success(), "{command:?} failed");
    Ok(ended.rusage.maxrss)
}

/// The seconds of the quickest run.
fn least(mut job: impl FnMut() -> Result<()>) -> Result<f64> {
    let (mut least, mut spent) = (f64::INFINITY, 0.0);
    while spent < SECONDS_OF_REPEATS {
        let started = Instant::now();
        job()?;
        let seconds = started.elapsed().as_secs_f64();
        (least, spent) = (least.min(seconds), spent + seconds);
    }
    Ok(least)
}
