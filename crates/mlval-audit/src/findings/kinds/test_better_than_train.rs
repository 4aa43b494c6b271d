//! New rows score better than training rows, beyond chance, which points to a faulty split.

use crate::findings::support::standing::Standing;
use crate::findings::support::words::list;
use crate::findings::{Case, Evidence};

const LEAST_GAIN: f64 = 0.05;
/// A training score comes from at most this many rows of a split.
const MOST_SCORED_TRAINING_ROWS: usize = 1_000;

pub fn check(case: &Case<'_>) -> Option<Evidence> {
    let (splits, standings) = (case.splits()?, case.standings()?);
    let sizes = || (0..splits.len()).map(|split| splits.test(split).len());
    // Even folds put every row on both sides, so neither side can be the easier.
    if splits.is_partition() && sizes().max()? <= 2 * sizes().min()? {
        return None;
    }
    let tested = sizes().sum::<usize>().min(splits.rows());
    let trained = splits.train_len(0).min(MOST_SCORED_TRAINING_ROWS);
    // The interval covers the test score's noise alone, and several models get a try.
    let widening = 1.5 * (1.0 + tested as f64 / trained as f64).sqrt();
    let is_better = |model: &&Standing| {
        let gain = -standings.gap(model);
        gain >= LEAST_GAIN
            && standings.interval(case, model).is_some_and(|interval| {
                let worst = standings
                    .skill(interval.low)
                    .min(standings.skill(interval.high));
                gain > widening * (standings.skill(model.test) - worst)
            })
    };
    let better: Vec<&Standing> = standings.models.iter().filter(is_better).collect();
    (!better.is_empty()).then(|| {
        Evidence::from(format!(
            "{} is better on new rows than on training rows, beyond chance, for {}. The test rows \
             are easier than the rest, so the score is too good. Check how they were chosen, or \
             compare with --split 'kfold k=10' on the same rows.",
            standings.metric.info().name,
            list(better.iter().map(|model| standings.describe(case, model))),
        ))
    })
}
