//! More views of a run than its one score.
//!
//! A [`Study`] fits again, for learning curves, validation curves and importance. The others
//! need only stored predictions: [`by_subgroup`], [`Diagnostics`] and [`FoldMap`].

mod by_subgroup;
mod diagnostics;
mod fold_map;
mod held_out;
mod importance;
mod learning_curve;
mod study;
mod subsets;

pub use by_subgroup::{SubgroupEstimates, by_subgroup};
pub use diagnostics::{ClassCurves, Diagnostics, Mistakes};
pub use fold_map::{FoldMap, Order, Role};
pub use importance::{ColumnImportance, Importance};
pub use learning_curve::{LearningCurve, LearningPoint};
pub use study::Study;

/// At most `most` of `items`, evenly spaced, with the first and the last.
///
/// ```
/// assert_eq!(mlval_audit::views::spaced(&[1, 2, 3, 4, 5], 3), [1, 3, 5]);
/// ```
#[doc(hidden)]
pub fn spaced<T: Clone>(items: &[T], most: usize) -> Vec<T> {
    let count = most.min(items.len());
    let pick = |at: usize| items[at * (items.len() - 1) / (count - 1).max(1)].clone();
    (0..count).map(pick).collect()
}

/// `items` in an order that the seed fixes.
fn shuffled(mut items: Vec<usize>, seed: u64) -> Vec<usize> {
    items.sort_by_cached_key(|&item| mlval_split::derive_seed(seed, item as u64));
    items
}
