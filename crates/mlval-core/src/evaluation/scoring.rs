//! From predictions to one number: the mean of the folds, or the score of the folds pooled.

use mlval_metrics::{Metric, Pooling};

use super::bootstrap::Resampled;
use super::{Evaluation, Setting, Side};
use crate::{Error, Predictions, Result};

/// One learner's predictions for one side of every fold.
pub(super) struct Predicted<'a> {
    setting: &'a Setting,
    side: &'a Side,
    folds: Vec<&'a Predictions>,
    /// Only on the tested side of bootstrap samples.
    bootstrap: Option<Resampled<'a>>,
}

/// A metric on each fold, where it is defined.
pub(super) struct FoldScores<'a> {
    pub predicted: Predicted<'a>,
    pub scores: Vec<Result<f64, mlval_metrics::Error>>,
}

impl Evaluation {
    pub(super) fn tested(&self) -> Result<Predicted<'_>> {
        self.failure().map_or(Ok(()), Err)?;
        let folds = self.folds.iter().flatten();
        Ok(Predicted {
            setting: &self.setting,
            side: &self.setting.tested,
            folds: folds.map(|fold| &fold.predictions).collect(),
            bootstrap: self.resampled(),
        })
    }

    pub(super) fn probed(&self) -> Option<Predicted<'_>> {
        let folds = self.folds.iter().flatten();
        Some(Predicted {
            setting: &self.setting,
            side: &self.setting.probed,
            folds: (folds.map(|fold| fold.training.as_ref())).collect::<Option<_>>()?,
            bootstrap: None,
        })
    }

    pub(super) fn fold_scores(&self, metric: &dyn Metric) -> Result<FoldScores<'_>> {
        self.tested()?.score(metric)
    }

    /// The estimate of `metric` alone, without the cost of an interval. See [`Estimate::value`].
    ///
    /// [`Estimate::value`]: crate::Estimate::value
    pub fn score(&self, metric: &dyn Metric) -> Result<f64> {
        let scores = self.fold_scores(metric)?;
        scores.combine(metric, scores.need_pooling(metric))
    }
}

impl<'a> Predicted<'a> {
    pub fn joined(&self) -> Predictions {
        let mut all = self.folds[0].clone();
        all.reserve(self.side.rows.len().saturating_sub(all.rows()));
        self.folds[1..].iter().for_each(|fold| all.extend(fold));
        all
    }

    pub fn score(self, metric: &dyn Metric) -> Result<FoldScores<'a>> {
        let mut scores = Vec::with_capacity(self.folds.len());
        for (predictions, facts) in self.folds.iter().zip(&self.side.by_fold) {
            let weights = facts.weights.as_ref();
            let score = match weights.is_some_and(|w| w.iter().all(|&weight| weight == 0.0)) {
                true => Err(mlval_metrics::Error::undefined("every row has weight 0")),
                false => finite(metric.score(&predictions.beside(facts)?)),
            };
            match score {
                Err(error) if !error.is_undefined() => return Err(error.into()),
                score => scores.push(score),
            }
        }
        Ok(FoldScores {
            predicted: self,
            scores,
        })
    }
}

impl FoldScores<'_> {
    pub fn defined(&self) -> Vec<f64> {
        self.scores.iter().flatten().copied().collect()
    }

    pub fn need_pooling(&self, metric: &dyn Metric) -> bool {
        // Averaged over folds of one row, RMSE would be MAE and weights would cancel.
        let single_rows = self.predicted.side.rows.len() == self.scores.len();
        self.scores.len() > 1
            && match metric.info().pooling {
                Pooling::Always => true,
                Pooling::Never => false,
                Pooling::WhenUndefined if self.predicted.bootstrap.is_some() => true,
                Pooling::WhenUndefined => single_rows || self.scores.iter().any(Result::is_err),
            }
    }

    /// Fails if pooling cannot make up for the folds that are undefined.
    pub fn with_a_score(self, metric: &dyn Metric) -> Result<Self> {
        if self.scores.iter().any(Result::is_err) {
            self.combine(metric, self.need_pooling(metric))?;
        }
        Ok(self)
    }

    pub fn combine(&self, metric: &dyn Metric, pooled: bool) -> Result<f64> {
        match &self.predicted.bootstrap {
            Some(samples) if pooled => {
                samples.estimate(metric, samples.pooled(metric, &self.predicted.joined())?)
            }
            Some(samples) => samples.estimate(metric, self.combine_folds(metric, false)?),
            None => self.combine_folds(metric, pooled),
        }
    }

    fn combine_folds(&self, metric: &dyn Metric, pooled: bool) -> Result<f64> {
        if pooled {
            let Predicted { setting, side, .. } = self.predicted;
            let all = self.predicted.joined();
            return Ok(finite(metric.score(&all.beside(setting.pooled(side))?))?);
        }
        let defined = self.defined();
        match &self.scores[0] {
            Err(reason) if defined.is_empty() && self.scores.len() > 1 => {
                Err(Error::from(mlval_metrics::Error::undefined(format!(
                    "no fold has a score by itself (in the first, {reason}); use larger folds"
                ))))
            }
            Err(reason) if defined.is_empty() => Err(Error::from(reason.clone())),
            _ => Ok(defined.iter().sum::<f64>() / defined.len() as f64),
        }
    }
}

/// A user's metric may answer NaN where it should have said why.
pub(super) fn finite(
    score: Result<f64, mlval_metrics::Error>,
) -> Result<f64, mlval_metrics::Error> {
    match score? {
        value if value.is_finite() => Ok(value),
        value => Err(mlval_metrics::Error::undefined(format!(
            "the metric gave {value}"
        ))),
    }
}
