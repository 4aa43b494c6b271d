//! Keeps duplicate rows from flooding an index with ties.

use std::hash::{Hash, Hasher};

use foldhash::HashMap;

use super::Points;

/// All rows but those with `k` equal rows before them, which can never be among the `k` nearest.
pub(super) fn first_of_each(points: &Points, k: usize) -> Vec<usize> {
    let mut copies = HashMap::with_capacity_and_hasher(points.len(), Default::default());
    let is_early = |&row: &usize| {
        let seen = copies.entry(Cells(points.row(row))).or_insert(0);
        *seen += 1;
        *seen <= k
    };
    (0..points.len()).filter(is_early).collect()
}

#[derive(PartialEq)]
struct Cells<'a>(&'a [f64]);

/// No cell is NaN.
impl Eq for Cells<'_> {}

impl Hash for Cells<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for cell in self.0 {
            // Adding 0 turns -0 into 0.
            state.write_u64((cell + 0.0).to_bits());
        }
    }
}
