//! Truth and predictions in, a number or a curve out.

mod check;
mod error;
mod info;
mod interface;
pub mod metric;
mod sample;

pub use error::{Error, Result};
pub use info::{Direction, Info, Needs, Pooling, Shape};
pub use interface::{Metric, Resampler};
pub use sample::{Outcomes, OwnedSample, Sample, Scores};
