//! The `mlval` command, run as a user would.

mod browser;
mod command;
mod files;
mod findings;
mod mistakes;
mod recipe;
mod report;
mod score;
mod tune;
mod validate;
mod views;
