#![doc = include_str!("../README.md")]

mod calibrated;
mod domain;
mod inner;
mod params;
mod search;
mod space;
mod threshold;
mod tuned;
mod wrapper;

pub use calibrated::{Calibrated, Calibration};
pub use domain::Domain;
pub use params::{Params, Value};
pub use search::{Search, Tuning};
pub use space::{Candidate, MAX_CANDIDATES, Space};
pub use threshold::TunedThreshold;
pub use tuned::Tuned;
