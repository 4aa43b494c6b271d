//! One file for each command, and what they share.

mod cell;
mod chance;
mod convert;
mod final_test;
mod findings;
mod identity;
mod journal;
mod population;
mod predictions;
mod recipe;
mod score;
mod setup;
mod split;
mod tune;
mod validate;
mod views;

pub use journal::Command;
