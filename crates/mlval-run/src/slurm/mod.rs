//! A run's shards as a Slurm job array. `sbatch` and `scancel` do all the talking to the cluster.

mod array;
mod script;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{env, fs, thread};

use crate::journal::{Share, cannot};
use crate::{Command, Error, Result, Run, Shard};
use array::Array;

/// Tells a task which shard it is.
const SHARD_VARIABLE: &str = "MLVAL_SHARD";
/// The pause between two looks at the journal grows, to spare a shared disk.
const FIRST_PAUSE: Duration = Duration::from_millis(20);
const LONGEST_PAUSE: Duration = Duration::from_secs(1);

/// Fills a run's journal on a Slurm cluster, whose tasks each start the calling program again.
///
/// ```no_run
/// use std::sync::atomic::AtomicBool;
/// use mlval_run::{Command, Run, Slurm};
///
/// let mut run = Run::new("demo:wine").model("forest depth=1..12");
/// run.journal = Some("wine-journal".into());
/// if let Some(shard) = Slurm::task()? {
///     return run.shard(Command::Validate, shard).map(drop);
/// }
/// let slurm = Slurm::new(10, ["--time=30"]);
/// slurm.spread(&run, Command::Validate, &AtomicBool::new(false))?;
/// println!("{}", run.validate()?);
/// # Ok::<(), mlval_run::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Slurm {
    tasks: usize,
    options: Vec<OsString>,
}

impl Slurm {
    /// An array of at most `tasks` tasks. Each of `options` is one argument of `sbatch`.
    pub fn new(tasks: usize, options: impl IntoIterator<Item: Into<OsString>>) -> Self {
        let options = options.into_iter().map(Into::into).collect();
        Self { tasks, options }
    }

    /// The shard to compute, if this process is a task of such an array.
    pub fn task() -> Result<Option<Shard>> {
        let text = env::var(SHARD_VARIABLE).ok();
        text.map(|text| text.parse()).transpose()
    }

    /// Submits the shards that have work left, and waits for them while it reports the run's
    /// progress. Setting `cancel` cancels the array. That, or a failed task, is an error.
    pub fn spread(&self, run: &Run, command: Command, cancel: &AtomicBool) -> Result<()> {
        self.check(run)?;
        let mut quiet = run.clone();
        quiet.progress = None;
        let folder = quiet.share(command, Share::Survey(Mutex::default()))?;
        let missing = folder.missing();
        let tasks: BTreeSet<usize> = (missing.iter())
            .map(|&unit| Shard::owner(unit, self.tasks))
            .collect();
        if cancel.load(Ordering::Relaxed) {
            return Err(Error::Stopped(
                "cancelled before any job was submitted".to_owned(),
            ));
        }
        if tasks.is_empty() {
            return Ok(());
        }

        let lost =
            |error| Error::Stopped(format!("cannot tell how this program was started: {error}"));
        let (from, own) = (
            env::current_dir().map_err(lost)?,
            env::current_exe().map_err(lost)?,
        );
        let program = Vec::from_iter([own.into()].into_iter().chain(env::args_os().skip(1)));
        let logs = from.join(&folder.path).join("logs");
        fs::create_dir_all(&logs).map_err(|error| cannot("write to", &folder.path, &error))?;
        let job = script::job(&program, &from, &logs, self.tasks);
        let mut array = Array::submit(&job, &self.options, &logs, tasks)?;

        let (mut index, mut pause) = (folder.index.clone(), FIRST_PAUSE);
        while !array.has_ended() {
            if cancel.load(Ordering::Relaxed) {
                return Err(array.cancel());
            }
            if let Some(report) = &run.progress {
                let done = index.outer - folder.index.outer;
                report(done.min(missing.len()), missing.len());
                // A failed look only holds back the count.
                let _ = index.update(&folder.path);
            }
            thread::sleep(pause);
            pause = LONGEST_PAUSE.min(pause + FIRST_PAUSE);
        }
        array.outcome()
    }

    fn check(&self, run: &Run) -> Result<()> {
        if self.tasks == 0 {
            return Err(Error::setting(
                "--slurm",
                "the number of tasks",
                "at least 1",
                0,
            ));
        }
        let is_no_option = |option: &&OsString| !option.as_encoded_bytes().starts_with(b"-");
        if let Some(word) = self.options.iter().find(is_no_option) {
            let rule = "one whole option, such as --time=60";
            return Err(Error::setting(
                "--sbatch",
                "each value",
                rule,
                word.display(),
            ));
        }
        match [&run.input]
            .into_iter()
            .chain(&run.test)
            .find(|input| input.is_stream())
        {
            Some(input) => Err(Error::Setting(format!(
                "--slurm cannot take rows from {}, which its tasks could not read again; save \
                 them to a file on the shared disk",
                input.name()
            ))),
            None => Ok(()),
        }
    }
}
