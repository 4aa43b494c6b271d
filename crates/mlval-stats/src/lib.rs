#![doc = include_str!("../README.md")]

mod bounds;
mod cross_validation;
mod distribution;
mod error;
mod holm;
mod interval;
mod proportion;
mod resampling;
mod selection;
mod test_set;

pub use cross_validation::{OutOfFold, cross_validated_difference, cross_validated_interval};
pub use error::{Error, Result};
pub use holm::holm;
pub use interval::{Confidence, Difference, Interval};
pub use proportion::{clopper_pearson, wilson};
pub use resampling::Bootstrap;
#[doc(hidden)]
pub use selection::{Influence, Pieces, selection_bias};
pub use test_set::{
    DeLong, mcnemar, test_set_difference, test_set_difference_with, test_set_estimate,
    test_set_interval, test_set_interval_with,
};
