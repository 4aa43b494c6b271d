//! Nested subsets of a fold's training rows.

use mlval_data::{RowFacts, Target};
use mlval_split::derive_seed;

/// Rows in the order in which growing subsets take them.
pub struct Subsets {
    rows: Vec<usize>,
    /// The lengths at which a subset may end, ascending.
    ends: Vec<usize>,
}

impl Subsets {
    /// With times, the latest rows come first, so that the gap to the test rows stays as it is.
    /// Otherwise whole groups, or single rows, come in a seeded order that keeps the classes'
    /// shares and starts with one of each class.
    pub fn new(rows: &[usize], facts: &RowFacts, seed: u64) -> Self {
        let mut rows = rows.to_vec();
        let units: Vec<&[usize]> = match &facts.times {
            Some(times) => {
                rows.sort_by(|&a, &b| times[b].total_cmp(&times[a]));
                rows.chunk_by(|&a, &b| times[a] == times[b]).collect()
            }
            None => {
                let groups = facts.groups.as_ref();
                let unit = |row: usize| groups.map_or(row as u64, |groups| groups[row].into());
                rows.sort_by_cached_key(|&row| (derive_seed(seed, unit(row)), unit(row)));
                let units = rows.chunk_by(|&a, &b| unit(a) == unit(b));
                stratified(units.collect(), &facts.target)
            }
        };
        let ends = units.iter().scan(0, |end, unit| {
            *end += unit.len();
            Some(*end)
        });
        Self {
            ends: ends.collect(),
            rows: units.concat(),
        }
    }

    /// The smallest subset that holds one in `divisor` of the rows.
    pub fn one_in(&self, divisor: usize) -> Vec<usize> {
        let wanted = self.rows.len().div_ceil(divisor);
        let end = self
            .ends
            .get(self.ends.partition_point(|&end| end < wanted));
        self.rows[..end.copied().unwrap_or(0)].to_vec()
    }
}

/// Orders units by how much of their class comes before them. A group counts as its rarest class.
fn stratified<'a>(units: Vec<&'a [usize]>, target: &Target) -> Vec<&'a [usize]> {
    let Target::Classes { codes, classes } = target else {
        return units;
    };
    let mut counts = vec![0usize; classes.len()];
    (units.iter().copied().flatten()).for_each(|&row| counts[codes[row] as usize] += 1);
    let class_of = |unit: &[usize]| {
        let classes = unit.iter().map(|&row| codes[row] as usize);
        classes.min_by_key(|&class| counts[class]).unwrap_or(0)
    };
    let mut totals = vec![0; classes.len()];
    let mut placed = Vec::with_capacity(units.len());
    for unit in units {
        let class = class_of(unit);
        placed.push((totals[class], class, unit));
        totals[class] += unit.len();
    }
    placed.sort_by(|a, b| (a.0 * totals[b.1]).cmp(&(b.0 * totals[a.1])));
    placed.into_iter().map(|(.., unit)| unit).collect()
}
