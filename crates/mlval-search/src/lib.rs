#![doc = include_str!("../README.md")]

mod domain;
mod params;
mod search;
mod space;
mod tuned;

pub use domain::Domain;
pub use params::{Params, Value};
pub use search::{Search, Tuning};
pub use space::{Candidate, MAX_CANDIDATES, Space};
pub use tuned::Tuned;
