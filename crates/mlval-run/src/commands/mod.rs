//! One file for each command, and what they share.

mod convert;
mod score;
mod setup;
mod tune;
mod validate;
