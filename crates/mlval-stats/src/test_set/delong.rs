use mlval_metrics::{Metric, Outcomes, Sample, Shape};

use crate::bounds::{Comparison, informative, is_rounding};
use crate::distribution::{NORMAL, quantile};
use crate::error::{check_length, check_level};
use crate::resampling::variance;
use crate::{Difference, Error, Interval, Result};

/// DeLong's variance, interval and paired test for the area under a ROC curve.
///
/// These are the textbook forms, which are too sure near an AUC of 1 or with few positives.
/// [`test_set_interval`](crate::test_set_interval) widens them there.
///
/// ```
/// use mlval_stats::DeLong;
///
/// let truth = [true, true, true, false, false, false];
/// let a = DeLong::new(&truth, &[0.9, 0.8, 0.3, 0.4, 0.2, 0.1])?;
/// let b = DeLong::new(&truth, &[0.9, 0.2, 0.3, 0.4, 0.8, 0.1])?;
/// assert!(a.interval(0.95)?.contains(a.auc()) && a.variance() > 0.0);
/// assert!(a.compare(&b, 0.95)?.p > 0.05);
/// # Ok::<(), mlval_stats::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct DeLong {
    truth: Vec<bool>,
    /// For each row, the share of the other class that it is ranked rightly against.
    placements: Vec<f64>,
}

impl DeLong {
    /// Ranks the rows once. Higher scores mean `true`; each class needs two rows.
    pub fn new(truth: &[bool], scores: &[f64]) -> Result<Self> {
        check_length("scores", scores.len(), truth.len())?;
        if let Some(at) = scores.iter().position(|score| score.is_nan()) {
            return Err(Error::Invalid(format!(
                "`scores` is NaN at position {at}; give each row a number"
            )));
        }
        let positives = truth.iter().filter(|&&positive| positive).count();
        let negatives = truth.len() - positives;
        if positives.min(negatives) < 2 {
            return Err(Error::Undefined(format!(
                "DeLong's variance needs two rows of each class, not {positives} positive and {negatives} negative"
            )));
        }
        let mut ranked: Vec<(f64, usize)> = scores.iter().copied().zip(0..).collect();
        ranked.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));

        let mut placements = vec![0.0; truth.len()];
        let (mut positives_below, mut negatives_below) = (0.0, 0.0);
        for tied in ranked.chunk_by(|a, b| a.0 == b.0) {
            let tied_positives = tied.iter().filter(|&&(_, row)| truth[row]).count() as f64;
            let tied_negatives = tied.len() as f64 - tied_positives;
            let of_positive = (negatives_below + tied_negatives / 2.0) / negatives as f64;
            let of_negative = 1.0 - (positives_below + tied_positives / 2.0) / positives as f64;
            for &(_, row) in tied {
                placements[row] = if truth[row] { of_positive } else { of_negative };
            }
            positives_below += tied_positives;
            negatives_below += tied_negatives;
        }
        Ok(Self {
            truth: truth.to_vec(),
            placements,
        })
    }

    /// The area under the curve; ties count half.
    pub fn auc(&self) -> f64 {
        let positives = self.of_class(true, &self.placements);
        positives.iter().sum::<f64>() / positives.len() as f64
    }

    /// The variance of the area. It is 0 when the area is 0 or 1.
    pub fn variance(&self) -> f64 {
        self.variance_of(&self.placements)
    }

    /// The normal interval, clipped to [0, 1]; an error where it would have no width.
    pub fn interval(&self, level: f64) -> Result<Interval> {
        check_level(level)?;
        let reach = quantile(level, NORMAL) * self.variance().sqrt();
        informative(Interval::around(self.auc(), reach).clipped((0.0, 1.0)))
    }

    /// The paired test of this area minus another on the same rows.
    pub fn compare(&self, other: &Self, level: f64) -> Result<Difference> {
        check_level(level)?;
        let error = self.paired_error(other)?;
        if is_rounding(error, 1.0) {
            return Err(Error::no_variation());
        }
        let comparison = Comparison {
            difference: self.auc() - other.auc(),
            level,
            range: (0.0, 1.0),
        };
        Ok(comparison.t_test(error, NORMAL))
    }

    /// For a metric that is the AUC of two classes.
    pub(super) fn of_metric(metric: &dyn Metric, sample: &Sample<'_>) -> Option<Self> {
        let Outcomes::Classes {
            classes: 2,
            positive: positive @ (0 | 1),
            truth,
            scores: Some(scores),
            ..
        } = sample.outcomes
        else {
            return None;
        };
        if !matches!(metric.info().shape, Shape::Auc) {
            return None;
        }
        let truth: Vec<bool> = truth
            .iter()
            .map(|&class| class as usize == positive)
            .collect();
        let scores: Vec<f64> = scores
            .values
            .chunks_exact(2)
            .map(|row| row[positive])
            .collect();
        Self::new(&truth, &scores).ok()
    }

    pub(super) fn paired_error(&self, other: &Self) -> Result<f64> {
        if self.truth != other.truth {
            return Err(Error::Invalid(
                "the two curves differ in their truth; score both models on the same rows in the same order".into(),
            ));
        }
        let gaps: Vec<f64> = self
            .placements
            .iter()
            .zip(&other.placements)
            .map(|(a, b)| a - b)
            .collect();
        Ok(self.variance_of(&gaps).sqrt())
    }

    fn variance_of(&self, placements: &[f64]) -> f64 {
        let part = |class| {
            let values = self.of_class(class, placements);
            variance(&values) / values.len() as f64
        };
        part(true) + part(false)
    }

    fn of_class(&self, class: bool, values: &[f64]) -> Vec<f64> {
        let rows = self.truth.iter().zip(values);
        rows.filter(|(truth, _)| **truth == class)
            .map(|(_, &value)| value)
            .collect()
    }
}
