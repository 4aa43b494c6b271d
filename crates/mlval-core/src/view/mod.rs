//! What a fit may see, and the caches behind it.
//!
//! Views point into the whole data set without copying it, but their methods only ever return what
//! their own rows would give.
//!
//! No cache may start parallel work while it fills a cell: a waiting rayon thread steals other
//! tasks, and one that needed the same cell would deadlock. Cells are small instead (a column, a
//! fold), and callers fill them in parallel.

mod blocks;
mod features;
mod fingerprint;
mod moments;
mod processor;
mod sorted;
mod summary;
mod training;

pub(crate) use blocks::Blocks;
pub use features::{Features, Scaling};
pub use moments::Moments;
pub(crate) use processor::vectorised;
pub use processor::with_wide_vectors;
pub use sorted::SortedColumn;
pub use summary::ColumnSummary;
pub use training::Training;
