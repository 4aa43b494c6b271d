//! Large buffers that are cheap to touch for the first time.

/// Asks Linux for huge pages behind the whole capacity of a large `buffer`.
///
/// With ordinary pages, faults take a third of the time of a ROC AUC of ten million rows, and a
/// seventh of the time to read a million rows of 50 numbers.
#[cfg(all(
    target_os = "linux",
    any(target_arch = "x86_64", target_arch = "aarch64")
))]
#[allow(unsafe_code)]
pub fn ask_for_huge_pages<T>(buffer: &mut Vec<T>) {
    use std::ffi::{c_int, c_void};

    unsafe extern "C" {
        fn madvise(address: *mut c_void, length: usize, advice: c_int) -> c_int;
    }
    const MADV_HUGEPAGE: c_int = 14;
    const PAGE: usize = 4096;
    const LARGE: usize = 4 << 20;

    // Advice for only part of the allocator's mapping would split it, and it could then grow only
    // by being copied.
    let lead = buffer.as_ptr().addr() % PAGE;
    let start = buffer.as_mut_ptr().wrapping_byte_sub(lead);
    let bytes = lead + buffer.capacity() * size_of::<T>();
    if bytes > LARGE {
        // SAFETY: the range is the pages that hold `buffer`, and this advice changes neither their
        // contents nor their access rights. A refusal is harmless, so the result is ignored.
        unsafe { madvise(start.cast(), bytes, MADV_HUGEPAGE) };
    }
}

/// Does nothing on this system.
#[cfg(not(all(
    target_os = "linux",
    any(target_arch = "x86_64", target_arch = "aarch64")
)))]
pub fn ask_for_huge_pages<T>(_: &mut Vec<T>) {}
