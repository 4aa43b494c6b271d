//! `--journal` and `--shard`: opening a run's journal, and which of its work can be shared out.

use std::sync::Arc;

use mlval_core::{CrossValidation, Journal};

use super::setup::Setup;
use super::{tune, validate};
use crate::journal::{Folder, Share};
use crate::{Error, Result, Run, Shard, catalogue};

/// A command that fits models, for [`Run::shard`] and [`Slurm::spread`](crate::Slurm::spread).
///
/// ```
/// use mlval_run::{Command, Run, Shard};
///
/// let refusal = Run::new("demo:iris").shard(Command::Validate, Shard::new(1, 2)?).unwrap_err();
/// assert!(refusal.to_string().contains("--journal"));
/// # Ok::<(), mlval_run::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// [`Run::validate`].
    Validate,
    /// [`Run::tune`].
    Tune,
}

impl Run {
    /// Computes one share of `command`'s work into the [`journal`](Self::journal), and returns how
    /// many units it added. Shards may run at once. The command itself then does what is left.
    ///
    /// ```
    /// use mlval_run::{Command, Run, Shard};
    ///
    /// # let folder = tempfile::tempdir().unwrap();
    /// let mut run = Run::new("demo:iris").model("knn k=1..9");
    /// run.journal = Some(folder.path().into());
    /// assert_eq!(run.shard(Command::Tune, Shard::new(1, 2)?)?, 5);
    /// assert_eq!(run.shard(Command::Tune, Shard::new(2, 2)?)?, 5);
    /// assert_eq!(run.tune()?.candidates.len(), 9);
    /// # Ok::<(), mlval_run::Error>(())
    /// ```
    pub fn shard(&self, command: Command, shard: Shard) -> Result<usize> {
        self.share(command, Share::Of(shard))?.close()
    }

    /// Runs the loops that wait for no other's result.
    pub(crate) fn share(&self, command: Command, share: Share) -> Result<Arc<Folder>> {
        let setup = Setup::for_command(self, command, share)?;
        let Some((folder, _)) = &setup.journal else {
            return Err(Error::Setting(
                "shards keep their work in a journal; add --journal DIR".to_owned(),
            ));
        };
        let (data, finished) = (setup.data(), |result| match result {
            // The folder itself remembers a failed write.
            Ok(()) | Err(Error::Stopped(_)) => Ok(()),
            Err(error) => Err(error),
        });
        match command {
            Command::Validate => {
                let learners = validate::learners(&setup)?;
                finished(setup.validation().run_all(learners, data).map(drop))?;
            }
            Command::Tune => {
                let search = tune::search(&setup)?;
                let validation = setup.validation().training_scores(false);
                finished(search.run(&validation, data).map(drop))?;
                if tune::is_nested(&setup, &search) {
                    let tuned = [setup.tuned(search)];
                    finished(setup.nested_validation().run_all(tuned, data).map(drop))?;
                }
            }
        }
        Ok(folder.clone())
    }
}

impl<'a> Setup<'a> {
    /// Opens the journal, if there is one, once all else has been checked.
    pub fn for_command(run: &'a Run, command: Command, share: Share) -> Result<Self> {
        let (name, default_models) = match command {
            Command::Validate => ("validate", catalogue::default_models()),
            Command::Tune => ("tune", catalogue::default_grids()),
        };
        let mut setup = Self::new(run, default_models)?;
        if let Some(path) = &run.journal {
            for (_, space) in &setup.models {
                setup.search(space.clone())?.check()?;
            }
            let folder = Arc::new(Folder::open(path, &setup.manifest(name), share)?);
            setup.journal = Some((folder.clone(), Journal::new(folder, "run")));
        }
        Ok(setup)
    }

    /// For `tune`'s nested search, which shards run without waiting for the plain one.
    pub fn nested_validation(&self) -> CrossValidation {
        let validation = self.validation();
        match &self.journal {
            Some((folder, _)) => validation.journal(Journal::new(folder.clone(), "nested")),
            None => validation,
        }
    }

    /// Withholds a report that a failed write may have cut short.
    pub fn finish<T>(&self, report: T) -> Result<T> {
        if let Some((folder, _)) = &self.journal {
            folder.close()?;
        }
        Ok(report)
    }
}
