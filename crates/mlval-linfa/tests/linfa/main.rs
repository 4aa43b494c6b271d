//! The adapters, tested through their public interface.

mod conformance;
mod convert;
mod guards;
mod knn;
mod scikit_learn;
mod support;
mod svm;
mod tree;
mod wrap;
