//! For each row, a total over all the other rows.
//!
//! What comes before a row is merged with what comes after it. Subtracting the row from a grand
//! total would lose the others' digits to one huge row, and would not give an exact zero.

use super::add;

/// Merges the other rows of each row's group. `row` gives a row's group and its item.
pub(crate) fn merged_in_group<T: Copy>(
    rows: usize,
    groups: usize,
    nothing: T,
    row: impl Fn(usize) -> (usize, T),
    merge: impl Fn(T, T) -> T,
) -> Vec<T> {
    let mut others = vec![nothing; rows];
    let mut so_far = vec![nothing; groups];
    for (at, others) in others.iter_mut().enumerate() {
        let (group, item) = row(at);
        *others = so_far[group];
        so_far[group] = merge(so_far[group], item);
    }
    so_far.fill(nothing);
    for (at, others) in others.iter_mut().enumerate().rev() {
        let (group, item) = row(at);
        *others = merge(*others, so_far[group]);
        so_far[group] = merge(item, so_far[group]);
    }
    others
}

pub(crate) fn merged<T: Copy>(
    rows: usize,
    nothing: T,
    item: impl Fn(usize) -> T,
    merge: impl Fn(T, T) -> T,
) -> Vec<T> {
    merged_in_group(rows, 1, nothing, |row| (0, item(row)), merge)
}

pub(crate) fn summed_in_group<const N: usize>(
    rows: usize,
    groups: usize,
    row: impl Fn(usize) -> (usize, [f64; N]),
) -> Vec<[f64; N]> {
    merged_in_group(rows, groups, [0.0; N], row, add)
}

pub(crate) fn summed<const N: usize>(
    rows: usize,
    terms: impl Fn(usize) -> [f64; N],
) -> Vec<[f64; N]> {
    merged(rows, [0.0; N], terms, add)
}
