//! What a fit may see, and the caches behind it.
//!
//! Views point into the whole data set without copying it, but their methods only ever return what
//! their own rows would give.
//!
//! No cache may start parallel work while it fills a cell: a waiting rayon thread steals other
//! tasks, and one that needed the same cell would deadlock. Cells are small instead (a column, a
//! fold), and callers fill them in parallel.

mod blocks;
mod checks;
mod deferred;
mod features;
mod fingerprint;
mod merge_tree;
mod moments;
mod processor;
mod product;
mod scaling;
mod shared;
mod sorted;
mod statistics;
mod summary;
mod training;
mod weighted_sums;

pub(crate) use blocks::Blocks;
pub use features::Features;
pub(crate) use features::all_finite;
pub use moments::Moments;
pub(crate) use processor::vectorised;
pub use processor::with_wide_vectors;
pub use scaling::Scaling;
pub use sorted::SortedColumn;
pub use summary::ColumnSummary;
pub use training::Training;
