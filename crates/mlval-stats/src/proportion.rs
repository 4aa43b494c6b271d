use crate::distribution::{NORMAL, beta_quantile, quantile};
use crate::error::check_level;
use crate::{Error, Interval, Result};

/// Wilson's score interval for a proportion. It covers about `level` on average.
///
/// ```
/// let interval = mlval_stats::wilson(3, 3, 0.95)?;
/// assert!((interval.low - 0.4385).abs() < 1e-4 && interval.high == 1.0);
/// # Ok::<(), mlval_stats::Error>(())
/// ```
pub fn wilson(successes: usize, trials: usize, level: f64) -> Result<Interval> {
    let share = checked_share(successes, trials, level)?;
    Ok(wilson_at(share, trials as f64, quantile(level, NORMAL)))
}

/// The exact Clopper-Pearson interval for a proportion. It never covers less than `level`.
///
/// ```
/// let interval = mlval_stats::clopper_pearson(3, 3, 0.95)?;
/// assert!((interval.low - 0.2924).abs() < 1e-4 && interval.high == 1.0);
/// # Ok::<(), mlval_stats::Error>(())
/// ```
pub fn clopper_pearson(successes: usize, trials: usize, level: f64) -> Result<Interval> {
    let share = checked_share(successes, trials, level)?;
    Ok(clopper_pearson_at(share, trials as f64, level))
}

fn checked_share(successes: usize, trials: usize, level: f64) -> Result<f64> {
    check_level(level)?;
    if successes > trials {
        return Err(Error::Invalid(format!(
            "`successes` is {successes}; it cannot exceed `trials`, which is {trials}"
        )));
    }
    if trials == 0 {
        return Err(Error::Undefined("there are no trials".into()));
    }
    Ok(successes as f64 / trials as f64)
}

/// `trials` may be an effective count, with a fraction.
pub(crate) fn wilson_at(share: f64, trials: f64, z: f64) -> Interval {
    let pull = z * z / trials;
    let centre = (share + pull / 2.0) / (1.0 + pull);
    let reach = (pull * (share * (1.0 - share) + pull / 4.0)).sqrt() / (1.0 + pull);
    Interval::around(centre, reach)
        .including(share)
        .clipped((0.0, 1.0))
}

/// `trials` may be an effective count, with a fraction.
pub(crate) fn clopper_pearson_at(share: f64, trials: f64, level: f64) -> Interval {
    let lower_end = |hits: f64, misses: f64| {
        if hits > 0.0 {
            beta_quantile(hits, misses + 1.0, (1.0 - level) / 2.0)
        } else {
            0.0
        }
    };
    let (hits, misses) = (share * trials, (1.0 - share) * trials);
    Interval {
        low: lower_end(hits, misses),
        high: 1.0 - lower_end(misses, hits),
    }
}
