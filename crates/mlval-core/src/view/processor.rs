//! Wide vectors and early loads, for passes over the rows.

/// Runs `$body` compiled for the widest vectors that this processor has.
///
/// Only what is inlined into the body gets them. This serves mlval's own crates.
#[doc(hidden)]
#[macro_export]
macro_rules! vectorised {
    ($body:expr) => {
        $crate::with_wide_vectors(
            #[inline(always)]
            || $body,
        )
    };
}
pub(crate) use vectorised;

/// The bound makes `body` a closure that can be called only once. Any other kind is reached through
/// a shim, which is compiled without the wide vectors.
#[doc(hidden)]
#[inline(always)]
pub fn with_wide_vectors<R>(body: impl FnOnce() -> R) -> R {
    pulp::Arch::new().dispatch(body)
}

/// Starts to load `row` into the cache, and does not wait for it.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(super) fn prefetch<Cell>(row: &[Cell]) {
    /// The processor follows a longer row by itself.
    const MOST_CELLS: usize = 256;
    const CELLS_PER_LINE: usize = 8;

    let Some(sse) = pulp::core_arch::x86::Sse::try_new() else {
        return;
    };
    let load = |cell: &Cell| {
        sse._mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T1 }>(std::ptr::from_ref(cell).cast());
    };
    let start = &row[..row.len().min(MOST_CELLS)];
    start.iter().step_by(CELLS_PER_LINE).for_each(load);
    start.last().into_iter().for_each(load);
}

#[cfg(not(target_arch = "x86_64"))]
pub(super) fn prefetch<Cell>(_: &[Cell]) {}
