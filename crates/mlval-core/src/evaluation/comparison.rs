use mlval_metrics::Metric;
use mlval_stats::OutOfFold;

use super::Evaluation;
use super::scoring::FoldScores;
use crate::{Error, Result};

/// How much two models differ on the same splits. See [`Evaluation::compare`].
///
/// ```
/// # use mlval_core::*;
/// # let always = |y: f64| FnLearner::new(y.to_string(), move |_| Ok(move |x: &Features| Ok(Predictions::Values(vec![y; x.rows()]))));
/// let results = CrossValidation::default().run_all([150.0, 0.0].map(always), &mlval_data::demo::diabetes())?;
/// let lead = results[0].compare(&results[1], &mlval_metrics::metric::Mae)?;
/// assert!(lead.high < 0.0 && lead.p < 0.01);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// The first model's name.
    pub a: String,
    /// The second model's name.
    pub b: String,
    /// The metric's name.
    pub metric: String,
    /// The first model's estimate minus the second's.
    pub difference: f64,
    /// The lower end of the difference's 95% interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
    /// The two-sided p-value.
    pub p: f64,
}

impl Evaluation {
    /// A paired test of this model against `other`, which must have run on the same splits.
    ///
    /// ```
    /// # use mlval_core::*;
    /// # let always = |y| FnLearner::new("constant", move |_| Ok(move |x: &Features| Ok(Predictions::Values(vec![y; x.rows()]))));
    /// let data = mlval_data::demo::diabetes();
    /// let (near, far) = (cross_validate(&always(150.0), &data)?, cross_validate(&always(0.0), &data)?);
    /// assert!(near.compare(&far, &mlval_metrics::metric::Mae)?.high < 0.0);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn compare(&self, other: &Self, metric: &dyn Metric) -> Result<Comparison> {
        self.check_paired(other)?;
        let (a, b) = (self.fold_scores(metric)?, other.fold_scores(metric)?);
        let pooled = a.need_pooling(metric) || b.need_pooling(metric);
        compare((self, &a), (other, &b), metric, pooled)
    }

    pub(super) fn check_paired(&self, other: &Self) -> Result<()> {
        if self.splits().fingerprint() != other.splits().fingerprint()
            || self.setting.facts != other.setting.facts
        {
            return Err(Error::Setting(format!(
                "{} and {} were not run on the same rows and splits, so they cannot be paired; \
                 use one splitter and seed for both, or `run_all`",
                self.name, other.name
            )));
        }
        Ok(())
    }
}

pub(super) fn compare(
    (a, a_scores): (&Evaluation, &FoldScores<'_>),
    (b, b_scores): (&Evaluation, &FoldScores<'_>),
    metric: &dyn Metric,
    pooled: bool,
) -> Result<Comparison> {
    let (a_all, b_all) = (a_scores.predicted.joined(), b_scores.predicted.joined());
    // Fold scores say nothing about the spread of a pooled estimate.
    let folds = |scores: &FoldScores<'_>| if pooled { Vec::new() } else { scores.defined() };
    let (a_folds, b_folds) = (folds(a_scores), folds(b_scores));
    let on_training = |model: &Evaluation| model.with_rows_scored(model.training_scores(metric));
    let a_oof = OutOfFold {
        training_scores: &on_training(a),
        ..a.out_of_fold(&a_all, &a_folds, a_scores.combine(metric, pooled)?)?
    };
    let b_oof = OutOfFold {
        training_scores: &on_training(b),
        ..b.out_of_fold(&b_all, &b_folds, b_scores.combine(metric, pooled)?)?
    };
    let splits = a.splits();
    let test = if splits.len() == 1 {
        let (groups, seed) = (a_oof.groups, a.setting.seed);
        mlval_stats::test_set_difference(metric, &a_oof.sample, &b_oof.sample, groups, seed)?
    } else {
        let trained: usize = (0..splits.len()).map(|i| splits.train_len(i)).sum();
        let test_to_train = a.tested_rows().len() as f64 / trained as f64;
        mlval_stats::cross_validated_difference(metric, &a_oof, &b_oof, test_to_train)?
    };
    Ok(Comparison {
        a: a.name.clone(),
        b: b.name.clone(),
        metric: metric.info().name,
        difference: test.difference,
        low: test.low,
        high: test.high,
        p: test.p,
    })
}
