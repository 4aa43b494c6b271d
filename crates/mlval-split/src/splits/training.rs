use std::panic::{RefUnwindSafe, UnwindSafe};

/// A rule that gives the training rows of split `index`, whose test rows are `test`.
///
/// Training rows are most of a split, so a scheme keeps only what it needs to rebuild them: a
/// window of time, or the seed of a draw.
pub(crate) trait Training: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// Ascending. A row may repeat.
    fn train(&self, index: usize, test: &[usize]) -> Vec<usize>;

    /// Training and validation rows together, in O(1).
    fn len(&self, index: usize, test: &[usize]) -> usize;

    fn valid(&self, _index: usize) -> &[usize] {
        &[]
    }

    /// A promise that `train` is every row that is not held out, once. It spares building them.
    fn is_rest(&self) -> bool {
        false
    }
}

/// Trains on every row that is not held out.
pub(crate) struct Rest {
    pub(crate) rows: usize,
    pub(crate) valid: Vec<usize>,
}

impl Training for Rest {
    fn train(&self, _index: usize, test: &[usize]) -> Vec<usize> {
        let mut keep = vec![true; self.rows];
        test.iter()
            .chain(&self.valid)
            .for_each(|&row| keep[row] = false);
        rows_where(keep.into_iter(), self.rows - test.len() - self.valid.len())
    }

    fn len(&self, _index: usize, test: &[usize]) -> usize {
        self.rows - test.len()
    }

    fn valid(&self, _index: usize) -> &[usize] {
        &self.valid
    }

    fn is_rest(&self) -> bool {
        true
    }
}

/// The positions of the `count` true values in `keep`.
///
/// Every row is written and only kept rows advance the cursor: a branch on shuffled folds would
/// often be mispredicted.
pub(crate) fn rows_where(keep: impl Iterator<Item = bool>, count: usize) -> Vec<usize> {
    let mut rows = vec![0; count + 1];
    let mut cursor = 0;
    for (row, keep) in keep.enumerate() {
        rows[cursor] = row;
        cursor += usize::from(keep);
    }
    debug_assert_eq!(cursor, count);
    rows.truncate(count);
    rows
}
