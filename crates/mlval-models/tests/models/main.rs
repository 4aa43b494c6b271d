//! The learners, through their public interface.

mod boost;
mod forest;
mod knn;
mod linear;
mod mlp;
mod svm;
mod tree;
