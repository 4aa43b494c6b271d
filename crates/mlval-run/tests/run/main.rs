//! Described runs, and the laws over the whole catalogue.

mod catalogue;
mod steps;
