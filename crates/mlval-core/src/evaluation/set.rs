use std::fmt;
use std::ops::Deref;

use mlval_metrics::Metric;
use rayon::prelude::*;

use super::comparison::compare;
use super::scoring::FoldScores;
use crate::{Comparison, Error, Estimate, Evaluation, Result};

/// The evaluations of one run, in the order of its learners.
///
/// Its methods score all learners alike: if one must be pooled, all are.
///
/// ```
/// # use mlval_core::*;
/// # let always = |y: f64| FnLearner::new(y.to_string(), move |_| Ok(move |x: &Features| Ok(Predictions::Values(vec![y; x.rows()]))));
/// let learners = [0.0, 150.0, 300.0].map(always);
/// let results = CrossValidation::default().run_all(learners, &mlval_data::demo::diabetes())?;
/// let best = results.best(&mlval_metrics::metric::Rmse)?;
/// assert_eq!(results[best].name(), "150");
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Evaluations(pub(crate) Vec<Evaluation>);

impl Deref for Evaluations {
    type Target = [Evaluation];

    fn deref(&self) -> &[Evaluation] {
        &self.0
    }
}

impl Evaluations {
    /// Adds the learners of a later run on the same rows and splits.
    pub fn append(&mut self, mut later: Self) -> Result<()> {
        if let (Some(own), Some(other)) = (self.0.first(), later.0.first()) {
            own.check_paired(other)?;
            // One copy of the truth is enough, where the same training rows were predicted too.
            if own.setting.probed.rows == other.setting.probed.rows {
                (later.0.iter_mut()).for_each(|later| later.setting = own.setting.clone());
            }
        }
        self.0.append(&mut later.0);
        Ok(())
    }

    /// Each learner's estimate of `metric`, without intervals.
    pub fn scores(&self, metric: &dyn Metric) -> Vec<Result<f64>> {
        let (scores, pooled) = self.fold_scores(metric);
        (scores.into_par_iter())
            .map(|scores| scores?.combine(metric, pooled))
            .collect()
    }

    /// Each learner's estimate of `metric`, with its interval and training score.
    pub fn estimates(&self, metric: &dyn Metric) -> Vec<Result<Estimate>> {
        let (scores, pooled) = self.fold_scores(metric);
        (self.0.par_iter().zip(scores))
            .map(|(evaluation, scores)| evaluation.estimate_from(&scores?, metric, pooled))
            .collect()
    }

    /// The place of the learner with the best score, and the first on a tie. A failed fit or an
    /// undefined score never wins; it is an error if nothing else is left.
    pub fn best(&self, metric: &dyn Metric) -> Result<usize> {
        Self::best_of(&self.scores(metric), metric)
    }

    /// [`best`](Self::best), from [`scores`](Self::scores) that are already at hand.
    #[doc(hidden)]
    pub fn best_of(scores: &[Result<f64>], metric: &dyn Metric) -> Result<usize> {
        let direction = metric.info().direction;
        let defined = (0..)
            .zip(scores)
            .filter_map(|(i, s)| Some((i, *s.as_ref().ok()?)));
        let best = defined.reduce(|a, b| if direction.is_better(b.1, a.1) { b } else { a });
        match (best, scores.first()) {
            (Some((place, _)), _) => Ok(place),
            (None, Some(Err(Error::FailedFold { cause, .. })))
                if matches!(**cause, Error::Unsupported(_) | Error::TooLarge(_)) =>
            {
                Err(Error::clone(cause))
            }
            (None, Some(Err(first))) => Err(Error::fit(format!(
                "no candidate has a score for {}: {first}",
                metric.info().name
            ))),
            (None, _) => Err(Error::Setting("there is no candidate to choose".to_owned())),
        }
    }

    /// Paired tests of the given pairs of learners, leaving out a pair that cannot be tested. The
    /// p-values carry Holm's correction for the number of tests.
    pub fn compare(&self, pairs: &[(usize, usize)], metric: &dyn Metric) -> Vec<Comparison> {
        let (scores, pooled) = self.fold_scores(metric);
        let side = |i: usize| Some((self.get(i)?, scores[i].as_ref().ok()?));
        let mut comparisons: Vec<Comparison> = (pairs.par_iter())
            .filter_map(|&(a, b)| compare(side(a)?, side(b)?, metric, pooled).ok())
            .collect();
        let raw: Vec<f64> = comparisons.iter().map(|comparison| comparison.p).collect();
        for (comparison, p) in comparisons.iter_mut().zip(mlval_stats::holm(&raw)) {
            comparison.p = p;
        }
        comparisons
    }

    pub(super) fn fold_scores(&self, metric: &dyn Metric) -> (Vec<Result<FoldScores<'_>>>, bool) {
        // A learner with no score either way, such as the baseline for precision, decides nothing.
        let scores: Vec<Result<FoldScores<'_>>> = (self.0.par_iter())
            .map(|evaluation| evaluation.fold_scores(metric)?.with_a_score(metric))
            .collect();
        let pooled = scores.iter().flatten().any(|s| s.need_pooling(metric));
        (scores, pooled)
    }
}

impl fmt::Display for Evaluations {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}
