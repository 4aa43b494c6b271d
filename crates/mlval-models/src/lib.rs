#![doc = include_str!("../README.md")]

mod baseline;
mod command;
mod knn;
mod linear;
mod mlp;
mod series;
mod svm;
mod trees;

pub use baseline::Baseline;
pub use command::Command;
pub use knn::{Knn, Votes};
pub use linear::{Linear, LinearModel};
pub use mlp::Mlp;
pub use svm::{Kernel, Svm};
pub use trees::{Boost, FittedForest, Forest, MaxFeatures, OutOfBag, Tree};
