#![doc = include_str!("../README.md")]

pub mod catalogue;
mod commands;
mod input;
mod journal;
mod notation;
mod run;
mod scoring;
mod slurm;
mod view_choice;

pub use commands::Command;
pub use input::Input;
pub use journal::Shard;
pub use mlval_core::{Error, Result};
pub use run::Run;
pub use scoring::Scoring;
pub use slurm::Slurm;
pub use view_choice::ViewChoice;
