//! How much one fit differs from the next.
//!
//! A greedy or randomly started learner may find a pattern in one fold and miss it in another. The
//! model fitted on all rows is one more such draw, so this variance does not shrink with the folds.
//! Training scores show it well, since they share most of their rows and so have little other noise.

use super::{OutOfFold, variance_between_folds};

/// The least noise that a training score is taken to have, as a share of the estimate's variance.
const LEAST_NOISE: f64 = 0.1;
/// Variance up to this many times the noise is never put down to the fits.
const LEAST_MARGIN: f64 = 3.0;
/// The normal quantile at 99.9%.
const RARELY_PASSED: f64 = 3.09;

/// The variance of the training scores beyond what their different rows explain. `error` is the
/// standard error that `rows` rows give the pooled score.
pub(super) fn variance_between_fits(oof: &OutOfFold<'_>, error: f64, rows: usize) -> f64 {
    let (fits, folds) = (oof.training_scores.len(), oof.folds_per_repeat);
    if fits < 2 {
        return 0.0;
    }
    let scores = Vec::from_iter(oof.training_scores.iter().map(|&(score, _)| score));
    let scarcity = |&(_, scored): &(f64, usize)| rows as f64 / scored.max(1) as f64 - 1.0;
    let noise =
        (oof.training_scores.iter().map(scarcity).sum::<f64>() / fits as f64).max(LEAST_NOISE);
    let freedom = if folds > 1 { folds.min(fits) } else { fits } - 1;
    let excess = variance_between_folds(&scores, folds) - margin(freedom) * noise * error * error;
    // The held-out scores hold this variance too, so it cannot be larger than theirs.
    let most = match oof.fold_scores.len() {
        0 | 1 => f64::INFINITY,
        _ => variance_between_folds(oof.fold_scores, folds),
    };
    excess.min(most).max(0.0)
}

/// How far a sample variance rarely exceeds the true one, by Wilson and Hilferty's formula.
fn margin(freedom: usize) -> f64 {
    let spread = 2.0 / (9.0 * freedom as f64);
    (1.0 - spread + RARELY_PASSED * spread.sqrt())
        .powi(3)
        .max(LEAST_MARGIN)
}
