use mlval_core::{Error, Estimate, Evaluation, Learner, Result};
use mlval_split::{Split, derive_seed};
use mlval_stats::Difference;

use super::Study;
use super::held_out::HeldOut;
use super::subsets::Subsets;

/// Each size is twice the last, so the smaller ones together cost about as much as the largest.
const DIVISORS: [usize; 6] = [32, 16, 8, 4, 2, 1];
/// Below half of the rows, a smaller subset says nothing.
const FEWEST_ROWS: usize = 10;

/// Scores against the number of training rows. See [`Study`].
///
/// ```
/// # let (data, knn) = (mlval_data::demo::iris(), mlval_models::Knn::new(5));
/// # let evaluation = mlval_core::cross_validate(&knn, &data)?;
/// # let accuracy = mlval_metrics::metric::Accuracy;
/// let study = mlval_audit::views::Study::new(&data, evaluation.splits(), &accuracy);
/// // Twice the rows bring no clear gain.
/// assert!(study.learning_curve(&knn, None)?.last_gain?.p > 0.05);
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LearningCurve {
    /// From few rows to all. Every size is tested on the same rows.
    pub points: Vec<LearningPoint>,
    /// The paired test of the last point's score minus the one before it.
    pub last_gain: Result<Difference>,
}

/// One size of a [`LearningCurve`].
///
/// ```
/// # let (data, knn) = (mlval_data::demo::iris(), mlval_models::Knn::new(5));
/// # let evaluation = mlval_core::cross_validate(&knn, &data)?;
/// # let accuracy = mlval_metrics::metric::Accuracy;
/// let study = mlval_audit::views::Study::new(&data, evaluation.splits(), &accuracy);
/// let last = study.learning_curve(&knn, None)?.points.pop().unwrap();
/// assert!(last.rows == 135 && last.estimate?.value > 0.9);
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LearningPoint {
    /// The mean number of rows in a fit.
    pub rows: usize,
    /// The test and training scores; an error if a fit failed on so few rows.
    pub estimate: Result<Estimate>,
}

impl Study<'_> {
    /// Will more data help? Fits on 1/32, 1/16 and so on of each split's training rows.
    ///
    /// The subsets are nested. They keep the classes' shares, take whole groups, and with times
    /// hold the latest rows. `known` is the learner's evaluation with the same seed, if there is
    /// one; with the same splits and training scores, it serves as the last point.
    pub fn learning_curve(
        &self,
        learner: &dyn Learner,
        known: Option<&Evaluation>,
    ) -> Result<LearningCurve> {
        let splits = self.curve_splits()?;
        let order = |(split, at): (&Split, u64)| {
            let seed = derive_seed(self.seed, at);
            [&split.train, &split.valid].map(|rows| Subsets::new(rows, self.data.facts(), seed))
        };
        let orders: Vec<[Subsets; 2]> = splits.iter().zip(0..).map(order).collect();
        let classes = self.data.target().as_classes().map_or(0, |all| all.len());

        let (mut points, mut evaluations) = (Vec::<LearningPoint>::new(), Vec::new());
        for divisor in DIVISORS {
            let smaller = |(split, [train, valid]): (&Split, &[Subsets; 2])| Split {
                train: train.one_in(divisor),
                valid: valid.one_in(divisor),
                test: split.test.clone(),
            };
            let subsets = self.listed(splits.iter().zip(&orders).map(smaller).collect())?;
            let trained: usize = (0..subsets.len()).map(|at| subsets.train_len(at)).sum();
            let rows = (trained + subsets.len() / 2) / subsets.len();
            let is_known_size = points.last().is_some_and(|last| last.rows == rows);
            if is_known_size || (divisor > 2 && rows < FEWEST_ROWS.max(classes)) {
                continue;
            }
            let known = known
                .filter(|known| known.splits().fingerprint() == subsets.fingerprint())
                .map(|known| (known.clone(), known.estimate(self.metric)))
                .filter(|(_, estimate)| estimate.as_ref().is_ok_and(|e| e.train.is_some()));
            let (evaluation, estimate) = match known {
                Some(known) => known,
                None => {
                    let fitted = self.run(subsets, &[learner], true)?[0].clone();
                    let estimate = fitted.estimate(self.metric);
                    (fitted, estimate)
                }
            };
            points.push(LearningPoint { rows, estimate });
            evaluations.push(evaluation);
        }
        Ok(LearningCurve {
            points,
            last_gain: self.last_gain(&evaluations),
        })
    }

    fn last_gain(&self, evaluations: &[Evaluation]) -> Result<Difference> {
        let [.., before, last] = evaluations else {
            return Err(Error::fit("the training rows have no smaller subset"));
        };
        HeldOut::all(last)?.lead_over(&HeldOut::all(before)?, self.metric, self.seed)
    }
}
