#![doc = include_str!("../README.md")]

mod dataset;
mod decimal;
pub mod demo;
mod error;
pub mod generate;
mod labels;
mod load;
mod names;
mod read;
mod table;
mod write;

pub use dataset::{Classes, Column, Dataset, Kind, RowFacts, Target, Task};
pub use error::{Error, Result};
pub use labels::Labels;
pub use load::{Keys, Loaded, Roles, TaskKind};
pub use names::nearest_name;
pub use read::{DateOrder, Format, ReadOptions, Verbatim};
pub use table::{Table, TableColumn};
pub use write::{CsvFile, CsvRows, OutputFile};
