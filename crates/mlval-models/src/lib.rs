#![doc = include_str!("../README.md")]

mod baseline;
pub use baseline::Baseline;

mod knn;
pub use knn::{Knn, Votes};

mod trees;
pub use trees::Tree;
