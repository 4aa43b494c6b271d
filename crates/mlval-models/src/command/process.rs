//! Runs the program.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

/// A file and not a pipe, which a talkative program could fill.
const LOG: &str = "stderr.txt";
const SHOWN_BYTES: i64 = 600;
const SHOWN_LINES: usize = 4;
const POLL: Duration = Duration::from_millis(5);

/// `words` is not empty.
pub(super) fn run(
    words: &[OsString],
    folder: &Path,
    timeout: Option<Duration>,
) -> Result<(), String> {
    let program = words[0].display();
    let start = || {
        Command::new(&words[0])
            .args(&words[1..])
            .arg(folder)
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(File::create(folder.join(LOG))?)
            .spawn()
    };
    let mut child = start().map_err(|error| format!("cannot start `{program}`: {error}"))?;
    match wait(&mut child, timeout) {
        Ok(Some(status)) if status.success() => Ok(()),
        Ok(Some(status)) => Err(format!("`{program}` ended with {status}")),
        Ok(None) => Err(format!(
            "`{program}` was stopped at its timeout of {:?}",
            timeout.unwrap_or_default()
        )),
        Err(error) => Err(format!("cannot wait for `{program}`: {error}")),
    }
}

/// `None` if the time ran out.
fn wait(child: &mut Child, timeout: Option<Duration>) -> io::Result<Option<ExitStatus>> {
    let Some(timeout) = timeout else {
        return child.wait().map(Some);
    };
    let started = Instant::now();
    while started.elapsed() < timeout {
        match child.try_wait()? {
            None => std::thread::sleep(POLL),
            ended => return Ok(ended),
        }
    }
    child.kill()?;
    child.wait().map(|_| None)
}

/// The end of the program's standard error, as the end of a message.
pub(super) fn last_words(folder: &Path) -> String {
    let mut tail = Vec::new();
    if let Ok(mut log) = File::open(folder.join(LOG)) {
        // A shorter log refuses the seek, and is read from its start.
        let _ = log.seek(SeekFrom::End(-SHOWN_BYTES));
        let _ = log.take(SHOWN_BYTES as u64).read_to_end(&mut tail);
    }
    // The folder's name differs from run to run, and results should not.
    let tail = String::from_utf8_lossy(&tail).replace(&*folder.to_string_lossy(), "FOLDER");
    let lines: Vec<&str> = tail
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .collect();
    match &lines[lines.len().saturating_sub(SHOWN_LINES)..] {
        [] => String::new(),
        last => format!("; its standard error ends: {}", last.join(" | ")),
    }
}
