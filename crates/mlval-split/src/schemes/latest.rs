//! A holdout of rows that run in time.

use std::collections::HashSet;

use crate::{Error, Result, Rows, Split};

/// Tests the latest share of the rows, and validates on the share before it. Equal times stay
/// together, and a group that reaches into a later part is left out of the earlier ones.
pub(super) fn latest(rows: &Rows<'_>, times: &[f64], test: f64, valid: f64) -> Result<Split> {
    let mut sorted = times.to_vec();
    sorted.sort_unstable_by(f64::total_cmp);
    let start_of_last = |share: f64| {
        let count = ((share * rows.count as f64).round() as usize).clamp(1, rows.count);
        sorted[rows.count - count]
    };
    let (test_start, valid_start) = (start_of_last(test), start_of_last(test + valid));
    let mut later_groups = HashSet::new();
    let mut part = |from: f64, to: f64| {
        let group = |&row: &usize| rows.groups.map(|groups| groups[row]);
        let part: Vec<usize> = (0..rows.count)
            .filter(|&row| (from..to).contains(&times[row]))
            .filter(|row| group(row).is_none_or(|group| !later_groups.contains(&group)))
            .collect();
        later_groups.extend(part.iter().filter_map(group));
        part
    };
    let split = Split {
        test: part(test_start, f64::INFINITY),
        valid: part(valid_start, test_start),
        train: part(f64::NEG_INFINITY, valid_start),
    };
    if split.train.is_empty() || (valid > 0.0 && split.valid.is_empty()) {
        return Err(Error::new(
            "holding out the latest rows, with all that share their times or groups, leaves no earlier ones",
            "change the shares, or give only one of times (--time) and groups (--group)",
        ));
    }
    Ok(split)
}
