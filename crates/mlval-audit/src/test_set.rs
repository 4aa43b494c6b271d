use mlval_metrics::{Metric, OwnedSample, Sample};
use mlval_stats::{Confidence, Difference, Interval, test_set_difference, test_set_estimate};

use crate::{Error, Result};

/// The level of every interval that is not corrected for others beside it.
pub(crate) const LEVEL: f64 = 0.95;

/// A fixed model's predictions on rows that it is judged by.
///
/// ```
/// use mlval_metrics::{Sample, metric::Accuracy};
///
/// let test = mlval_audit::TestSet::new(Sample::classes(2, &[0, 1, 1], &[0, 1, 1]));
/// let accuracy = test.estimate(&Accuracy)?;
/// assert_eq!(accuracy.value, 1.0);
/// assert!((accuracy.interval?.low - 0.2924).abs() < 1e-4);
/// # Ok::<(), mlval_audit::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct TestSet<'a> {
    /// The truth, the predictions and any weights.
    pub sample: Sample<'a>,
    /// Each row's group, such as its patient, if only whole groups are independent.
    pub groups: Option<&'a [u32]>,
    /// Fixes the bootstrap.
    pub seed: u64,
}

/// A score, with its interval or the reason why it has none.
///
/// ```
/// use mlval_audit::{TestSet};
/// use mlval_metrics::{Sample, metric::Accuracy};
///
/// let perfect = TestSet::new(Sample::classes(2, &[1; 50], &[1; 50]));
/// let estimate = perfect.estimate(&Accuracy)?;
/// assert!(estimate.value == 1.0 && estimate.interval?.low < 0.95);
/// # Ok::<(), mlval_audit::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Estimate {
    /// The score on the rows at hand.
    pub value: f64,
    /// Where the score lies on the population that they were drawn from.
    pub interval: Result<Interval>,
}

impl<'a> TestSet<'a> {
    /// Independent rows, and the seed 0.
    pub fn new(sample: Sample<'a>) -> Self {
        Self {
            sample,
            groups: None,
            seed: 0,
        }
    }

    /// The score with its 95% interval. A proportion takes Clopper and Pearson's, as in a claim,
    /// so that one number never has two intervals.
    pub fn estimate(&self, metric: &dyn Metric) -> Result<Estimate> {
        self.estimate_at(metric, LEVEL)
    }

    pub(crate) fn estimate_at(&self, metric: &dyn Metric, level: f64) -> Result<Estimate> {
        let confidence = Confidence { level, exact: true };
        match test_set_estimate(metric, &self.sample, self.groups, self.seed, confidence)? {
            (_, Err(error)) if !error.is_undefined() => Err(error),
            (value, interval) => Ok(Estimate { value, interval }),
        }
    }

    /// The paired test of this score minus a rival's on the same rows.
    pub fn lead_over(&self, rival: &Sample<'_>, metric: &dyn Metric) -> Result<Difference> {
        test_set_difference(metric, &self.sample, rival, self.groups, self.seed)
    }

    /// Copies these rows, with their weights and groups.
    pub fn select(&self, rows: &[usize]) -> Result<Subset> {
        let count = self.sample.len();
        self.groups
            .map_or(Ok(()), |groups| self.check_length("groups", groups.len()))?;
        if let Some(row) = rows.iter().find(|&&row| row >= count) {
            return Err(Error::Invalid(format!(
                "`rows` holds {row}; the indices of {count} rows must be below {count}"
            )));
        }
        if rows.is_empty() {
            return Err(Error::Undefined("no row is left".into()));
        }
        Ok(Subset {
            sample: self.sample.select(rows),
            groups: (self.groups).map(|groups| rows.iter().map(|&row| groups[row]).collect()),
            seed: self.seed,
        })
    }

    pub(crate) fn check_length(&self, name: &str, length: usize) -> Result<()> {
        let rows = self.sample.len();
        if length == rows {
            return Ok(());
        }
        Err(Error::Invalid(format!(
            "`{name}` has {length} values; give one for each of the {rows} rows"
        )))
    }

    /// Each row's weight.
    pub(crate) fn weights(&self) -> Result<Vec<f64>> {
        let weights = (self.sample.weights).map_or_else(|| vec![1.0; self.sample.len()], Vec::from);
        self.check_length("weights", weights.len())?;
        Ok(weights)
    }
}

/// Rows copied out of a [`TestSet`] by [`TestSet::select`].
///
/// ```
/// let test = mlval_audit::TestSet::new(mlval_metrics::Sample::values(&[1., 2., 3.], &[1., 2., 4.]));
/// assert_eq!(test.select(&[0, 2])?.view().sample.len(), 2);
/// # Ok::<(), mlval_audit::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Subset {
    sample: OwnedSample,
    groups: Option<Vec<u32>>,
    seed: u64,
}

impl Subset {
    /// Borrows the rows, to audit them.
    pub fn view(&self) -> TestSet<'_> {
        TestSet {
            sample: self.sample.view(),
            groups: self.groups.as_deref(),
            seed: self.seed,
        }
    }
}
