//! Wide vectors and early loads, for passes over the rows.

/// Runs `$body` compiled for the widest vectors that this processor has.
macro_rules! vectorised {
    ($body:expr) => {{
        // A closure that could be called twice is reached through a shim without the wide vectors.
        fn once<R>(body: impl FnOnce() -> R) -> impl FnOnce() -> R {
            body
        }
        pulp::Arch::new().dispatch(once(
            #[inline(always)]
            || $body,
        ))
    }};
}
pub(crate) use vectorised;

/// Starts to load `row` into the cache, and does not wait for it.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(super) fn prefetch(row: &[f64]) {
    /// The processor follows a longer row by itself.
    const MOST_CELLS: usize = 256;
    const CELLS_PER_LINE: usize = 8;

    let Some(sse) = pulp::core_arch::x86::Sse::try_new() else {
        return;
    };
    let load = |cell: &f64| {
        sse._mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T1 }>(std::ptr::from_ref(cell).cast());
    };
    let start = &row[..row.len().min(MOST_CELLS)];
    start.iter().step_by(CELLS_PER_LINE).for_each(load);
    start.last().into_iter().for_each(load);
}

#[cfg(not(target_arch = "x86_64"))]
pub(super) fn prefetch(_: &[f64]) {}
