use mlval_metrics::Metric;
use mlval_stats::{Influence, Interval, Pieces, selection_bias};
use rayon::prelude::*;

use crate::{Error, Estimate, Evaluations, Result};

impl Evaluations {
    /// What to expect on new rows from the learner that `choose` picks, corrected for the luck that
    /// helped it to be picked. This is bootstrap bias-corrected cross-validation, which needs no
    /// further fit.
    ///
    /// `choose` gets each learner's score, or `None`, and returns a place that has one.
    ///
    /// ```
    /// # use mlval_core::*;
    /// # let always = |y: f64| FnLearner::new(y.to_string(), move |_| Ok(move |x: &Features| Ok(Predictions::Values(vec![y; x.rows()]))));
    /// let results = CrossValidation::default().run_all([150.0, 154.0].map(always), &mlval_data::demo::diabetes())?;
    /// let rmse = mlval_metrics::metric::Rmse;
    /// let honest = results.estimate_of_choice(&rmse, |scores| usize::from(scores[1] < scores[0]))?;
    /// assert!(honest.value > results[results.best(&rmse)?].score(&rmse)?);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn estimate_of_choice(
        &self,
        metric: &dyn Metric,
        choose: impl Fn(&[Option<f64>]) -> usize + Sync,
    ) -> Result<Estimate> {
        let (folds, pooled) = self.fold_scores(metric);
        let scores: Vec<Option<f64>> = (folds.par_iter())
            .map(|folds| folds.as_ref().ok()?.combine(metric, pooled).ok())
            .collect();
        let scored: Vec<usize> = (0..self.len()).filter(|&i| scores[i].is_some()).collect();
        let chosen = (!scored.is_empty()).then(|| choose(&scores));
        let chosen = chosen.filter(|place| scored.contains(place));
        let chosen = chosen.ok_or_else(|| Error::fit("no learner with a score was chosen"))?;
        let folds_of = |place: usize| folds[place].as_ref().map_err(Error::clone);
        let mut estimate = self[chosen].estimate_from(folds_of(chosen)?, metric, pooled)?;
        if scored.len() == 1 {
            return Ok(estimate);
        }

        let winners = folds_of(chosen)?.predicted.joined();
        let pieces = Pieces::new(
            metric,
            &self[chosen].out_of_fold(&winners, &[], estimate.value)?,
        )?;
        let influence = |&place: &usize| {
            let all = folds_of(place)?.predicted.joined();
            let oof = self[place].out_of_fold(&all, &[], scores[place].unwrap_or_default())?;
            Ok(Influence::new(metric, &oof, &pieces)?)
        };
        let influences: Vec<Influence> = scored.par_iter().map(influence).collect::<Result<_>>()?;
        let choose_among_scored = |resampled: &[f64]| {
            let mut all = vec![None; self.len()];
            (scored.iter().zip(resampled)).for_each(|(&place, &score)| all[place] = Some(score));
            scored.binary_search(&choose(&all)).unwrap_or(usize::MAX)
        };
        let bias = selection_bias(&influences, choose_among_scored, self[chosen].setting.seed)?;

        let (least, most) = metric.info().range;
        let shift = |score: f64| (score - bias).max(least).min(most);
        estimate.value = shift(estimate.value);
        estimate.interval = estimate.interval.map(|own| Interval {
            low: shift(own.low),
            high: shift(own.high),
        });
        Ok(estimate)
    }
}
