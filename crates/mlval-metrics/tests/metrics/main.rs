//! The crate, tested from outside.

mod bad_input;
mod confusion;
mod curves;
mod known_faults;
mod large;
mod laws;
mod reference;
mod support;
