#![doc = include_str!("../README.md")]

mod dataset;
mod decimal;
pub mod demo;
mod error;
pub mod generate;
mod labels;
mod load;
mod matrix;
mod names;
mod read;
mod table;
mod write;

pub use dataset::{Classes, Column, Dataset, Kind, RowFacts, Target, Task};
pub use error::{Error, Result};
pub use labels::Labels;
pub use load::{Loaded, Roles, TaskKind};
pub use read::{DateOrder, Format, ReadOptions};
pub use table::{Table, TableColumn};

// For the other crates of mlval, and no promise to anyone else.
#[doc(hidden)]
pub use {
    load::Keys,
    matrix::zero_matrix,
    names::nearest_name,
    read::Verbatim,
    write::{CsvFile, CsvRows, OutputFile},
};
