//! Metrics that set the errors against the variance of the truth.

use crate::error::{NO_WEIGHT, ratio};
use crate::support::{others, reweighting, sums, weigh};
use crate::{Error, Metric, Resampler, Result, Sample};

pub(crate) trait VarianceShare: Metric {
    /// The sum of squares that counts against the predictions.
    fn unexplained(&self, errors: Moments) -> f64;
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Moments {
    pub weight: f64,
    pub mean: f64,
    /// The weighted sum of squares about the mean.
    pub squares: f64,
}

impl Moments {
    /// The moments of the truth and of the errors.
    fn of((truth, predicted): (&[f64], &[f64]), weight: impl Fn(usize) -> f64) -> [Self; 2] {
        let values = |row: usize| [truth[row], truth[row] - predicted[row]];
        // Measured from one of its own values, a constant has a variance of exactly zero.
        let Some(origin) = (0..truth.len()).find(|&row| weight(row) > 0.0).map(values) else {
            return [Self::default(); 2];
        };
        let [first, second, total] = sums(0..truth.len(), &|row| {
            let (weight, values) = (weight(row), values(row));
            [
                weigh(weight, values[0] - origin[0]),
                weigh(weight, values[1] - origin[1]),
                weight,
            ]
        });
        let shift = [first / total, second / total];
        let squares = sums(0..truth.len(), &|row| {
            let (weight, values) = (weight(row), values(row));
            [0, 1].map(|at| weigh(weight, (values[at] - origin[at] - shift[at]).powi(2)))
        });
        [0, 1].map(|at| Self {
            weight: total,
            mean: origin[at] + shift[at],
            squares: squares[at],
        })
    }

    fn merge(self, other: Self) -> Self {
        let (heavy, light) = if self.weight >= other.weight {
            (self, other)
        } else {
            (other, self)
        };
        if light.weight == 0.0 {
            return heavy;
        }
        let weight = heavy.weight + light.weight;
        let gap = light.mean - heavy.mean;
        let step = gap * (light.weight / weight);
        Self {
            weight,
            mean: heavy.mean + step,
            squares: heavy.squares + light.squares + gap * step * heavy.weight,
        }
    }
}

fn share(metric: &impl VarianceShare, [truth, errors]: [Moments; 2]) -> Result<f64> {
    if truth.weight == 0.0 {
        return Err(NO_WEIGHT);
    }
    let constant = Error::because("the truth is constant, so there is no variance to explain");
    Ok(1.0 - ratio(metric.unexplained(errors), truth.squares, constant)?)
}

pub(crate) fn score(metric: &impl VarianceShare, sample: &Sample<'_>) -> Result<f64> {
    let columns = sample.numbers_for(metric)?;
    let moments = match sample.weights {
        None => Moments::of(columns, |_| 1.0),
        Some(weights) => Moments::of(columns, |row| weights[row]),
    };
    share(metric, moments)
}

pub(crate) fn without_each_row(
    metric: &impl VarianceShare,
    sample: &Sample<'_>,
) -> Result<Vec<f64>> {
    let (truth, predicted) = sample.numbers_for(metric)?;
    // A large offset would take the digits of the running means.
    let centre = Moments::of((truth, predicted), |row| sample.weight(row))[0].mean;
    let item = |row: usize| {
        [truth[row] - centre, truth[row] - predicted[row]].map(|mean| Moments {
            weight: sample.weight(row),
            mean,
            squares: 0.0,
        })
    };
    let others = others::merged(truth.len(), [Moments::default(); 2], item, |a, b| {
        [a[0].merge(b[0]), a[1].merge(b[1])]
    });
    Ok(others
        .into_iter()
        .map(|moments| share(metric, moments).unwrap_or(f64::NAN))
        .collect())
}

pub(crate) fn resampler<'a>(
    metric: &'a impl VarianceShare,
    sample: &Sample<'a>,
) -> Result<Resampler<'a>> {
    let columns = sample.numbers_for(metric)?;
    Ok(reweighting(sample, move |drawn| {
        share(metric, Moments::of(columns, |row| drawn.weight(row)))
    }))
}
