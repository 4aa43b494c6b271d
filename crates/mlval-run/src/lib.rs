#![doc = include_str!("../README.md")]

pub mod catalogue;
mod commands;
mod input;
mod notation;
mod run;
mod scoring;
mod view_choice;

pub use input::Input;
pub use mlval_core::{Error, Result};
pub use run::Run;
pub use scoring::Scoring;
pub use view_choice::ViewChoice;
