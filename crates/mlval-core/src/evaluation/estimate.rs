use std::fmt;

use mlval_metrics::Metric;
use mlval_stats::{Interval, OutOfFold};

use super::Evaluation;
use super::scoring::FoldScores;
use crate::{Predictions, Result};

/// How well a model will score on new rows, and how sure that is. See [`Evaluation::estimate`].
///
/// ```
/// # use mlval_core::*;
/// # let always = |y: f64| FnLearner::new(y.to_string(), move |_| Ok(move |x: &Features| Ok(Predictions::Values(vec![y; x.rows()]))));
/// let evaluation = cross_validate(&always(150.0), &mlval_data::demo::diabetes())?;
/// let Estimate { value, interval, folds, .. } = evaluation.estimate(&mlval_metrics::metric::Mae)?;
/// assert!(interval?.low < value && folds.len() == 10);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The metric's name.
    pub metric: String,
    /// The mean of the fold scores, unless [`pooled`](Self::pooled). A ranking metric such as ROC
    /// AUC is never pooled; it averages the folds that define it.
    pub value: f64,
    /// The 95% interval, or the reason why there is no honest one.
    pub interval: Result<Interval>,
    /// The same metric on training rows, if they were predicted and define it.
    pub train: Option<f64>,
    /// Each fold's score, where it is defined.
    pub folds: Vec<Option<f64>>,
    /// Whether the value is the metric of all out-of-fold predictions together. That is so for R²,
    /// for a metric that some fold leaves undefined, and for folds of a single row.
    pub pooled: bool,
}

impl Evaluation {
    /// The estimate of `metric`, with its interval and training score.
    pub fn estimate(&self, metric: &dyn Metric) -> Result<Estimate> {
        let scores = self.fold_scores(metric)?;
        self.estimate_from(&scores, metric, scores.need_pooling(metric))
    }

    pub(super) fn estimate_from(
        &self,
        scores: &FoldScores<'_>,
        metric: &dyn Metric,
        pooled: bool,
    ) -> Result<Estimate> {
        let value = scores.combine(metric, pooled)?;
        let on_training = self.training_scores(metric);
        let train = on_training.as_ref().and_then(|scores| {
            let pooled = pooled || scores.need_pooling(metric);
            scores.combine(metric, pooled).ok()
        });
        let (all, defined) = (scores.predicted.joined(), scores.defined());
        let oof = OutOfFold {
            training_scores: &self.with_rows_scored(on_training),
            ..self.out_of_fold(&all, &defined, value)?
        };
        let interval = match self.folds.len() {
            1 => mlval_stats::test_set_interval(metric, &oof.sample, oof.groups, self.setting.seed),
            _ => (self.check_stable())
                .and_then(|()| mlval_stats::cross_validated_interval(metric, &oof)),
        };
        Ok(Estimate {
            metric: metric.info().name,
            value,
            interval: interval.map_err(Into::into),
            train,
            folds: scores.scores.iter().map(|s| s.clone().ok()).collect(),
            pooled,
        })
    }

    pub(super) fn training_scores(&self, metric: &dyn Metric) -> Option<FoldScores<'_>> {
        self.probed()?.score(metric).ok()
    }

    /// The training scores that are defined, each with the number of distinct rows behind it.
    pub(super) fn with_rows_scored(&self, scores: Option<FoldScores<'_>>) -> Vec<(f64, usize)> {
        let mut rest = &self.setting.probed.rows[..];
        let distinct = self.setting.probed.by_fold.iter().map(|facts| {
            let rows = rest.split_off(..facts.len()).unwrap_or_default();
            rows.chunk_by(|a, b| a == b).count()
        });
        let scores = scores.into_iter().flat_map(|scores| scores.scores);
        scores
            .zip(distinct)
            .filter_map(|(score, rows)| Some((score.ok()?, rows)))
            .collect()
    }

    pub(super) fn out_of_fold<'a>(
        &'a self,
        all: &'a Predictions,
        fold_scores: &'a [f64],
        estimate: f64,
    ) -> Result<OutOfFold<'a>> {
        let facts = self.tested_facts();
        Ok(OutOfFold {
            sample: all.beside(facts)?,
            rows: self.tested_rows(),
            groups: facts.groups.as_deref(),
            times: facts.times.as_deref(),
            fold_scores,
            training_scores: &[],
            folds_per_repeat: self.splits().len() / self.splits().repeats(),
            estimate,
        })
    }
}

impl fmt::Display for Estimate {
    /// Shows three decimals, or more for a small score; a precision, as in `{:.5}`, overrides that.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.value.abs();
        let leading_zeros = if size > 0.0 { -size.log10() } else { 0.0 } as usize;
        let digits = f.precision().unwrap_or(3 + leading_zeros.min(12));
        write!(f, "{} {:.digits$}", self.metric, self.value)?;
        match &self.interval {
            Ok(Interval { low, high }) => {
                write!(f, " (95% interval {low:.digits$} to {high:.digits$})")?;
            }
            Err(reason) => write!(f, " (no interval: {reason})")?,
        }
        if let Some(train) = self.train {
            write!(f, ", {train:.digits$} on training rows")?;
        }
        if self.pooled {
            write!(f, ", pooled over the folds")?;
        }
        Ok(())
    }
}
