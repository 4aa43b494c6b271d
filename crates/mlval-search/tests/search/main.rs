//! Spaces, searches and nested cross-validation.

mod choosing;
mod grid;
mod nested;
mod sampled;
mod stubs;
mod wrappers;
