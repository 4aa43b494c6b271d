//! Decision trees: one representation, the ways to grow it, and the learners built on them.

mod exact;
mod nodes;
mod predict;
mod tree;

pub use tree::Tree;
