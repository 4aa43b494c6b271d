#![doc = include_str!("../README.md")]

mod baseline;
pub use baseline::Baseline;

// knn

mod trees;
pub use trees::Tree;
