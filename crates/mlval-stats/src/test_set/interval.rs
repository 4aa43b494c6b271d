use mlval_metrics::{Direction, Metric, Pooling, Sample};

use super::{DeLong, FEW_UNITS, is_plain, resample};
use crate::bounds::{self, effective_trials, is_at_an_end, is_bounded, share_of};
use crate::distribution::{NORMAL, quantile};
use crate::error::check_level;
use crate::proportion::{clopper_pearson_at, wilson_at};
use crate::resampling::{Evidence, Spread, Statistic, Units, jackknife, proportion_trials};
use crate::{Confidence, Interval, Result};

/// A 95% interval for a fixed model's score on the population that a test set was drawn from.
///
/// Proportions take Wilson's interval, the AUC DeLong's, and everything else the bootstrap, or the
/// jackknife above 5,000 rows. Each is widened where a small or perfect sample would make it too
/// sure. With `groups`, only whole groups are taken to be independent.
///
/// # Errors
/// Where there is no honest interval: the score is undefined or rests on one group, or it has an
/// open range and is the same on every row.
///
/// ```
/// use mlval_metrics::{Sample, metric};
///
/// let perfect = Sample::classes(2, &[1, 1, 0, 0, 0], &[1, 1, 0, 0, 0]);
/// let f1 = mlval_stats::test_set_interval(&metric::F1, &perfect, None, 0)?;
/// assert!(f1.low < 0.5 && f1.high == 1.0);
/// # Ok::<(), mlval_stats::Error>(())
/// ```
pub fn test_set_interval(
    metric: &dyn Metric,
    sample: &Sample<'_>,
    groups: Option<&[u32]>,
    seed: u64,
) -> Result<Interval> {
    test_set_interval_with(metric, sample, groups, seed, Confidence::default())
}

/// [`test_set_interval`] at another level, or with exact intervals for proportions.
///
/// ```
/// use mlval_metrics::{Sample, metric};
/// use mlval_stats::{Confidence, test_set_interval_with};
///
/// let perfect = Sample::classes(2, &[1, 0, 1], &[1, 0, 1]);
/// let exact = Confidence { level: 0.95, exact: true };
/// let accuracy = test_set_interval_with(&metric::Accuracy, &perfect, None, 0, exact)?;
/// assert!((accuracy.low - 0.2924).abs() < 1e-4);
/// # Ok::<(), mlval_stats::Error>(())
/// ```
pub fn test_set_interval_with(
    metric: &dyn Metric,
    sample: &Sample<'_>,
    groups: Option<&[u32]>,
    seed: u64,
    confidence: Confidence,
) -> Result<Interval> {
    test_set_estimate(metric, sample, groups, seed, confidence)?.1
}

/// The score beside [`test_set_interval_with`], which finds it anyway.
#[doc(hidden)]
pub fn test_set_estimate(
    metric: &dyn Metric,
    sample: &Sample<'_>,
    groups: Option<&[u32]>,
    seed: u64,
    confidence: Confidence,
) -> Result<(f64, Result<Interval>)> {
    check_level(confidence.level)?;
    let score = Statistic::score(metric, sample)?;
    let units = Units::groups_or_rows(sample, groups)?;
    let interval = match proportion_trials(metric, sample) {
        Some(trials) => of_proportion(&score, &trials, &units, confidence),
        None => of_any_score(&score, &units, seed, confidence.level),
    };
    let finish = |interval: Interval| {
        bounds::informative(interval.clipped(metric.info().range).including(score.value))
    };
    Ok((score.value, interval.and_then(finish)))
}

/// With weights or groups, the trials are as many as would give the jackknife's standard error,
/// and fewer again for few units (Korn and Graubard's method).
fn of_proportion(
    score: &Statistic<'_>,
    trials: &[Option<bool>],
    units: &Units,
    Confidence { level, exact }: Confidence,
) -> Result<Interval> {
    let share = share_of(score.value, (0.0, 1.0));
    let z = quantile(level, NORMAL);
    let count = if is_plain(&score.sample, units) {
        trials.iter().flatten().count() as f64
    } else {
        let evidence = Evidence::of_trials(&score.sample, trials, units);
        if is_at_an_end(share) {
            evidence.scarcest
        } else {
            let spread = jackknife(score, units)?;
            let t = quantile(level, (spread.pieces.min(evidence.scarcest) - 1.0).max(1.0));
            // No likeness within groups can make a group worth less than one trial.
            (effective_trials(share, spread.error, evidence) * (z / t).powi(2)).max(1.0)
        }
    };
    Ok(if exact {
        clopper_pearson_at(share, count, level)
    } else {
        wilson_at(share, count, z)
    })
}

fn of_any_score(score: &Statistic<'_>, units: &Units, seed: u64, level: f64) -> Result<Interval> {
    let Statistic {
        metric,
        sample,
        value,
        ..
    } = *score;
    let info = metric.info();
    let evidence = Evidence::new(metric, &sample, &Units::each_row(&sample), units);
    let z = quantile(level, NORMAL);

    let interval = match is_plain(&sample, units)
        .then(|| DeLong::of_metric(metric, &sample))
        .flatten()
    {
        Some(delong) => {
            let error = delong.variance().sqrt();
            if evidence.scarcest * value.min(1.0 - value) > FEW_UNITS {
                return Ok(Interval::around(value, z * error));
            }
            let spread = Spread {
                error,
                skew: 0.0,
                pieces: evidence.scarcest,
            };
            let t = quantile(level, spread.pieces - 1.0);
            bounds::interval(value, spread, t, info.range, evidence)
        }
        None => {
            let (spread, replicates) = resample(score, units, seed)?;
            let t = quantile(level, spread.pieces - 1.0);
            let interval = bounds::interval(value, spread, t, info.range, evidence);
            percentiles(replicates, level).map_or(interval, |middle| interval.hull(middle))
        }
    };
    if matches!(info.pooling, Pooling::Never) && is_bounded(info.range) {
        let least = least_for_ranking(
            share_of(value, info.range),
            info.direction,
            evidence.scarcest,
            z,
        );
        return Ok(interval.hull(least.stretched(info.range)));
    }
    Ok(interval)
}

/// A ranking score nears its best smoothly, and its standard error vanishes on the way, whether or not
/// the sample has met the hard cases. So it is never known better than a perfect score would be.
/// With few units of the rarer class, it is known no better than a share of them.
fn least_for_ranking(share: f64, direction: Direction, scarcest: f64, z: f64) -> Interval {
    if scarcest < FEW_UNITS {
        return wilson_at(share, scarcest, z);
    }
    let unseen = wilson_at(0.0, scarcest, z).high;
    Interval::around(share, 0.0).including(match direction {
        Direction::Higher => share.min(1.0 - unseen),
        Direction::Lower => share.max(unseen),
    })
}

/// The middle `level` of the replicates, if there are any.
fn percentiles(mut replicates: Vec<f64>, level: f64) -> Option<Interval> {
    let last = replicates.len().checked_sub(1)?;
    replicates.sort_unstable_by(f64::total_cmp);
    let tail = ((1.0 - level) / 2.0 * last as f64) as usize;
    Some(Interval {
        low: replicates[tail],
        high: replicates[last - tail],
    })
}
