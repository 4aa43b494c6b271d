use std::cmp::Ordering;

use mlval_core::{Evaluation, Result};
use mlval_metrics::{Direction, Metric};

use crate::Candidate;

/// The rule that picks the winner from the candidates' scores. See [`Search::choose`].
///
/// [`Search::choose`]: crate::Search::choose
///
/// ```
/// use mlval_search::{Choose, Search, Space};
///
/// let trees = Space::new("tree", |p| Ok(mlval_models::Tree::new().depth(p.count("depth")?)));
/// let search = Search::grid(trees.with("depth", 1..=20)).choose(Choose::OneStandardError);
/// let tuning = search.run(&Default::default(), &mlval_data::demo::iris())?;
/// assert!(tuning.winner().params.count("depth")? < 6);
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Choose {
    /// The best score, and the first tried on a tie.
    #[default]
    Best,
    /// The simplest candidate within one standard error of the best score.
    ///
    /// Of two kinds of model, the one that entered the [`Space`](crate::Space) first is simpler. Within
    /// a kind the settings decide, in the order of their declaration: a lower number is simpler, unless
    /// its domain is [regularising](crate::Domain::regularising), and any number is simpler than a word.
    OneStandardError,
}

/// A rule that is ready to be applied to any scores, resampled ones included.
pub(crate) struct Rule {
    direction: Direction,
    /// How far behind the best a score may be.
    slack: f64,
    /// The candidates' places, from the most preferred.
    preference: Vec<usize>,
}

impl Rule {
    pub fn new(
        choose: Choose,
        candidates: &[Candidate],
        best: &Evaluation,
        metric: &dyn Metric,
    ) -> Result<Self> {
        let mut preference: Vec<usize> = (0..candidates.len()).collect();
        let mut slack = 0.0;
        if choose == Choose::OneStandardError {
            let complexity = |place: usize| &candidates[place].complexity;
            preference.sort_by(|&a, &b| {
                complexity(a)
                    .partial_cmp(complexity(b))
                    .unwrap_or(Ordering::Equal)
            });
            slack = standard_error(best, metric)?;
        }
        Ok(Self {
            direction: metric.info().direction,
            slack,
            preference,
        })
    }

    /// At least one score is defined.
    pub fn apply(&self, scores: &[Option<f64>]) -> usize {
        let loss = |score| loss(self.direction, score);
        let least = scores
            .iter()
            .flatten()
            .fold(f64::INFINITY, |least, &s| least.min(loss(s)));
        let is_near =
            |&&place: &&usize| scores[place].is_some_and(|s| loss(s) <= least + self.slack);
        self.preference.iter().find(is_near).copied().unwrap_or(0)
    }
}

/// `score`, turned so that lower is better.
pub(crate) fn loss(direction: Direction, score: f64) -> f64 {
    match direction {
        Direction::Higher => -score,
        _ => score,
    }
}

/// Of the mean of one repeat's folds; for a pooled score or a single split, as its interval implies.
fn standard_error(evaluation: &Evaluation, metric: &dyn Metric) -> Result<f64> {
    let estimate = evaluation.estimate(metric)?;
    let folds: Vec<f64> = estimate.folds.iter().flatten().copied().collect();
    let per_repeat = folds.len() / evaluation.splits().repeats();
    if estimate.pooled || per_repeat < 2 {
        return Ok(estimate
            .interval
            .map_or(0.0, |interval| interval.width() / (2.0 * 1.96)));
    }
    let squares: f64 = folds
        .iter()
        .map(|fold| (fold - estimate.value).powi(2))
        .sum();
    Ok((squares / ((folds.len() - 1) * per_repeat) as f64).sqrt())
}
