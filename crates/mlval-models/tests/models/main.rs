//! The learners, through their public interface.

mod boost;
mod forest;
mod instability;
mod knn;
mod linear;
mod mlp;
mod svm;
mod tree;
