use crate::curve::bins::Bins;
use crate::error::{NO_WEIGHT, ratio};
use crate::registry::{Entry, Parameter, plain};
use crate::support::{others, reweighting, with_buffer};
use crate::view::Scored;
use crate::{Direction, Float, Info, Metric, Needs, Pooling, Resampler, Result, Sample, Truth};

/// The expected calibration error: the gap between the mean probability and the observed share in
/// equal bins, averaged by their rows.
///
/// Two classes are judged by the probability of the positive one, and more by the highest
/// probability in each row. Small samples inflate it, so folds are always pooled.
///
/// ```
/// use mlval_metrics::{metric::CalibrationError, multiclass_score};
///
/// let error = CalibrationError::default();
/// assert_eq!(multiclass_score(&["a"], &[0.75, 0.25, 0.0], &["a", "b", "c"], &error), Ok(0.25));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct CalibrationError {
    bins: Bins,
}

/// Ten bins.
impl Default for CalibrationError {
    fn default() -> Self {
        Self { bins: Bins::TEN }
    }
}

impl CalibrationError {
    /// Uses this many equal bins of [0, 1], each of which holds its upper edge.
    pub fn new(bins: usize) -> Result<Self> {
        Ok(Self {
            bins: Bins::new(bins)?,
        })
    }

    /// A row's bin, and its outcome less its probability.
    fn gap(&self, scored: &Scored<'_>, row: usize) -> (usize, f64) {
        let (probability, outcome) = match scored.positive {
            Some(class) => (
                scored.score(row, class),
                f64::from(u8::from(scored.truth(row) == class)),
            ),
            None => (
                scored.row(row).iter().copied().fold(0.0, f64::max),
                scored.in_top(row, 1),
            ),
        };
        self.binned(outcome, probability)
    }

    fn binned(&self, outcome: f64, probability: f64) -> (usize, f64) {
        (self.bins.of(probability), outcome - probability)
    }

    fn gaps(&self, sample: &Sample<'_>) -> Result<Vec<(usize, f64)>> {
        let scored = sample.probabilities_for(self)?;
        Ok((0..sample.len())
            .map(|row| self.gap(&scored, row))
            .collect())
    }

    fn weighted(
        &self,
        gaps: impl Iterator<Item = (usize, f64)>,
        weight: impl Fn(usize) -> f64,
    ) -> Result<f64> {
        with_buffer(self.bins.count(), |sums: &mut [f64]| {
            let total = fill(sums, gaps, weight);
            ratio(sums.iter().map(|sum| sum.abs()).sum(), total, NO_WEIGHT)
        })
    }
}

/// Adds each row's weighted gap to its bin, and returns the weight of all rows.
fn fill(
    sums: &mut [f64],
    gaps: impl Iterator<Item = (usize, f64)>,
    weight: impl Fn(usize) -> f64,
) -> f64 {
    let mut total = 0.0;
    for (row, (bin, gap)) in gaps.enumerate() {
        sums[bin] += weight(row) * gap;
        total += weight(row);
    }
    total
}

impl Metric for CalibrationError {
    fn info(&self) -> Info {
        let name = match self.bins.count() {
            10 => "calibration-error".to_owned(),
            bins => format!("calibration-error bins={bins}"),
        };
        Info::new(name, Needs::Probabilities, Direction::Lower, (0.0, 1.0)).pooled(Pooling::Always)
    }

    fn score(&self, sample: &Sample<'_>) -> Result<f64> {
        let scored = sample.probabilities_for(self)?;
        self.weighted((0..sample.len()).map(|row| self.gap(&scored, row)), |row| {
            sample.weight(row)
        })
    }

    fn without_each_row(&self, sample: &Sample<'_>) -> Option<Vec<f64>> {
        let gaps = self.gaps(sample).ok()?;
        let mut sums = vec![0.0; self.bins.count()];
        fill(&mut sums, gaps.iter().copied(), |row| sample.weight(row));
        let other_bins = others::summed(sums.len(), |bin| [sums[bin].abs()]);
        let own_bin = others::summed_in_group(gaps.len(), sums.len(), |row| {
            (gaps[row].0, [sample.weight(row) * gaps[row].1])
        });
        let totals = others::summed(gaps.len(), |row| [sample.weight(row)]);
        let without =
            |row: usize| (other_bins[gaps[row].0][0] + own_bin[row][0].abs()) / totals[row][0];
        Some((0..gaps.len()).map(without).collect())
    }

    fn resampler<'a>(&'a self, sample: &Sample<'a>) -> Result<Resampler<'a>> {
        let gaps = self.gaps(sample)?;
        Ok(reweighting(sample, move |drawn| {
            self.weighted(gaps.iter().copied(), |row| drawn.weight(row))
        }))
    }
}

/// The calibration error of the probabilities of `true`. See [`metric::CalibrationError`](CalibrationError).
///
/// ```
/// let score = mlval_metrics::calibration_error(&[true, false], &[0.9, 0.2], 10)?;
/// assert!((score - 0.15).abs() < 1e-4);
/// # Ok::<(), mlval_metrics::Error>(())
/// ```
pub fn calibration_error<'a>(
    truth: impl Into<Truth<'a, bool>>,
    probabilities: &[impl Float],
    bins: usize,
) -> Result<f64> {
    let (truth, metric) = (truth.into(), CalibrationError::new(bins)?);
    truth.check_probabilities(probabilities)?;
    let gap = |(&truth, &p)| metric.binned(f64::from(u8::from(truth)), Into::into(p));
    let gaps = truth.values.iter().zip(probabilities).map(gap);
    metric.weighted(gaps, |row| truth.weight(row))
}

pub(crate) const ENTRIES: &[Entry] = &[Entry {
    name: "calibration-error",
    summary: "mean gap between probability and observed share",
    parameters: &[Parameter::new("bins", "the number of bins (10)")],
    build: |p| plain(CalibrationError::new(p.count("bins", 10)?)?),
}];
