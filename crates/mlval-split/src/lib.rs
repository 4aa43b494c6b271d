#![doc = include_str!("../README.md")]

mod assign;
mod codes;
mod entry;
mod error;
mod limits;
mod lists;
mod population;
mod rows;
mod schemes;
mod seed;
mod splits;
mod splitter;

#[doc(hidden)]
pub use entry::SplitterEntry;
pub use error::{Error, Result};
pub use limits::{MAX_ROWS, MAX_SPLITS};
pub use population::Population;
pub use rows::Rows;
pub use schemes::*;
pub use seed::derive_seed;
pub use splits::{Split, Splits};
pub use splitter::Splitter;
