//! Curves of two classes over all thresholds.

pub(crate) mod bins;
pub(crate) mod pairs;
mod points;
pub(crate) mod sweep;

pub use points::{CalibrationBin, Cutoff, PrecisionRecallPoint, RocPoint, Step};

use crate::error::{NO_POSITIVES, NO_WEIGHT};
use crate::{Error, Float, Metric, Result, Sample, Truth, check};
use bins::Bins;
use sweep::{Entry, Sides, sort, sweep};

/// The scores of two classes, sorted once for every curve.
///
/// A row is called positive when its score is at least the threshold. Tied scores make one step,
/// and rows of no weight make none. Thresholds run from the highest to the lowest.
///
/// ```
/// use mlval_metrics::{Curves, metric};
///
/// let curves = Curves::new(&[true, false, true, false], &[0.9, 0.7, 0.6, 0.2])?;
/// assert_eq!(curves.roc()?[1].true_positive_rate, 0.5);
/// assert_eq!(curves.precision_recall()?[2].precision, 2.0 / 3.0);
/// assert_eq!(curves.calibration(2)?[0].observed, 0.0);
/// assert_eq!(curves.best_threshold(&metric::F1)?.threshold, 0.6);
/// assert_eq!(curves.best_threshold(&metric::Cost::new(5.0, 1.0)?)?.threshold, 0.9);
/// # Ok::<(), mlval_metrics::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Curves {
    steps: Vec<Step>,
    /// The weight at each step's own score.
    ties: Vec<Sides>,
    all: Sides,
    /// Whether the scores can be probabilities, or the first row that cannot.
    probabilities: Result<()>,
}

impl Curves {
    /// Sorts the scores; a higher score means that `true` is likelier.
    pub fn new<'a>(truth: impl Into<Truth<'a, bool>>, scores: &[impl Float]) -> Result<Self> {
        let truth = truth.into();
        truth.check_scores(scores)?;
        let entry = |row: usize| Entry::new(row, truth.values[row], scores[row].into());
        let mut entries: Vec<Entry> = (0..scores.len())
            .filter(|&row| truth.weight(row) > 0.0)
            .map(entry)
            .collect();
        if entries.is_empty() {
            return Err(NO_WEIGHT);
        }
        sort(&mut entries);
        let (mut steps, mut ties) = (Vec::new(), Vec::new());
        let all = sweep(
            &entries,
            |row| truth.weight(row),
            |tie| {
                steps.push(Step {
                    threshold: tie.entries[0].score(),
                    true_positives: tie.reached.positives,
                    false_positives: tie.reached.negatives,
                });
                ties.push(tie.own);
            },
        );
        Ok(Self {
            steps,
            ties,
            all,
            probabilities: check::probabilities(scores),
        })
    }

    /// The running counts, one step for each distinct score.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The steps, after one at which no row is called positive.
    fn steps_from_origin(&self) -> impl Iterator<Item = Step> {
        let origin = Step {
            threshold: f64::INFINITY,
            true_positives: 0.0,
            false_positives: 0.0,
        };
        std::iter::once(origin).chain(self.steps.iter().copied())
    }

    /// The ROC curve, from (0, 0) to (1, 1). Undefined unless the truth has both classes.
    pub fn roc(&self) -> Result<Vec<RocPoint>> {
        let all = self.all.both()?;
        let point = |step: Step| RocPoint {
            threshold: step.threshold,
            false_positive_rate: step.false_positives / all.negatives,
            true_positive_rate: step.true_positives / all.positives,
        };
        Ok(self.steps_from_origin().map(point).collect())
    }

    /// The precision-recall curve. Undefined without positive rows.
    ///
    /// It has no point for calling no row positive, where precision is undefined.
    pub fn precision_recall(&self) -> Result<Vec<PrecisionRecallPoint>> {
        if self.all.positives == 0.0 {
            return Err(NO_POSITIVES);
        }
        let point = |step: &Step| PrecisionRecallPoint {
            threshold: step.threshold,
            recall: step.true_positives / self.all.positives,
            precision: step.true_positives / (step.true_positives + step.false_positives),
        };
        Ok(self.steps.iter().map(point).collect())
    }

    /// The calibration curve over equal bins of [0, 1], from low to high, without the empty bins.
    ///
    /// A bin holds its upper edge. The scores must be probabilities.
    pub fn calibration(&self, bins: usize) -> Result<Vec<CalibrationBin>> {
        let bins = Bins::new(bins)?;
        self.probabilities.clone()?;
        let mut sums = vec![[0.0; 3]; bins.count()];
        for (step, tie) in self.steps.iter().zip(&self.ties) {
            let [predicted, observed, weight] = &mut sums[bins.of(step.threshold)];
            *predicted += step.threshold * tie.total();
            *observed += tie.positives;
            *weight += tie.total();
        }
        let bin = |[predicted, observed, weight]: [f64; 3]| {
            (weight > 0.0).then(|| CalibrationBin {
                predicted: predicted / weight,
                observed: observed / weight,
                weight,
            })
        };
        Ok(sums.into_iter().filter_map(bin).collect())
    }

    /// The threshold at which a metric of labels is best; the highest, if several are.
    ///
    /// The metric is given the four cells of each confusion matrix as weighted rows, so it must
    /// honour weights. Thresholds at which it is undefined are passed over.
    pub fn best_threshold(&self, metric: &dyn Metric) -> Result<Cutoff> {
        let direction = metric.info().direction;
        let mut best: Result<Cutoff> = Err(Error::because("no threshold gives a score"));
        // No threshold lies above an infinite score.
        let unreachable = usize::from(self.steps[0].threshold == f64::INFINITY);
        for Step {
            threshold,
            true_positives,
            false_positives,
        } in self.steps_from_origin().skip(unreachable)
        {
            let cells = [
                self.all.negatives - false_positives,
                false_positives,
                self.all.positives - true_positives,
                true_positives,
            ];
            let sample = Sample::two_by_two(&cells);
            match (metric.score(&sample), &best) {
                (Err(error), _) if !error.is_undefined() => return Err(error),
                (Err(reason), Err(_)) => best = Err(reason),
                (Err(_), Ok(_)) => {}
                (Ok(score), Ok(leader)) if !direction.is_better(score, leader.score) => {}
                (Ok(score), _) => best = Ok(Cutoff { threshold, score }),
            }
        }
        best
    }
}
