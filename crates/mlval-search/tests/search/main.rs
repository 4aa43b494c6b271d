//! Spaces, searches and nested cross-validation.

mod grid;
mod nested;
mod wrappers;
