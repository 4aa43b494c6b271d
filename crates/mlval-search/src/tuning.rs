use std::sync::Arc;

use mlval_core::{
    CrossValidation, Estimate, Evaluation, Evaluations, Learner, Model, Result, Training,
};
use mlval_metrics::Metric;
use mlval_stats::Interval;

use crate::choose::Rule;
use crate::{Candidate, Search, Tuned};

/// Up to this many rows, the winner is validated once more, with training scores. On more rows those
/// come from a sample, and show too little to repay the cost.
const MOST_ROWS_TO_PROBE: usize = 2_000;

/// What a [`Search`] found.
///
/// ```
/// use mlval_core::{CrossValidation, Features};
///
/// let data = mlval_data::demo::iris();
/// let search = mlval_search::Search::grid((1..=20).map(mlval_models::Knn::new));
/// let tuning = search.run(&CrossValidation::default(), &data)?;
/// assert!(tuning.honest()?.value < tuning.scores[tuning.best].clone()?);
/// let predictions = tuning.refit()?.predict(&Features::from(&data))?;
/// # Ok::<(), mlval_core::Error>(())
/// ```
pub struct Tuning {
    /// All that were tried, in order.
    pub candidates: Arc<[Candidate]>,
    /// Each candidate's out-of-fold predictions.
    pub evaluations: Evaluations,
    /// Each candidate's score. The winner's is too good, since it was picked for it.
    pub scores: Vec<Result<f64>>,
    /// The winner's place. A failed fit or an undefined score never wins.
    pub best: usize,
    pub(crate) search: Search,
    pub(crate) validation: CrossValidation,
    pub(crate) rows: Training,
    pub(crate) metric: Arc<dyn Metric>,
    pub(crate) rule: Rule,
    /// Whether the search ran on validation rows and left test rows untouched.
    pub(crate) has_spare_rows: bool,
}

/// How [`Tuning::honest`] gets a score that the search has not flattered.
///
/// ```
/// use mlval_search::{Honesty, Search};
///
/// let search = Search::grid([1, 9].map(mlval_models::Knn::new));
/// let tuning = search.run(&Default::default(), &mlval_data::demo::iris())?;
/// assert_eq!(tuning.honesty(), Honesty::BiasCorrected);
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Honesty {
    /// The winner's luck is estimated from the stored predictions, with no further search.
    BiasCorrected,
    /// The whole search is run again inside each fold, as TPE needs.
    Nested,
    /// The winner is scored once on test rows that the search never saw.
    UntouchedRows,
}

impl Tuning {
    /// The chosen candidate.
    pub fn winner(&self) -> &Candidate {
        &self.candidates[self.best]
    }

    /// The method that suits this search and its splits.
    pub fn honesty(&self) -> Honesty {
        match (self.has_spare_rows, self.search.is_adaptive()) {
            (true, _) => Honesty::UntouchedRows,
            (false, true) => Honesty::Nested,
            (false, false) => Honesty::BiasCorrected,
        }
    }

    /// What to expect of the winner on new data, by the method of [`honesty`](Self::honesty).
    pub fn honest(&self) -> Result<Estimate> {
        let estimate = |learner: &dyn Learner| -> Result<Estimate> {
            // Training scores are how an interval learns that the fits are unstable.
            let validation = self.validation.clone().training_scores(true);
            let evaluations = validation.run_on(&[learner], &self.rows)?;
            Evaluation::estimate(&evaluations[0], &self.metric)
        };
        match self.honesty() {
            Honesty::UntouchedRows => estimate(&*self.winner().learner),
            Honesty::Nested => estimate(&Tuned::new(self.search.clone())),
            Honesty::BiasCorrected => {
                let choose = |scores: &[Option<f64>]| self.rule.apply(scores);
                let mut honest = self.evaluations.estimate_of_choice(&self.metric, choose)?;
                if self.rows.rows() <= MOST_ROWS_TO_PROBE {
                    let own = estimate(&*self.winner().learner)?;
                    honest.interval = widened(&honest, &own, self.metric.info().range);
                }
                Ok(honest)
            }
        }
    }

    /// The winner, fitted on all rows.
    pub fn refit(&self) -> Result<Box<dyn Model>> {
        let rows = self.rows.with_seed(self.validation.root_seed());
        self.winner().learner.fit(&rows)
    }
}

/// The honest interval, reaching at least as far from its estimate as the winner's own does.
fn widened(honest: &Estimate, own: &Estimate, (least, most): (f64, f64)) -> Result<Interval> {
    let (interval, reach) = (honest.interval.clone()?, own.interval.clone()?);
    let shift = honest.value - own.value;
    Ok(Interval {
        low: interval.low.min(reach.low + shift).max(least),
        high: interval.high.max(reach.high + shift).min(most),
    })
}
