use std::collections::BTreeSet;

use mlval_split::{Rows, Split, Splits, derive_seed};

/// A seeded stream of small numbers.
pub struct Draws(pub u64);

impl Draws {
    pub fn below(&mut self, end: usize) -> usize {
        self.0 = derive_seed(self.0, 1);
        (self.0 % end as u64) as usize
    }

    /// Codes below `distinct`, the small ones commoner.
    pub fn codes(&mut self, rows: usize, distinct: usize) -> Vec<u32> {
        (0..rows)
            .map(|_| self.below(distinct).min(self.below(distinct)) as u32)
            .collect()
    }
}

pub fn split(train: &[usize], valid: &[usize], test: &[usize]) -> Split {
    Split {
        train: train.to_vec(),
        valid: valid.to_vec(),
        test: test.to_vec(),
    }
}

pub fn tests(splits: &Splits) -> Vec<Vec<usize>> {
    splits.iter().map(|split| split.test).collect()
}

pub fn sizes(splits: &Splits) -> Vec<usize> {
    (0..splits.len())
        .map(|index| splits.test(index).len())
        .collect()
}

pub fn count(rows: &[usize], strata: &[u32], stratum: u32) -> usize {
    rows.iter().filter(|&&row| strata[row] == stratum).count()
}

/// How many rows of the stratum each split tests.
pub fn counts(splits: &Splits, strata: &[u32], stratum: u32) -> Vec<usize> {
    (0..splits.len())
        .map(|index| count(splits.test(index), strata, stratum))
        .collect()
}

pub fn spread(values: &[usize]) -> usize {
    values.iter().max().unwrap() - values.iter().min().unwrap()
}

/// What must hold of every scheme: no row or group on two sides, and accessors that agree.
pub fn assert_sound(splits: &Splits, rows: &Rows<'_>) {
    let unit = |&row: &usize| rows.groups.map_or(row, |groups| groups[row] as usize);
    for (index, split) in splits.iter().enumerate() {
        assert!(!split.train.is_empty() && !split.test.is_empty());
        let mut seen = BTreeSet::new();
        for side in [&split.train, &split.valid, &split.test] {
            assert!(side.is_sorted_by(|a, b| a < b) && side.iter().all(|&row| row < rows.count));
            let units: BTreeSet<usize> = side.iter().map(unit).collect();
            assert!(seen.is_disjoint(&units), "{splits:?} leaks in {split:?}");
            seen.extend(units);
        }
        assert_eq!(splits.test(index), split.test);
        assert_eq!(
            splits.train_len(index),
            split.train.len() + split.valid.len()
        );
    }
    let copy = Splits::new(rows.count, splits.iter().collect()).unwrap();
    assert_eq!(
        (copy.fingerprint(), copy.is_partition(), copy.repeats()),
        (
            splits.fingerprint(),
            splits.is_partition(),
            splits.repeats()
        ),
    );
}
