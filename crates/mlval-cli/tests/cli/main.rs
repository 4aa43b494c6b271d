//! The `mlval` command, run as a user would.

mod browser;
mod command;
mod files;
mod findings;
mod formats;
mod help;
mod journal;
mod list;
mod manual;
mod mistakes;
mod outside;
mod permutations;
mod recipe;
mod report;
mod score;
#[cfg(unix)]
mod slurm;
// The flags of `script` differ between systems.
#[cfg(target_os = "linux")]
mod terminal;
mod tune;
mod validate;
mod views;
