//! A folder that keeps a run's finished units of work.

mod manifest;
mod records;
mod shard;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

use mlval_core::Store;

use crate::{Error, Result};
pub(crate) use manifest::Manifest;
use records::Appender;
pub(crate) use records::Index;
pub use shard::Shard;

/// Which of the missing units this process computes.
pub(crate) enum Share {
    All,
    Of(Shard),
    /// None: it only notes their numbers.
    Survey(Mutex<Vec<usize>>),
}

pub(crate) struct Folder {
    pub path: PathBuf,
    pub index: Index,
    share: Share,
    appender: Mutex<Appender>,
    failure: OnceLock<Error>,
}

impl Folder {
    /// Starts a journal, or opens the one that has this manifest. Any other folder stays as it is.
    pub fn open(path: &Path, manifest: &Manifest, share: Share) -> Result<Self> {
        manifest.claim(path)?;
        let mut index = Index::default();
        (index.update(path)).map_err(|error| cannot("read", path, &error))?;
        Ok(Self {
            path: path.to_owned(),
            index,
            share,
            appender: Mutex::default(),
            failure: OnceLock::new(),
        })
    }

    /// The units that a survey found missing.
    pub fn missing(&self) -> Vec<usize> {
        match &self.share {
            Share::Survey(missing) => missing.lock().expect("noting does not panic").clone(),
            Share::All | Share::Of(_) => Vec::new(),
        }
    }

    /// Waits for the disk, since a network disk may say only then that it is full. Returns the
    /// number of outer units that this process recorded.
    pub fn close(&self) -> Result<usize> {
        self.append(Appender::sync);
        self.check()?;
        Ok(self
            .appender
            .lock()
            .expect("appending does not panic")
            .outer)
    }

    fn append(&self, write: impl FnOnce(&mut Appender) -> io::Result<()>) {
        let mut appender = self.appender.lock().expect("appending does not panic");
        // Nothing after a torn record could be read.
        if self.failure.get().is_none()
            && let Err(error) = write(&mut appender)
        {
            self.failure
                .get_or_init(|| cannot("write to", &self.path, &error));
        }
    }
}

impl Store for Folder {
    fn load(&self, unit: u128) -> Option<Vec<u8>> {
        self.index.load(unit)
    }

    fn save(&self, unit: u128, outer: bool, bytes: &[u8]) {
        let record = records::record(unit, outer, bytes);
        self.append(|appender| appender.write(&self.path, &record, outer));
    }

    fn check(&self) -> Result<()> {
        self.failure.get().cloned().map_or(Ok(()), Err)
    }

    fn takes(&self, number: usize) -> bool {
        match &self.share {
            Share::All => true,
            Share::Of(shard) => shard.has(number),
            Share::Survey(missing) => {
                missing.lock().expect("noting does not panic").push(number);
                false
            }
        }
    }
}

pub(crate) fn cannot(action: &str, path: &Path, error: &io::Error) -> Error {
    Error::Stopped(format!(
        "cannot {action} the journal {}: {error}; what it holds is safe, so put that right and \
         run the same command again",
        path.display()
    ))
}
