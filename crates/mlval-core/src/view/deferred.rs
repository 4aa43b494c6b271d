use std::sync::{Arc, LazyLock};

/// A shared value that is computed when it is first read, and so perhaps never.
pub(super) type Deferred<T> = Arc<LazyLock<T, Box<dyn FnOnce() -> T + Send>>>;

/// `make` must start no parallel work.
pub(super) fn deferred<T>(make: impl FnOnce() -> T + Send + 'static) -> Deferred<T> {
    Arc::new(LazyLock::new(Box::new(make)))
}
