//! Decision trees: one representation, the ways to grow it, and the learners built on them.

mod bins;
mod boost;
mod exact;
mod forest;
mod impurity;
mod nodes;
mod predict;
mod targets;
mod tree;

pub use boost::Boost;
pub use forest::{FittedForest, Forest, MaxFeatures, OutOfBag};
pub use tree::Tree;
