#![doc = include_str!("../README.md")]

mod convert;
mod guard;
mod knn;
mod present;
mod svm;
mod tree;
mod wrap;

pub use convert::{LinfaTarget, from_linfa};
pub use knn::LinfaKnn;
/// The release of linfa that the adapters are built on.
pub use linfa;
pub use svm::LinfaSvm;
pub use tree::LinfaTree;
pub use wrap::Linfa;
