use mlval_metrics::{Metric, Needs, Outcomes, Pooling, Sample, Shape};

use super::units::{Units, weight};

/// How much data stands behind a score. Unequal weights make the counts smaller.
#[derive(Clone, Copy)]
pub(crate) struct Evidence {
    /// The rows of data, however often each was predicted.
    pub rows: f64,
    /// The units that a perfect score rests on: all for accuracy, else those of the rarest class.
    pub scarcest: f64,
    /// Whether rows score by degrees, as in the Brier score, and so vary less than coin tosses.
    pub graded: bool,
}

impl Evidence {
    pub fn new(metric: &dyn Metric, sample: &Sample<'_>, rows: &Units, units: &Units) -> Self {
        let everything = || 0..sample.len();
        let scarcest = match proportion_trials(metric, sample) {
            Some(trials) => {
                let counted = effective_count(
                    sample,
                    units,
                    everything().filter(|&at| trials[at].is_some()),
                );
                if trials.iter().all(Option::is_some) {
                    counted
                } else {
                    counted.min(rarest_class(sample, units))
                }
            }
            None => rarest_class(sample, units),
        };
        let info = metric.info();
        Self {
            rows: effective_count(sample, rows, everything()),
            scarcest,
            graded: info.needs == Needs::Probabilities && info.pooling == Pooling::WhenUndefined,
        }
    }

    /// For a proportion with these trials, which rests on its denominator alone.
    pub fn of_trials(sample: &Sample<'_>, trials: &[Option<bool>], units: &Units) -> Self {
        let counted = || (0..sample.len()).filter(|&at| trials[at].is_some());
        Self {
            rows: effective_count(sample, &Units::each_row(sample), counted()),
            scarcest: effective_count(sample, units, counted()),
            graded: false,
        }
    }
}

/// The trials of a metric that is a plain share of rows.
pub(crate) fn proportion_trials(
    metric: &dyn Metric,
    sample: &Sample<'_>,
) -> Option<Vec<Option<bool>>> {
    if !matches!(metric.info().shape, Shape::Proportion) {
        return None;
    }
    metric
        .trials(sample)
        .filter(|trials| trials.len() == sample.len())
}

/// Then an effective count is a plain one.
fn is_unweighted_rows(sample: &Sample<'_>, units: &Units) -> bool {
    sample.weights.is_none() && units.are_single()
}

fn rarest_class(sample: &Sample<'_>, units: &Units) -> f64 {
    let Outcomes::Classes { truth, .. } = sample.outcomes else {
        return effective_count(sample, units, 0..sample.len());
    };
    if is_unweighted_rows(sample, units) {
        let mut sizes = vec![0_usize; truth.iter().max().map_or(0, |&last| last as usize + 1)];
        truth.iter().for_each(|&class| sizes[class as usize] += 1);
        return sizes
            .into_iter()
            .filter(|&size| size > 0)
            .min()
            .unwrap_or(0) as f64;
    }
    let mut members: Vec<Vec<usize>> = Vec::new();
    for (at, &class) in truth.iter().enumerate() {
        members.resize_with(members.len().max(class as usize + 1), Vec::new);
        members[class as usize].push(at);
    }
    let mut totals = vec![0.0; units.count.max(1)];
    members
        .iter()
        .map(|rows| kish(sample, units, rows.iter().copied(), &mut totals))
        .filter(|&count| count > 0.0)
        .reduce(f64::min)
        .unwrap_or(0.0)
}

fn effective_count(
    sample: &Sample<'_>,
    units: &Units,
    rows: impl Iterator<Item = usize> + Clone,
) -> f64 {
    if is_unweighted_rows(sample, units) {
        return rows.count() as f64;
    }
    kish(sample, units, rows, &mut vec![0.0; units.count.max(1)])
}

/// (Σw)²/Σw² over the units' total weights. `totals` is scratch space, all zero before and after.
fn kish(
    sample: &Sample<'_>,
    units: &Units,
    rows: impl Iterator<Item = usize> + Clone,
    totals: &mut [f64],
) -> f64 {
    let mut sum = 0.0;
    for at in rows.clone() {
        totals[units.of[at] as usize] += weight(sample, at);
        sum += weight(sample, at);
    }
    if sum == 0.0 {
        return 0.0;
    }
    // Shares, since the square of a weight may overflow.
    let squared_shares =
        rows.map(|at| (std::mem::take(&mut totals[units.of[at] as usize]) / sum).powi(2));
    squared_shares.sum::<f64>().recip()
}
