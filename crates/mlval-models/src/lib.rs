#![doc = include_str!("../README.md")]

mod baseline;
mod command;
mod knn;
mod linear;
mod mlp;
mod svm;
mod trees;

pub use baseline::Baseline;
pub use command::Command;
pub use knn::{Knn, Votes};
pub use linear::*;
pub use mlp::*;
pub use svm::*;
pub use trees::*;
