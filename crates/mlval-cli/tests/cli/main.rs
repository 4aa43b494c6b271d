//! The `mlval` command, run as a user would.

mod command;
mod mistakes;
mod tune;
mod validate;
