//! A submitted job array.

use std::collections::{BTreeSet, HashSet};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use super::script;
use crate::{Error, Result};

/// How much of a failed task's log to show.
const TAIL_BYTES: u64 = 2_000;
const TAIL_LINES: usize = 5;

pub(super) struct Array {
    /// Runs until the last task ends.
    sbatch: Child,
    id: String,
    cluster: Option<String>,
    logs: PathBuf,
    tasks: BTreeSet<usize>,
}

impl Array {
    pub fn submit(
        job: &[u8],
        options: &[OsString],
        logs: &Path,
        tasks: BTreeSet<usize>,
    ) -> Result<Self> {
        let mut command = Command::new("sbatch");
        // The last of two equal options wins.
        (command.arg("--job-name=mlval").args(options))
            .arg(format!("--array={}", script::ranges(&tasks)))
            .args(["--parsable", "--wait", "--open-mode=append"])
            .args(
                ["--output", "--error"].map(|flag| format!("{flag}={}", script::log_pattern(logs))),
            )
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        // Ctrl-C must not end `sbatch` before it has said which job to cancel.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut sbatch = command.spawn().map_err(|error| {
            Error::Stopped(format!(
                "cannot start sbatch: {error}; --slurm needs a machine that can submit to Slurm"
            ))
        })?;
        // An `sbatch` that does not read its script gives no job number either.
        let _ = sbatch.stdin.take().map(|mut input| input.write_all(job));
        let output = BufReader::new(sbatch.stdout.as_mut().expect("it is piped"));
        let Some((id, cluster)) = output.lines().map_while(io::Result::ok).find_map(job_of) else {
            let status = sbatch
                .wait()
                .map_or_else(|error| error.to_string(), |s| s.to_string());
            return Err(Error::Stopped(format!(
                "sbatch submitted no job ({status}); check each --sbatch option, and that --slurm \
                 is below the cluster's MaxArraySize"
            )));
        };
        Ok(Self {
            sbatch,
            id,
            cluster,
            logs: logs.to_owned(),
            tasks,
        })
    }

    pub fn has_ended(&mut self) -> bool {
        // `sbatch` asks ever more seldom, so the marks are often the first to tell.
        !matches!(self.sbatch.try_wait(), Ok(None)) || self.unfinished().is_empty()
    }

    /// `sbatch` gives only the highest exit status of all tasks, so each leaves a mark of success.
    fn unfinished(&self) -> Vec<usize> {
        // A network disk may remember that a name was missing, but lists a folder afresh.
        let entries = fs::read_dir(&self.logs).into_iter().flatten().flatten();
        let names: HashSet<OsString> = entries.map(|entry| entry.file_name()).collect();
        let is_marked = |task| names.contains(&OsString::from(format!("{}_{task}.done", self.id)));
        self.tasks
            .iter()
            .copied()
            .filter(|&task| !is_marked(task))
            .collect()
    }

    /// After the end: an error if any task failed.
    pub fn outcome(&self) -> Result<()> {
        let failed = self.unfinished();
        let Some(first) = failed.first() else {
            return Ok(());
        };
        let log = self.logs.join(format!("{}_{first}.log", self.id));
        let ending = match tail(&log) {
            Ok(lines) if lines.is_empty() => "is empty".to_owned(),
            Ok(lines) => format!("ends with: {lines}"),
            Err(error) => format!("cannot be read: {error}"),
        };
        Err(Error::Stopped(format!(
            "{} of {} tasks of Slurm job {} did not finish; run the same command again to do what \
             is left. The log of task {first}, {}, {ending}",
            failed.len(),
            self.tasks.len(),
            self.id,
            log.display()
        )))
    }

    /// Returns what to tell the user.
    pub fn cancel(&self) -> Error {
        let (id, cluster) = (&self.id, self.cluster.iter());
        let status = Command::new("scancel")
            .args(cluster.map(|cluster| format!("--clusters={cluster}")))
            .arg(id)
            .stdout(Stdio::null())
            .status();
        Error::Stopped(match status.is_ok_and(|status| status.success()) {
            true => {
                format!("cancelled Slurm job {id}; run the same command again to do what is left")
            }
            false => format!(
                "scancel failed, so Slurm job {id} may still be running; cancel it yourself"
            ),
        })
    }
}

impl Drop for Array {
    /// Ends only the waiting, not the job.
    fn drop(&mut self) {
        let _ = self.sbatch.kill().and_then(|()| self.sbatch.wait());
    }
}

/// Reads `NUMBER` or `NUMBER;CLUSTER`. A site's wrapper may print other lines first.
fn job_of(line: String) -> Option<(String, Option<String>)> {
    let mut parts = line.trim().split(';').map(str::to_owned);
    let id = parts.next().filter(|id| id.parse::<u64>().is_ok())?;
    Some((id, parts.next()))
}

fn tail(log: &Path) -> io::Result<String> {
    let (mut file, mut bytes) = (File::open(log)?, Vec::new());
    file.seek(SeekFrom::Start(
        file.metadata()?.len().saturating_sub(TAIL_BYTES),
    ))?;
    file.read_to_end(&mut bytes)?;
    let text = String::from_utf8_lossy(&bytes);
    let lines = Vec::from_iter(text.lines().filter(|line| !line.trim().is_empty()));
    Ok(lines[lines.len().saturating_sub(TAIL_LINES)..].join(" | "))
}
