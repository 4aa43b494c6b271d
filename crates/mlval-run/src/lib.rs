#![doc = include_str!("../README.md")]

pub mod catalogue;
mod commands;
mod input;
mod notation;
mod run;

pub use input::Input;
pub use mlval_core::{Error, Result};
pub use run::Run;
