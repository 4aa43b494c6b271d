//! One file for each command, and what they share.

mod convert;
mod recipe;
mod score;
mod setup;
mod tune;
mod validate;
mod views;
