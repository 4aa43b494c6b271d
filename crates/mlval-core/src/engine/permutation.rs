use std::sync::atomic::{AtomicUsize, Ordering};

use mlval_data::Dataset;
use mlval_metrics::Metric;
use mlval_split::derive_seed;

use super::shuffle::Shuffle;
use super::{CrossValidation, schedule};
use crate::{Error, Learner, Result, Training};

const MOST_PERMUTATIONS: usize = 1_000_000;
/// Keeps the shuffles apart from all else that the seed fixes.
const SHUFFLES: u64 = u64::MAX - 2;
/// Scores this close, relative to their size, are a tie that was summed in another order.
const ROUNDING: f64 = 1e-12;

/// How a model's score stands among those that it gets on shuffled targets.
/// See [`CrossValidation::permutation_test`].
///
/// ```
/// # use mlval_core::*;
/// # let learner = FnLearner::new("first", |_| Ok(|x: &Features| Ok(Predictions::from_labels(vec![0; x.rows()]))));
/// let (iris, accuracy) = (mlval_data::demo::iris(), mlval_metrics::metric::Accuracy);
/// let test = CrossValidation::default().permutation_test(&[&learner], &iris, &accuracy, 19)?.remove(0)?;
/// // A learner that always gives the same answer does as well on any shuffle.
/// assert_eq!((test.as_good, test.p), (19, 1.0));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PermutationTest {
    /// The score on the real targets.
    pub score: f64,
    /// The mean score on shuffled targets, of those that have one.
    pub chance: Option<f64>,
    /// The shuffles that scored at least as well. One with no score is counted too, to be safe.
    pub as_good: usize,
    /// (1 + `as_good`)/(1 + permutations).
    pub p: f64,
}

impl CrossValidation {
    /// Tests whether each learner does better than chance, by running the whole cross-validation
    /// again on each of `permutations` shuffles of the target. A learner with no score on the real
    /// targets has the reason in its place.
    ///
    /// Groups swap their targets whole, and a series is rotated in time and not shuffled. Each
    /// shuffle is split anew, so give a splitter and not ready-made stratified splits.
    ///
    /// ```
    /// # use mlval_core::*;
    /// let rule = FnLearner::new("petal length", |_| {
    ///     Ok(|x: &Features| Ok(Predictions::from_labels(x.column(2).iter().map(|&l| u32::from(l > 2.5)).collect())))
    /// });
    /// let (iris, accuracy) = (mlval_data::demo::iris(), mlval_metrics::metric::Accuracy);
    /// let tests = CrossValidation::default().permutation_test(&[&rule], &iris, &accuracy, 99)?;
    /// assert_eq!(tests[0].clone()?.p, 0.01);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn permutation_test(
        &self,
        learners: &[&dyn Learner],
        data: &Dataset,
        metric: &dyn Metric,
        permutations: usize,
    ) -> Result<Vec<Result<PermutationTest>>> {
        if !(1..=MOST_PERMUTATIONS).contains(&permutations) {
            let rule = format!("from 1 to {MOST_PERMUTATIONS}, such as 999");
            return Err(Error::setting(
                "permutation test",
                "permutations",
                &rule,
                permutations,
            ));
        }
        let mut quiet = self.clone().training_scores(false);
        // A journal is of the real targets, and must not answer for shuffled ones.
        quiet.journal = None;
        let (report, done) = (quiet.progress.take(), AtomicUsize::new(0));
        let finished = |count: usize| {
            if let Some(report) = &report {
                report(
                    done.fetch_add(count, Ordering::Relaxed) + count,
                    permutations,
                );
            }
        };
        finished(0);

        let rows = Training::from(data);
        let scores = |rows: &Training| Ok::<_, Error>(quiet.run_on(learners, rows)?.scores(metric));
        let real = scores(&rows)?;
        let shuffle = Shuffle::new(data.facts());
        let shuffled = schedule::map_bounded(permutations, |index| {
            let facts = shuffle.draw(derive_seed(derive_seed(self.seed, SHUFFLES), index as u64));
            let scores = rows.with_facts(facts).and_then(|rows| scores(&rows));
            finished(1);
            Vec::from_iter(scores.unwrap_or_default().into_iter().map(Result::ok))
        });

        let direction = metric.info().direction;
        let test = |(learner, score): (usize, Result<f64>)| {
            let score = score?;
            let others = Vec::from_iter(shuffled.iter().filter_map(|scores| *scores.get(learner)?));
            let is_worse = |&&other: &&f64| {
                direction.is_better(score, other) && (score - other).abs() > ROUNDING * score.abs()
            };
            let as_good = permutations - others.iter().filter(is_worse).count();
            Ok(PermutationTest {
                score,
                chance: (!others.is_empty())
                    .then(|| others.iter().sum::<f64>() / others.len() as f64),
                as_good,
                p: (1 + as_good) as f64 / (1 + permutations) as f64,
            })
        };
        Ok(real.into_iter().enumerate().map(test).collect())
    }
}
