#![doc = include_str!("../README.md")]

mod check;
mod confusion;
mod curve;
mod error;
mod family;
mod info;
mod input;
mod interface;
pub mod metric;
mod multiclass;
pub mod registry;
mod sample;
mod support;
mod view;

pub use confusion::ConfusionMatrix;
pub use curve::{CalibrationBin, Curves, Cutoff, PrecisionRecallPoint, RocPoint, Step};
pub use error::{Error, Result};
pub use family::rate::Average;
pub use info::{Direction, Info, Needs, Pooling, Shape};
pub use input::{Float, Label, Truth, weighted};
pub use interface::{Metric, Resampler};
pub use metric::functions::*;
pub use multiclass::multiclass_score;
pub use sample::{Outcomes, OwnedSample, Sample, Scores};
#[doc(hidden)]
pub use support::huge_pages::ask_for_huge_pages;
