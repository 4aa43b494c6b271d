use mlval_metrics::{Info, Metric, Needs, Outcomes, Shape};

use super::{OutOfFold, SHARED_TRAINING, variance_between_fits, variance_between_folds};
use crate::distribution::{freedom_if_few, quantile};
use crate::interval::LEVEL;
use crate::resampling::{Evidence, Statistic, Units, spread};
use crate::{Interval, Result, bounds};

/// The part of the variance that comes from the fold scores rather than from the rows.
const FOLD_SHARE: f64 = 0.25;

/// A 95% interval for the score, on new data, of the model fitted on all rows.
///
/// It is a jackknife of the pooled predictions that deletes a row with all its repeats, a whole
/// group, or a block of time, and is widened because the folds share their training rows, and
/// again where the training scores show that one fit differs much from the next.
///
/// # Errors
/// Where there is no honest interval: the score rests on one row or group, or is a maximum, or
/// has an open range and is the same on every row.
///
/// ```
/// use mlval_metrics::{Sample, metric};
/// use mlval_stats::{OutOfFold, cross_validated_interval};
///
/// let truth = [0, 1].repeat(20);
/// let oof = OutOfFold {
///     sample: Sample::classes(2, &truth, &truth),
///     rows: &Vec::from_iter(0..40),
///     groups: None,
///     times: None,
///     fold_scores: &[1.0; 5],
///     training_scores: &[],
///     folds_per_repeat: 5,
///     estimate: 1.0,
/// };
/// // Five perfect folds do not prove a perfect model.
/// assert!(cross_validated_interval(&metric::Accuracy, &oof)?.low < 0.9);
/// # Ok::<(), mlval_stats::Error>(())
/// ```
pub fn cross_validated_interval(metric: &dyn Metric, oof: &OutOfFold<'_>) -> Result<Interval> {
    let mut pooled = Statistic::score(metric, &oof.sample)?;
    oof.check()?;
    let info = metric.info();
    let tied;
    let mut sample = oof.sample;
    if ranks_nothing(&info, oof.fold_scores)
        && let Outcomes::Classes {
            scores: Some(scores),
            ..
        } = &mut sample.outcomes
    {
        tied = vec![0.0; scores.values.len()];
        scores.values = &tied;
        pooled = Statistic::score(metric, &sample)?;
    }
    let rows = Units::rows(&oof.sample, oof.rows)?;
    let fold_variance = oof.has_fold_spread(&info).then(|| {
        let defined_per_repeat = (oof.fold_scores.len() as f64 / oof.repeats(&rows)).max(1.0);
        variance_between_folds(oof.fold_scores, oof.folds_per_repeat)
            / defined_per_repeat.min(oof.folds_per_repeat as f64)
    });

    let mut interval = Interval::around(pooled.value, 0.0);
    for units in oof.units(&rows)? {
        let mut spread = spread(&pooled, &units)?;
        let of_rows = spread.error.powi(2);
        let sampling = fold_variance.map_or(of_rows, |folds| {
            (1.0 - FOLD_SHARE) * of_rows + FOLD_SHARE * folds
        });
        spread.error = (sampling + variance_between_fits(oof, spread.error, rows.count)).sqrt();
        let q = SHARED_TRAINING * quantile(LEVEL, freedom_if_few(spread.pieces)).max(1.96);
        let evidence = Evidence::new(metric, &oof.sample, &rows, &units);
        interval = interval.hull(bounds::interval(
            pooled.value,
            spread,
            q,
            info.range,
            evidence,
        ));
    }
    Ok(bounds::informative(interval.clipped(info.range))?.including(oof.estimate))
}

/// Whether every fit has an AUC of one half, as a constant model has. Pooled, such scores rank the
/// folds and not the rows, so they are taken to tie.
fn ranks_nothing(info: &Info, fold_scores: &[f64]) -> bool {
    let is_half = |score: &f64| bounds::is_rounding((score - 0.5).abs(), 0.5);
    (info.shape, info.needs) == (Shape::Auc, Needs::Scores)
        && fold_scores.len() > 1
        && fold_scores.iter().all(is_half)
}
