//! A cached value that folds want at the same moment.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

/// A thread that fails to claim it knows that another is at work, and can make the next one
/// meanwhile, where a plain `OnceLock` would have it wait.
pub(super) struct Shared<T> {
    is_claimed: AtomicBool,
    value: OnceLock<T>,
}

impl<T> Shared<T> {
    pub fn many(count: usize) -> Vec<Self> {
        let new = |_| Self {
            is_claimed: AtomicBool::new(false),
            value: OnceLock::new(),
        };
        (0..count).map(new).collect()
    }

    /// True for the first caller only.
    pub fn claim(&self) -> bool {
        !self.is_made() && !self.is_claimed.swap(true, Ordering::Relaxed)
    }

    pub fn is_made(&self) -> bool {
        self.value.get().is_some()
    }

    /// `make` must start no parallel work.
    pub fn get_or_make(&self, make: impl FnOnce() -> T) -> &T {
        self.value.get_or_init(make)
    }
}
