//! Intervals and tests for fixed models on a fixed test set.

mod delong;
mod difference;
mod interval;
mod mcnemar;

pub use delong::DeLong;
pub use difference::{test_set_difference, test_set_difference_with};
pub use interval::{test_set_estimate, test_set_interval, test_set_interval_with};
pub use mcnemar::mcnemar;

use mlval_metrics::Sample;

use crate::Result;
use crate::resampling::{Bootstrap, Response, Spread, Statistic, Units, spread};

/// On more rows the jackknife stands in for the bootstrap, at a small part of its cost.
const MOST_BOOTSTRAP_ROWS: usize = 5000;

/// With fewer units of a class than this, their own spread cannot be trusted.
const FEW_UNITS: f64 = 9.5;

/// Whether the rows are independent and count equally, as the textbook formulas assume.
fn is_plain(sample: &Sample<'_>, units: &Units) -> bool {
    units.are_single()
        && sample
            .weights
            .is_none_or(|weights| weights.iter().all(|&weight| weight == weights[0]))
}

/// The spread of any statistic, and the bootstrap's replicates if it was run.
fn resample(statistic: &Statistic<'_>, units: &Units, seed: u64) -> Result<(Spread, Vec<f64>)> {
    if statistic.sample.len() > MOST_BOOTSTRAP_ROWS {
        return Ok((spread(statistic, units)?, Vec::new()));
    }
    Response::of(statistic.metric, &statistic.sample).bounded()?;
    let replicates = Bootstrap::new(seed).run(statistic, units)?;
    Ok((Spread::of_replicates(&replicates, units.count), replicates))
}
