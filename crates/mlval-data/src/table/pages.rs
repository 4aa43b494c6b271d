//! Memory for a large table that is cheap to touch for the first time.

/// Makes room for `more` cells, on huge pages where Linux grants them. With ordinary pages, faults
/// take a seventh of the time to read a million rows of 50 numbers.
pub(super) fn reserve(cells: &mut Vec<f64>, more: usize) {
    let before = cells.capacity();
    cells.reserve(more);
    if cells.capacity() > before {
        advise(cells);
    }
}

/// A matrix of zeros, on huge pages if it is large.
pub fn zero_matrix(rows: usize, columns: usize) -> ndarray::Array2<f64> {
    let mut cells = vec![0.0; rows.saturating_mul(columns)];
    advise(&mut cells);
    ndarray::Array2::from_shape_vec((rows, columns), cells).expect("the cells fill the shape")
}

pub(super) fn advise(cells: &mut Vec<f64>) {
    const LARGE: usize = 1 << 20;
    if cells.capacity() > LARGE {
        ask_for_huge_pages(cells);
    }
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn ask_for_huge_pages(cells: &mut Vec<f64>) {
    const PAGE: usize = 4096;
    // Advice for only part of the allocator's mapping would split it, and it could then grow only
    // by being copied.
    let lead = cells.as_ptr().addr() % PAGE;
    let start = cells.as_mut_ptr().wrapping_byte_sub(lead);
    let bytes = lead + cells.capacity() * size_of::<f64>();
    // SAFETY: the range is the pages that hold `cells`, and this advice changes neither their
    // contents nor their access rights. A refusal is harmless, so the result is ignored.
    unsafe { libc::madvise(start.cast(), bytes, libc::MADV_HUGEPAGE) };
}

#[cfg(not(target_os = "linux"))]
fn ask_for_huge_pages(_: &mut Vec<f64>) {}
