use mlval_metrics::{Metric, Outcomes, Sample};

use super::units::weight;
use super::{Bootstrap, Spread, Statistic, Units, jackknife};
use crate::bounds::is_rounding;
use crate::{Error, Result};

/// So many copies of one row drown out another in any quantile, and in no mean.
const CROWD: u32 = 1000;
/// A quantile's bootstrap visits about this many rows, within the bounds on its replicates.
const ROW_VISITS: usize = 4_000_000;
const REPLICATES: (usize, usize) = (100, 500);

/// The spread of a statistic, by the cheapest method that is valid for its metric.
pub(crate) fn spread(statistic: &Statistic<'_>, units: &Units) -> Result<Spread> {
    if Response::of(statistic.metric, &statistic.sample).bounded()? == Response::Smooth {
        return jackknife(statistic, units);
    }
    let replicates = (ROW_VISITS / units.of.len()).clamp(REPLICATES.0, REPLICATES.1);
    let scores = Bootstrap::new(0)
        .replicates(replicates)
        .run(statistic, units)?;
    Ok(Spread::of_replicates(&scores, units.count))
}

/// How a metric responds to one row among many, which decides how its spread can be measured.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Response {
    /// A little, as a mean does.
    Smooth,
    /// Not at all or by a jump, as a median does. Deleting single rows cannot measure its spread.
    Quantile,
    /// One row decides, as in a maximum. No resampling can tell what unseen rows would do.
    Extreme,
}

impl Response {
    /// Tries the metric on the best and the worst predicted number, so a user's own is known too.
    pub fn of(metric: &dyn Metric, sample: &Sample<'_>) -> Self {
        Self::probe(metric, sample).unwrap_or(Self::Smooth)
    }

    /// Fails if the rows can give no interval for such a score.
    pub fn bounded(self) -> Result<Self> {
        match self {
            Self::Extreme => Err(Error::Undefined(
                "the score is that of the worst row, and no sample can bound the rows that it lacks".into(),
            )),
            other => Ok(other),
        }
    }

    fn probe(metric: &dyn Metric, sample: &Sample<'_>) -> Option<Self> {
        let Outcomes::Values { truth, predicted } = sample.outcomes else {
            return None;
        };
        let rows = || (0..truth.len()).filter(|&row| weight(sample, row) > 0.0);
        let error = |row: usize| (truth[row] - predicted[row]).abs();
        let by_error = |a: &usize, b: &usize| error(*a).total_cmp(&error(*b));
        let pair = [rows().min_by(by_error)?, rows().max_by(by_error)?];
        let (truth, predicted) = (pair.map(|row| truth[row]), pair.map(|row| predicted[row]));
        let rescore = metric.resampler(&Sample::values(&truth, &predicted)).ok()?;
        let same = |a: [u32; 2], b: [u32; 2]| {
            let (a, b) = (rescore(&a).ok()?, rescore(&b).ok()?);
            Some(is_rounding((a - b).abs(), a))
        };
        let [best, worst, mostly_best, mostly_worst] = [[1, 0], [0, 1], [CROWD, 1], [1, CROWD]];
        if same(best, worst)? {
            None
        } else if same(mostly_best, mostly_worst)? && same(mostly_best, worst)? {
            Some(Self::Extreme)
        } else if same(mostly_best, best)? && same(mostly_worst, worst)? {
            Some(Self::Quantile)
        } else {
            None
        }
    }
}
