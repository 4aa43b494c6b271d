//! Keeps the dense kernels of all running fits within a cap.

use std::sync::{Condvar, Mutex, PoisonError};

use mlval_core::{Error, Result};

use crate::guard;

/// The bytes that running fits hold.
static HELD: Mutex<u64> = Mutex::new(0);
static RELEASED: Condvar = Condvar::new();

/// A kernel that fits within the cap when it is alone.
pub(super) struct Kernel {
    bytes: u64,
    cap: u64,
}

impl Kernel {
    pub(super) fn new(rows: usize, cap: u64) -> Result<Self> {
        let bytes = (rows as u64).saturating_pow(2).saturating_mul(8);
        if bytes > cap {
            return Err(Error::fit(format!(
                "linfa's kernel for {rows} rows takes {} MB, but the cap is {} MB, which holds {} \
                 rows; train on fewer rows, choose another model, or raise `LinfaSvm::memory`",
                bytes.div_ceil(1_000_000),
                cap / 1_000_000,
                (cap / 8).isqrt()
            )));
        }
        Ok(Self { bytes, cap })
    }

    /// Waits for room, and keeps it while `fit` runs.
    ///
    /// `fit` must start no parallel work: its thread could then take up a task that waits here for
    /// the room that it holds itself.
    pub(super) fn hold<T>(self, fit: impl FnOnce() -> Result<T>) -> Result<T> {
        let lock = || HELD.lock().unwrap_or_else(PoisonError::into_inner);
        let room = RELEASED.wait_while(lock(), |held| *held > self.cap - self.bytes);
        *room.unwrap_or_else(PoisonError::into_inner) += self.bytes;
        let fitted = guard::contained(fit);
        *lock() -= self.bytes;
        RELEASED.notify_all();
        fitted
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
    use std::thread;

    use super::*;

    #[test]
    fn fits_wait_for_room_and_a_panic_frees_it() {
        let kernel = || Kernel::new(10, 2 * 800 + 799).unwrap();
        for _ in 0..2 {
            assert!(kernel().hold::<()>(|| panic!("on purpose")).is_err());
        }
        assert_eq!(*HELD.lock().unwrap(), 0);

        let (running, most) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let fit = || {
            most.fetch_max(running.fetch_add(1, SeqCst) + 1, SeqCst);
            thread::sleep(std::time::Duration::from_millis(5));
            Ok(running.fetch_sub(1, SeqCst))
        };
        thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| kernel().hold(fit).unwrap());
            }
        });
        assert!((1..=2).contains(&most.into_inner()));
    }
}
