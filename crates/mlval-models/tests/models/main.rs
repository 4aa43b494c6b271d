//! The learners, through their public interface.

mod knn;
mod tree;
