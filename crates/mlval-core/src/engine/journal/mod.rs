//! Units of work that outlive a run: what identifies them, and where they are kept.

mod codec;
mod ledger;

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use twox_hash::XxHash3_128;

use crate::{Result, Training};
pub(super) use ledger::{Ledger, Page};

/// Keeps the bytes of finished units of work for a [`Journal`].
///
/// A unit is one family of candidates on one split.
///
/// ```
/// use std::collections::HashMap;
/// use std::sync::Mutex;
/// use mlval_core::Store;
///
/// #[derive(Default)]
/// struct Memory(Mutex<HashMap<u128, Vec<u8>>>);
///
/// impl Store for Memory {
///     fn load(&self, unit: u128) -> Option<Vec<u8>> {
///         self.0.lock().unwrap().get(&unit).cloned()
///     }
///     fn save(&self, unit: u128, _: bool, bytes: &[u8]) {
///         self.0.lock().unwrap().insert(unit, bytes.to_vec());
///     }
/// }
/// ```
pub trait Store: Send + Sync {
    /// Exactly the bytes that were saved for `unit`, or nothing.
    fn load(&self, unit: u128) -> Option<Vec<u8>>;

    /// Keeps a finished unit. It is `outer` unless it is part of another unit's fit.
    fn save(&self, unit: u128, outer: bool, bytes: &[u8]);

    /// An error here, after a failed save for instance, ends the run with it.
    fn check(&self) -> Result<()> {
        Ok(())
    }

    /// Whether this process should compute a missing outer unit. They are numbered from 0 in each
    /// cross-validation. One that left any out ends in [`Error::Stopped`](crate::Error::Stopped).
    fn takes(&self, _number: usize) -> bool {
        true
    }
}

/// Lets [`CrossValidation`](crate::CrossValidation) reuse the units of work in a [`Store`], and add
/// new ones, down to inner folds that take long enough to be worth it.
///
/// A unit is known by its rows, splits, seed and learners' names, and by what ran before it. The
/// journal cannot see a learner's other settings, so use a store for one program with one set of
/// settings, and give different names to learners that it cross-validates at the same time. A failed
/// fit is never saved, and neither is a fit that had one inside it.
///
/// ```
/// # use std::collections::HashMap;
/// # use std::sync::{Arc, Mutex};
/// # use mlval_core::*;
/// # #[derive(Default)]
/// # struct Memory(Mutex<HashMap<u128, Vec<u8>>>);
/// # impl Store for Memory {
/// #     fn load(&self, unit: u128) -> Option<Vec<u8>> {
/// #         self.0.lock().unwrap().get(&unit).cloned()
/// #     }
/// #     fn save(&self, unit: u128, _: bool, bytes: &[u8]) {
/// #         self.0.lock().unwrap().insert(unit, bytes.to_vec());
/// #     }
/// # }
/// // `Memory` is the example of `Store`.
/// # let learner = FnLearner::new("first", |_| Ok(|x: &Features| Ok(Predictions::from_labels(vec![0; x.rows()]))));
/// let store = Arc::new(Memory::default());
/// let validation = CrossValidation::default().journal(Journal::new(store.clone(), "example"));
/// validation.run(&learner, &mlval_data::demo::iris())?;
/// assert_eq!(store.0.lock().unwrap().len(), 10);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Journal(Arc<Scope>);

/// A whole run, or the inside of one unit.
struct Scope {
    store: Arc<dyn Store>,
    /// `None` where work has no stable order, and is therefore not kept.
    key: Option<u128>,
    is_outer: bool,
    /// A unit's own rows. Its key covers them, so a search need not hash them for every trial.
    rows: Option<Training>,
    /// Sums a hash of each failed fit. A retry may succeed, and so change what is run after it.
    failures: Arc<AtomicU64>,
    /// How many loops of each description have begun, since names need not tell learners apart.
    begun: Mutex<HashMap<u128, u64>>,
}

impl Journal {
    /// Journals of different names share no units, so each can begin without the other.
    pub fn new(store: Arc<dyn Store>, name: &str) -> Self {
        Self(Arc::new(Scope {
            store,
            key: Some(XxHash3_128::oneshot(name.as_bytes())),
            is_outer: true,
            rows: None,
            failures: Arc::default(),
            begun: Mutex::default(),
        }))
    }

    fn inner(&self, key: Option<u128>, rows: Option<&Training>, failures: Arc<AtomicU64>) -> Self {
        Self(Arc::new(Scope {
            store: self.0.store.clone(),
            key,
            is_outer: false,
            rows: rows.cloned(),
            failures,
            begun: Mutex::default(),
        }))
    }

    /// Keeps nothing, but still reports failures.
    pub(super) fn muted(&self) -> Self {
        self.inner(None, None, self.0.failures.clone())
    }

    fn failures(&self) -> u64 {
        self.0.failures.load(Ordering::Relaxed)
    }

    fn add_failure(&self, which: &[u128]) {
        (self.0.failures).fetch_add(combine(which) as u64, Ordering::Relaxed);
    }

    /// The identity of the next loop that has this description.
    fn begin(&self, describe: impl FnOnce() -> u128) -> Option<u128> {
        let (key, description) = (self.0.key?, describe());
        let mut begun = self.0.begun.lock().expect("counting does not panic");
        let count = begun.entry(description).or_default();
        *count += 1;
        let history = [*count, self.failures()].map(u128::from);
        Some(combine(&[key, description, history[0], history[1]]))
    }
}

fn combine(parts: &[u128]) -> u128 {
    let bytes = Vec::from_iter(parts.iter().map(|part| part.to_le_bytes()));
    XxHash3_128::oneshot(bytes.as_flattened())
}
