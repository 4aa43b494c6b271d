//! Decision trees: one representation, the ways to grow it, and the learners built on them.

mod bins;
mod columns;
mod exact;
mod impurity;
mod nodes;
mod predict;
mod targets;

use mlval_core::registry::{LearnerEntry, register};

register! {
    pub(crate) static ENTRIES: [LearnerEntry] = [
        tree::Tree,
        forest::{FittedForest, Forest, MaxFeatures, OutOfBag},
        boost::Boost,
    ];
}
