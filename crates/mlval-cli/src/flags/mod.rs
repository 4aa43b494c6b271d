//! The groups of flags that commands share, and how each describes a run.

mod columns;
mod fitting;
mod long_run;
mod output;
mod page;
mod reading;
mod recipe;
mod rows;
mod views;

pub use columns::{HEADING as COLUMNS, Task};
pub use fitting::Fitting;
pub use output::Output;
pub use page::Page;
pub use reading::Reading;
pub use rows::Rows;
