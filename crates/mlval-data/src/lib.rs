#![doc = include_str!("../README.md")]

mod dataset;
mod decimal;
mod error;
pub mod generate;
mod labels;
mod names;

pub use dataset::{Classes, Column, Dataset, Kind, RowFacts, Target, Task};
pub use error::{Error, Result};
pub use labels::Labels;
pub use names::nearest_name;
