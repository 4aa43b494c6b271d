//! Scratch memory that is cheap to touch for the first time.

/// Zeros, on huge pages where Linux grants them. With ordinary pages, faults take a third of the
/// time of a ROC AUC of ten million rows.
pub(crate) fn zeroed(length: usize) -> Vec<u64> {
    let mut buffer = vec![0; length];
    ask_for_huge_pages(&mut buffer);
    buffer
}

#[cfg(all(
    target_os = "linux",
    any(target_arch = "x86_64", target_arch = "aarch64")
))]
#[allow(unsafe_code)]
fn ask_for_huge_pages(buffer: &mut [u64]) {
    use std::ffi::{c_int, c_void};

    unsafe extern "C" {
        fn madvise(address: *mut c_void, length: usize, advice: c_int) -> c_int;
    }
    const MADV_HUGEPAGE: c_int = 14;
    const HUGE_PAGE: usize = 2 << 20;

    let first = buffer.as_ptr().align_offset(HUGE_PAGE);
    let aligned = buffer.get_mut(first..).unwrap_or_default();
    let bytes = size_of_val(aligned) / HUGE_PAGE * HUGE_PAGE;
    if bytes > 0 {
        // SAFETY: the range lies within `buffer`, and this advice changes neither its contents nor
        // its access rights. A refusal is harmless, so the result is ignored.
        unsafe { madvise(aligned.as_mut_ptr().cast(), bytes, MADV_HUGEPAGE) };
    }
}

#[cfg(not(all(
    target_os = "linux",
    any(target_arch = "x86_64", target_arch = "aarch64")
)))]
fn ask_for_huge_pages(_: &mut [u64]) {}
