use mlval_metrics::{Metric, Needs, Outcomes, Sample};

use super::mcnemar::paired_proportions;
use super::{DeLong, FEW_UNITS, is_plain, resample};
use crate::bounds::{Comparison, is_bounded, is_rounding};
use crate::distribution::freedom_if_few;
use crate::error::check_level;
use crate::interval::LEVEL;
use crate::resampling::{Evidence, Statistic, Units, proportion_trials};
use crate::{Difference, Result};

/// Compares two fixed models on the same test rows.
///
/// Proportions of the same rows take McNemar's exact test, the AUC DeLong's, and everything else
/// a t test with the standard error of a paired bootstrap, or jackknife above 5,000 rows. With
/// `groups`, only whole groups are taken to be independent.
///
/// ```
/// use mlval_metrics::{Sample, metric};
///
/// let truth = [1, 0, 1, 0, 1, 0];
/// let a = Sample::classes(2, &truth, &truth);
/// let b = Sample::classes(2, &truth, &[1, 0, 0, 0, 1, 1]);
/// let gain = mlval_stats::test_set_difference(&metric::F1, &a, &b, None, 0)?;
/// assert!(gain.difference > 0.3 && gain.p > 0.05);
/// # Ok::<(), mlval_stats::Error>(())
/// ```
pub fn test_set_difference(
    metric: &dyn Metric,
    a: &Sample<'_>,
    b: &Sample<'_>,
    groups: Option<&[u32]>,
    seed: u64,
) -> Result<Difference> {
    test_set_difference_with(metric, a, b, groups, seed, LEVEL)
}

/// [`test_set_difference`] with the interval at another level.
///
/// ```
/// use mlval_metrics::{Sample, metric};
/// use mlval_stats::test_set_difference_with;
///
/// let a = Sample::classes(2, &[1; 7], &[1; 7]);
/// let b = Sample::classes(2, &[1; 7], &[0; 7]);
/// assert!(test_set_difference_with(&metric::Accuracy, &a, &b, None, 0, 0.95)?.low > 0.0);
/// assert!(test_set_difference_with(&metric::Accuracy, &a, &b, None, 0, 0.99)?.low <= 0.0);
/// # Ok::<(), mlval_stats::Error>(())
/// ```
pub fn test_set_difference_with(
    metric: &dyn Metric,
    a: &Sample<'_>,
    b: &Sample<'_>,
    groups: Option<&[u32]>,
    seed: u64,
    level: f64,
) -> Result<Difference> {
    check_level(level)?;
    let lead = Statistic::difference(metric, a, b)?;
    let units = Units::groups_or_rows(a, groups)?;
    let plain = is_plain(a, &units);
    if plain
        && let (Some(a), Some(b)) = (proportion_trials(metric, a), proportion_trials(metric, b))
        && let Some(test) = paired_proportions(&a, &b, level)
    {
        return Ok(test);
    }

    let info = metric.info();
    let scarcest = Evidence::new(metric, a, &Units::each_row(a), &units).scarcest;
    // A score of two classes' labels or ranks may hang on the rarer class alone.
    let hangs_on_rarer = matches!(a.outcomes, Outcomes::Classes { classes: 2, .. })
        && matches!(info.needs, Needs::Labels | Needs::Scores);
    let informative = if hangs_on_rarer {
        scarcest
    } else {
        units.count as f64
    };

    let (error, freedom) = if plain
        && let (Some(a), Some(b)) = (DeLong::of_metric(metric, a), DeLong::of_metric(metric, b))
    {
        (a.paired_error(&b)?, freedom_if_few(informative))
    } else {
        let (spread, _) = resample(&lead, &units, seed)?;
        (
            spread.error,
            (spread.pieces.min(informative) - 1.0).max(1.0),
        )
    };

    let comparison = Comparison {
        difference: lead.value,
        level,
        range: info.range,
    };
    if is_rounding(error, lead.magnitude) {
        return comparison.allowing_for_unseen_rows(scarcest);
    }
    let test = comparison.t_test(error, freedom);
    if informative < FEW_UNITS && is_bounded(info.range) {
        return Ok(test.or_wider(comparison.allowing_for_unseen_rows(informative)?));
    }
    Ok(test)
}
