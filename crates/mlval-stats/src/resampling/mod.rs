//! How much a score would change on other rows: the jackknife and the bootstrap.

mod bootstrap;
mod evidence;
mod jackknife;
mod response;
mod spread;
mod statistic;
mod units;

pub use bootstrap::Bootstrap;
pub(crate) use evidence::{Evidence, proportion_trials};
pub(crate) use jackknife::{deletions, jackknife};
pub(crate) use response::{Response, spread};
pub(crate) use spread::{Spread, variance};
pub(crate) use statistic::Statistic;
pub(crate) use units::Units;
