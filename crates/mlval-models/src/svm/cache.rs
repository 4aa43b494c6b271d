//! A bounded store for the rows of a matrix.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The most that one cache holds, and that all caches together hold for each thread.
pub(super) const MOST_BYTES: usize = 128 << 20;

/// The bytes promised to all caches. A thread that waits in one fit may begin another, so a cap on
/// each cache would not bound their sum.
static PROMISED: AtomicUsize = AtomicUsize::new(0);

pub(super) type Row = Arc<Vec<f32>>;

/// When it is full, the row that came first makes way.
pub(super) struct Cache {
    bytes: usize,
    capacity: usize,
    store: Mutex<Store>,
}

struct Store {
    rows: Vec<Option<Row>>,
    arrivals: VecDeque<usize>,
}

impl Cache {
    /// Room for `rows` rows of `length` numbers, or for as many as `most_bytes` allows.
    pub fn new(rows: usize, length: usize, most_bytes: usize) -> Self {
        let row_bytes = length * size_of::<f32>();
        let wanted = rows.saturating_mul(row_bytes).min(most_bytes);
        let allowed = MOST_BYTES.saturating_mul(rayon::current_num_threads());
        let granted = |promised| wanted.min(allowed.saturating_sub(promised));
        let bytes = granted(PROMISED.update(Relaxed, Relaxed, |all| all + granted(all)));
        Self {
            bytes,
            capacity: bytes / row_bytes,
            store: Mutex::new(Store {
                rows: vec![None; rows],
                arrivals: VecDeque::new(),
            }),
        }
    }

    /// How many rows it can hold.
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    pub fn get(&self, rows: &[usize]) -> Vec<Option<Row>> {
        let store = self.lock();
        rows.iter().map(|&row| store.rows[row].clone()).collect()
    }

    pub fn put(&self, index: usize, row: &Row) {
        let store = &mut *self.lock();
        if store.rows[index].replace(row.clone()).is_none() {
            store.arrivals.push_back(index);
        }
        if store.arrivals.len() > self.capacity
            && let Some(oldest) = store.arrivals.pop_front()
        {
            store.rows[oldest] = None;
        }
    }

    fn lock(&self) -> MutexGuard<'_, Store> {
        self.store.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        PROMISED.fetch_sub(self.bytes, Relaxed);
    }
}
