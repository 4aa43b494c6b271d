use std::hash::Hash;

use crate::{Error, Result};

/// Finds the test rows that also stand in the training data, one shared column at a time.
///
/// ```
/// let mut overlap = mlval_audit::Overlap::new(3, 2);
/// overlap.require_equal(&["ann", "bob", "cy"], &["cy", "bob"])?;
/// overlap.require_equal(&[61, 45, 70], &[70, 46])?;
/// assert_eq!(overlap.unseen_rows(), [0, 1]);
/// assert_eq!(overlap.distinct_rows(), 3);
/// # Ok::<(), mlval_audit::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Overlap {
    /// Test rows that are equal so far have the same kind, numbered from 0.
    test: Vec<usize>,
    /// The kind of each training row that still equals some test row.
    train: Vec<Option<usize>>,
    kinds: usize,
}

impl Overlap {
    /// With no column yet, every row equals every other.
    pub fn new(test_rows: usize, train_rows: usize) -> Self {
        Self {
            test: vec![0; test_rows],
            train: vec![(test_rows > 0).then_some(0); train_rows],
            kinds: test_rows.min(1),
        }
    }

    /// Adds a column in which two rows must agree to be the same row.
    pub fn require_equal<T: Eq + Hash>(&mut self, test: &[T], train: &[T]) -> Result<()> {
        let (given, expected) = (
            (test.len(), train.len()),
            (self.test.len(), self.train.len()),
        );
        if given != expected {
            return Err(Error::Invalid(format!(
                "`test` and `train` have {given:?} values; give one for each of their {expected:?} rows"
            )));
        }
        // A row that agrees with the first of its kind stays in it, and so needs no hashing.
        let mut firsts: Vec<Option<&T>> = vec![None; self.kinds];
        let mut new_kinds = foldhash::HashMap::default();
        for (kind, cell) in self.test.iter_mut().zip(test) {
            if *firsts[*kind].get_or_insert(cell) != cell {
                let next = firsts.len() + new_kinds.len();
                *kind = *new_kinds.entry((*kind, cell)).or_insert(next);
            }
        }
        for (kind, cell) in self.train.iter_mut().zip(train) {
            if let Some(old) = kind.filter(|&old| firsts[old] != Some(cell)) {
                *kind = new_kinds.get(&(old, cell)).copied();
            }
        }
        self.kinds += new_kinds.len();
        Ok(())
    }

    /// How many different test rows the columns tell apart. If they are few, matches are chance.
    pub fn distinct_rows(&self) -> usize {
        self.kinds
    }

    /// The test rows that equal no training row, in order.
    pub fn unseen_rows(&self) -> Vec<usize> {
        let mut seen = vec![false; self.kinds];
        self.train
            .iter()
            .flatten()
            .for_each(|&kind| seen[kind] = true);
        (0..self.test.len())
            .filter(|&row| !seen[self.test[row]])
            .collect()
    }
}
