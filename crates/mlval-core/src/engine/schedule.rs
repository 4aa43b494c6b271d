use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

/// Maps `0..count` in parallel, with no more items under way than there are threads.
///
/// With a plain parallel iterator, a thread that waits inside one fold steals the next fold, and
/// memory grows with the folds. Here such a thread can only help with the folds already begun.
pub(super) fn map_bounded<T: Send>(count: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let take = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&index| index < count);
    let mut results: Vec<(usize, T)> = (0..rayon::current_num_threads().min(count))
        .into_par_iter()
        .with_max_len(1)
        .flat_map_iter(|_| std::iter::from_fn(take).map(|index| (index, work(index))))
        .collect();
    results.sort_unstable_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}
