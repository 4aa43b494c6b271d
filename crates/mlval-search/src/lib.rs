#![doc = include_str!("../README.md")]

mod calibrated;
mod choose;
mod domain;
mod inner;
mod params;
mod search;
mod space;
mod strategy;
mod threshold;
mod tuned;
mod tuning;
mod wrapper;

pub use calibrated::{Calibrated, Calibration};
pub use choose::Choose;
pub use domain::Domain;
pub use params::{Params, Value};
pub use search::Search;
pub use space::{Candidate, MAX_CANDIDATES, Space};
pub use threshold::TunedThreshold;
pub use tuned::Tuned;
pub use tuning::{Honesty, Tuning};
