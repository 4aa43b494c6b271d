//! The one fit that is scored on its own training rows, for the .632 estimates.

use mlval_split::{BootstrapEstimate, Splits};

use super::journal::Page;
use super::plan::Plan;
use super::unit::Job;
use super::{fit_seed, unit};
use crate::{Predictions, Result, Training};

/// What each learner predicts for all rows after a fit on them; nothing unless `splits` need it.
pub(super) fn predict(
    plan: &Plan<'_>,
    all: &Training,
    splits: &Splits,
    seed: u64,
) -> Vec<Result<Predictions>> {
    if let None | Some(BootstrapEstimate::OutOfBag) = splits.bootstrap_estimate() {
        return Vec::new();
    }
    let job = Job {
        train: all.with_seed(fit_seed(seed, splits.len())),
        test: all.x().clone(),
        probe: None,
    };
    let mut fits = unit::run(plan, Ok(job), &Page::default(), &|_| {});
    fits.sort_unstable_by_key(|&(learner, _)| learner);
    let fits = fits.into_iter();
    fits.map(|(_, fit)| Ok(fit?.predictions)).collect()
}
