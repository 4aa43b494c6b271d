//! The `mlval` command, run as a user would.

mod browser;
mod command;
mod files;
mod findings;
mod formats;
mod journal;
mod mistakes;
mod outside;
mod permutations;
mod recipe;
mod report;
mod score;
#[cfg(unix)]
mod slurm;
mod tune;
mod validate;
mod views;
