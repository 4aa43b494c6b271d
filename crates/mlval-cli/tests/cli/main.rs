//! The `mlval` command, run as a user would.

mod command;
mod files;
mod mistakes;
mod recipe;
mod score;
mod tune;
mod validate;
