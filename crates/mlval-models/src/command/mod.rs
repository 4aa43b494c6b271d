//! Any program as a model.

mod answer;
mod process;
mod question;

use std::ffi::OsString;
use std::time::Duration;

use mlval_core::{Error, Features, Learner, Model, Predictions, Result, Training};
use serde_json::{Map, Value};

/// Runs a program, without a shell, to fit and predict.
///
/// The program gets one more argument: a folder with the training rows, the features to predict
/// and its settings. It writes `predictions.csv` there. `docs/own-models.md` has the protocol.
/// A crash, a time-out or output of the wrong shape is a failed fit, which shows the end of the
/// program's standard error.
///
/// The program runs when predictions are asked for, since it fits and predicts in one go.
///
/// ```no_run
/// use mlval_models::Command;
///
/// let xgboost = Command::new(["python3", "xgboost_model.py"]).setting("max_depth", 3);
/// println!("{}", mlval_core::cross_validate(&xgboost, &mlval_data::demo::wine())?);
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Command {
    words: Vec<OsString>,
    settings: Map<String, Value>,
    timeout: Option<Duration>,
}

impl Command {
    /// The program, then its arguments.
    pub fn new(words: impl IntoIterator<Item: Into<OsString>>) -> Self {
        Self {
            words: words.into_iter().map(Into::into).collect(),
            settings: Map::new(),
            timeout: None,
        }
    }

    /// Hands the program a number, a text or a truth value.
    #[must_use]
    pub fn setting(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.settings.insert(name.to_owned(), value.into());
        self
    }

    /// Ends a run of the program that takes longer. There is no limit by default.
    #[must_use]
    pub fn timeout(mut self, limit: Duration) -> Self {
        self.timeout = Some(limit);
        self
    }
}

impl Learner for Command {
    fn fit(&self, train: &Training) -> Result<Box<dyn Model>> {
        self.check()?;
        train.x().check_numeric()?;
        Ok(Box::new(Pending {
            command: self.clone(),
            train: train.clone(),
        }))
    }

    fn name(&self) -> String {
        let setting = |(name, value): (&String, &Value)| match value.as_str() {
            Some(text) => format!(" {name}={text}"),
            None => format!(" {name}={value}"),
        };
        "command".to_owned() + &self.settings.iter().map(setting).collect::<String>()
    }

    fn check(&self) -> Result<()> {
        match self.words.first() {
            Some(program) if !program.is_empty() => Ok(()),
            _ => Err(Error::Setting(
                "command needs a program, as in \"command run='python3 model.py'\"".to_owned(),
            )),
        }
    }
}

struct Pending {
    command: Command,
    train: Training,
}

impl Model for Pending {
    fn predict(&self, x: &Features) -> Result<Predictions> {
        Ok(self.predict_sets(&[x])?.remove(0))
    }

    fn predict_sets(&self, sets: &[&Features]) -> Result<Vec<Predictions>> {
        for x in sets {
            x.check_width(self.train.x().width())?;
            x.check_numeric()?;
        }
        let sizes: Vec<usize> = sets.iter().map(|x| x.rows()).collect();
        if sizes.iter().all(|&rows| rows == 0) {
            return Ok(answer::Answer::empty(self.train.target()).split(&sizes));
        }
        let folder = private_folder()
            .map_err(|error| Error::fit(format!("cannot make a temporary folder: {error}")))?;
        let folder = folder.path();
        question::write(folder, &self.train, sets, &self.command.settings)?;
        process::run(&self.command.words, folder, self.command.timeout)
            .and_then(|()| answer::Answer::read(folder, self.train.target(), sizes.iter().sum()))
            .map(|answer| answer.split(&sizes))
            .map_err(|problem| Error::fit(problem + &process::last_words(folder)))
    }
}

/// The rows may be confidential, and the temporary folder is shared with other users.
fn private_folder() -> std::io::Result<tempfile::TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix("mlval-").tempdir()
}
