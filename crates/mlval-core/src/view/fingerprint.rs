use std::sync::Arc;

use mlval_data::{Column, Kind, Target};
use twox_hash::XxHash3_128;

use super::Training;

/// How many cells to hash at a time.
const CHUNK: usize = 2_048;

impl Training {
    /// Whether the two are sure to have one fingerprint, without computing it.
    pub(crate) fn shares_rows_with(&self, other: &Self) -> bool {
        self.x().is_clone_of(other.x()) && Arc::ptr_eq(self.facts(), other.facts())
    }

    /// A hash of the features, target, weights, groups and times, the same on every machine.
    ///
    /// ```
    /// let all = mlval_core::Training::from(&mlval_data::demo::iris());
    /// assert_ne!(all.select(&[0, 1])?.fingerprint(), all.select(&[1, 0])?.fingerprint());
    /// # Ok::<(), mlval_core::Error>(())
    /// ```
    pub fn fingerprint(&self) -> u128 {
        let (mut hasher, x, facts) = (XxHash3_128::new(), self.x(), self.facts());
        let mut bytes = Vec::new();
        let mut add = |numbers: &[f64]| {
            hasher.write(&(numbers.len() as u64).to_le_bytes());
            for chunk in numbers.chunks(CHUNK) {
                bytes.clear();
                bytes.extend(chunk.iter().flat_map(|number| number.to_le_bytes()));
                hasher.write(&bytes);
            }
        };
        let numbers = |codes: &[u32]| Vec::from_iter(codes.iter().map(|&code| f64::from(code)));

        let rows_at_once = CHUNK.div_ceil(x.width().max(1));
        let mut cells = vec![0.0; rows_at_once * x.width()];
        for first in (0..x.rows()).step_by(rows_at_once) {
            let rows = x.copy_rows(first, &mut cells);
            add(&cells[..rows * x.width()]);
        }
        let levels = |column: &Column| match &column.kind {
            Kind::Numeric => -1.0,
            Kind::Categorical { levels } => levels.len() as f64,
        };
        add(&Vec::from_iter(x.columns().iter().map(levels)));
        match self.target() {
            Target::Values(values) => add(values),
            Target::Classes { codes, classes } => {
                add(&[classes.len() as f64, classes.positive() as f64]);
                add(&numbers(codes));
            }
        }
        add(facts.weights.as_deref().unwrap_or_default());
        add(&numbers(facts.groups.as_deref().unwrap_or_default()));
        add(facts.times.as_deref().unwrap_or_default());
        hasher.finish_128()
    }
}
