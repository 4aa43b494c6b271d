use mlval_metrics::metric::{Accuracy, MaxError};
use mlval_metrics::{Metric, Outcomes, Sample, Scores};

use crate::{Result, TestSet};

/// What a model that ignores its input says on every row.
///
/// ```
/// use mlval_audit::{Baseline, ConstantAnswer, TestSet};
///
/// let test = TestSet::new(mlval_metrics::Sample::values(&[1.0, 3.0], &[0.0, 0.0]));
/// assert_eq!(Baseline::of(test)?.answer(), ConstantAnswer::Mean(2.0));
/// # Ok::<(), mlval_audit::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ConstantAnswer {
    /// The class with the most weight; the first on a tie.
    Class(usize),
    /// The weighted mean of the truth.
    Mean(f64),
}

/// The predictions of a model that always gives the commonest answer, or the mean. Its
/// probabilities are the classes' shares.
///
/// ```
/// use mlval_audit::{Baseline, ConstantAnswer, TestSet};
/// use mlval_metrics::{Sample, metric::Accuracy};
///
/// let baseline = Baseline::of(TestSet::new(Sample::classes(2, &[0, 0, 0, 1], &[0, 1, 0, 1])))?;
/// assert_eq!(baseline.answer(), ConstantAnswer::Class(0));
/// assert_eq!(baseline.view().estimate(&Accuracy)?.value, 0.75);
/// # Ok::<(), mlval_audit::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Baseline<'a> {
    test: TestSet<'a>,
    answer: ConstantAnswer,
    labels: Vec<u32>,
    /// The shares on each row, if the model has scores to set them against; or the mean.
    numbers: Vec<f64>,
}

impl<'a> Baseline<'a> {
    /// The baseline on the rows of `test`.
    pub fn of(test: TestSet<'a>) -> Result<Self> {
        let (rows, weights) = (test.sample.len(), test.weights()?);
        let total: f64 = weights.iter().sum();
        // Any score checks the codes, the values and the weights.
        let (answer, labels, numbers) = match test.sample.outcomes {
            Outcomes::Values { truth, .. } => {
                // The model's errors may overflow, and are no concern of the baseline.
                MaxError.score(&Sample::values(truth, truth).with_weights(&weights))?;
                let mean = truth
                    .iter()
                    .zip(weights)
                    .map(|(y, w)| y * (w / total))
                    .sum();
                (ConstantAnswer::Mean(mean), Vec::new(), vec![mean; rows])
            }
            Outcomes::Classes {
                classes,
                truth,
                scores,
                ..
            } => {
                Accuracy.score(&test.sample)?;
                let mut shares = vec![0.0; classes];
                for (&class, weight) in truth.iter().zip(weights) {
                    shares[class as usize] += weight;
                }
                shares.iter_mut().for_each(|share| *share /= total);
                let commonest = (0..classes)
                    .rev()
                    .max_by(|&a, &b| shares[a].total_cmp(&shares[b]));
                let commonest = commonest.unwrap_or(0);
                let numbers = scores.map_or(Vec::new(), |_| shares.repeat(rows));
                (
                    ConstantAnswer::Class(commonest),
                    vec![commonest as u32; rows],
                    numbers,
                )
            }
        };
        Ok(Self {
            test,
            answer,
            labels,
            numbers,
        })
    }

    /// What it always says.
    pub fn answer(&self) -> ConstantAnswer {
        self.answer
    }

    /// The same rows, with its predictions in place of the model's.
    pub fn view(&self) -> TestSet<'_> {
        let mut outcomes = self.test.sample.outcomes;
        match &mut outcomes {
            Outcomes::Values { predicted, .. } => *predicted = &self.numbers,
            Outcomes::Classes {
                predicted, scores, ..
            } => {
                *predicted = &self.labels;
                *scores = scores.map(|_| Scores {
                    values: &self.numbers,
                    probabilities: true,
                });
            }
        }
        let sample = Sample {
            outcomes,
            ..self.test.sample
        };
        TestSet {
            sample,
            ..self.test
        }
    }
}
