use mlval_metrics::Metric;

use super::{OutOfFold, SHARED_TRAINING, variance_between_fits, variance_between_folds};
use crate::bounds::{Comparison, is_rounding};
use crate::distribution::freedom_if_few;
use crate::interval::LEVEL;
use crate::resampling::{Evidence, Statistic, Units, spread};
use crate::{Difference, Error, Result};

/// A comparison speaks of the learners, whose fits differ more between data sets than between folds.
const FITS_ON_OTHER_DATA: f64 = 2.0;

/// Compares two models that were cross-validated on the same splits.
///
/// The difference is `a.estimate - b.estimate`. Its interval and p-value are the more doubtful of
/// the corrected t test on the fold scores and a paired jackknife of the pooled predictions.
/// Repeats add no confidence. `test_to_train` is the ratio of a split's test rows to its
/// training rows: 1/9 for ten folds.
///
/// ```
/// use mlval_metrics::{Sample, metric};
/// use mlval_stats::{OutOfFold, cross_validated_difference};
///
/// let truth = [0, 1].repeat(20);
/// let perfect = OutOfFold {
///     sample: Sample::classes(2, &truth, &truth),
///     rows: &Vec::from_iter(0..40),
///     groups: None,
///     times: None,
///     fold_scores: &[1.0; 5],
///     training_scores: &[],
///     folds_per_repeat: 5,
///     estimate: 1.0,
/// };
/// let sample = Sample::classes(2, &truth, &[0; 40]);
/// let constant = OutOfFold { sample, fold_scores: &[0.5; 5], estimate: 0.5, ..perfect };
/// let gain = cross_validated_difference(&metric::Accuracy, &perfect, &constant, 0.25)?;
/// assert!(gain.difference == 0.5 && gain.p < 0.001);
/// # Ok::<(), mlval_stats::Error>(())
/// ```
pub fn cross_validated_difference(
    metric: &dyn Metric,
    a: &OutOfFold<'_>,
    b: &OutOfFold<'_>,
    test_to_train: f64,
) -> Result<Difference> {
    check_paired(a, b, test_to_train)?;
    let pooled = Statistic::difference(metric, &a.sample, &b.sample)?;
    let info = metric.info();
    let rows = Units::rows(&a.sample, a.rows)?;
    let ways = a.units(&rows)?;

    let fold_gaps = paired(a.fold_scores, b.fold_scores, |a, b| a - b);
    let gaps = OutOfFold {
        fold_scores: &fold_gaps,
        training_scores: &paired(a.training_scores, b.training_scores, |a, b| {
            (a.0 - b.0, a.1)
        }),
        ..*a
    };

    // Pairs of a standard error and its degrees of freedom.
    let mut errors = Vec::new();
    if a.has_fold_spread(&info)
        && has_every_fold(a, &rows)
        && a.fold_scores.len() == b.fold_scores.len()
    {
        errors.push(corrected_t(&gaps, test_to_train));
    }
    for units in &ways {
        let spread = spread(&pooled, units)?;
        let of_fits = FITS_ON_OTHER_DATA * variance_between_fits(&gaps, spread.error, rows.count);
        errors.push((
            SHARED_TRAINING * (spread.error.powi(2) + of_fits).sqrt(),
            freedom_if_few(spread.pieces),
        ));
    }

    let comparison = Comparison {
        difference: a.estimate - b.estimate,
        level: LEVEL,
        range: info.range,
    };
    let tests = errors
        .into_iter()
        .filter(|&(error, _)| !is_rounding(error, pooled.magnitude))
        .map(|(error, freedom)| comparison.t_test(error, freedom));
    tests
        .reduce(Difference::or_wider)
        .map(Ok)
        .unwrap_or_else(|| {
            let scarcest = |units| Evidence::new(metric, &a.sample, &rows, units).scarcest;
            comparison
                .allowing_for_unseen_rows(ways.iter().map(scarcest).fold(f64::INFINITY, f64::min))
        })
}

fn check_paired(a: &OutOfFold<'_>, b: &OutOfFold<'_>, test_to_train: f64) -> Result<()> {
    a.check()?;
    b.check()?;
    if !(test_to_train.is_finite() && test_to_train > 0.0) {
        return Err(Error::Invalid(format!(
            "`test_to_train` is {test_to_train}; give a split's test rows over its training rows, such as 1/9"
        )));
    }
    if a.rows != b.rows || a.folds_per_repeat != b.folds_per_repeat || a.groups != b.groups {
        return Err(Error::Invalid(
            "`a` and `b` come from different splits; cross-validate both models on the same ones"
                .into(),
        ));
    }
    Ok(())
}

/// Combines two models' values fold by fold, or gives none if they do not line up.
fn paired<T: Copy>(a: &[T], b: &[T], combine: impl Fn(T, T) -> T) -> Vec<T> {
    let pairs = a.iter().zip(b).filter(|_| a.len() == b.len());
    pairs.map(|(&a, &b)| combine(a, b)).collect()
}

/// With a fold missing, the two models' scores may not line up.
fn has_every_fold(oof: &OutOfFold<'_>, rows: &Units) -> bool {
    let (scores, folds) = (oof.fold_scores.len(), oof.folds_per_repeat);
    scores.is_multiple_of(folds) && (scores / folds) as f64 >= oof.repeats(rows)
}

/// Nadeau and Bengio's standard error, and its degrees of freedom, counting one repeat's folds.
fn corrected_t(gaps: &OutOfFold<'_>, test_to_train: f64) -> (f64, f64) {
    let (gaps, folds) = (gaps.fold_scores, gaps.folds_per_repeat);
    let error = (variance_between_folds(gaps, folds) * (1.0 / folds as f64 + test_to_train)).sqrt();
    // Repeated holdouts have one fold each, and show their spread only between repeats.
    let freedom = if folds > 1 { folds } else { gaps.len() } - 1;
    (error, freedom as f64)
}
