use mlval_metrics::{Metric, Outcomes, Resampler, Sample};

use super::Units;
use crate::error::{check_finite, check_length};
use crate::{Error, Result};

/// What is resampled: one model's score, or its lead over a rival on the same rows.
#[derive(Clone, Copy)]
pub(crate) struct Statistic<'a> {
    pub metric: &'a dyn Metric,
    pub sample: Sample<'a>,
    rival: Option<Sample<'a>>,
    /// The statistic on all rows.
    pub value: f64,
    /// The size of the scores behind it, which sets the size of rounding errors.
    pub magnitude: f64,
}

impl<'a> Statistic<'a> {
    pub fn score(metric: &'a dyn Metric, sample: &Sample<'a>) -> Result<Self> {
        check_shape(sample)?;
        let value = metric.score(sample)?;
        if !value.is_finite() {
            return Err(Error::Undefined(format!("the score is {value}")));
        }
        Ok(Self {
            metric,
            sample: *sample,
            rival: None,
            value,
            magnitude: value.abs(),
        })
    }

    pub fn difference(metric: &'a dyn Metric, a: &Sample<'a>, b: &Sample<'a>) -> Result<Self> {
        let (first, second) = (Self::score(metric, a)?, Self::score(metric, b)?);
        let same_truth = match (a.outcomes, b.outcomes) {
            (Outcomes::Classes { truth, .. }, Outcomes::Classes { truth: other, .. }) => {
                truth == other
            }
            (Outcomes::Values { truth, .. }, Outcomes::Values { truth: other, .. }) => {
                truth == other
            }
            _ => false,
        };
        if !same_truth || a.weights != b.weights {
            return Err(Error::Invalid(
                "`a` and `b` differ in their truth or weights; score both models on the same rows in the same order".into(),
            ));
        }
        Ok(Self {
            rival: Some(*b),
            value: first.value - second.value,
            magnitude: first.magnitude.max(second.magnitude),
            ..first
        })
    }

    /// The statistic on these rows, or all, without each of them, if the metric has that fast path.
    pub fn without_each_of(&self, rows: Option<&[usize]>) -> Option<Vec<f64>> {
        let deleted = |sample: &Sample<'_>| {
            let selected = rows.map(|rows| sample.select(rows));
            let sample = selected.as_ref().map_or(*sample, |rows| rows.view());
            (self.metric.without_each_row(&sample)).filter(|scores| scores.len() == sample.len())
        };
        let mut scores = deleted(&self.sample)?;
        if let Some(rival) = &self.rival {
            for (score, other) in scores.iter_mut().zip(deleted(rival)?) {
                *score -= other;
            }
        }
        Some(scores)
    }

    /// The statistic without each unit, if the metric has a shortcut and all of them are defined.
    pub fn without_each_unit(&self, units: &Units) -> Option<Vec<f64>> {
        let deleted = |sample| {
            self.metric
                .without_each_group(sample, &units.of, units.count)
        };
        let mut scores = deleted(&self.sample)?;
        if let Some(rival) = &self.rival {
            for (score, other) in scores.iter_mut().zip(deleted(rival)?) {
                *score -= other;
            }
        }
        scores.iter().all(|s| s.is_finite()).then_some(scores)
    }

    pub fn resampler(&self) -> Result<Resampler<'a>> {
        let first = self.metric.resampler(&self.sample)?;
        let Some(rival) = &self.rival else {
            return Ok(first);
        };
        let second = self.metric.resampler(rival)?;
        Ok(Box::new(move |counts| Ok(first(counts)? - second(counts)?)))
    }
}

/// Checks what this crate indexes by, since a user's metric may check nothing.
fn check_shape(sample: &Sample<'_>) -> Result<()> {
    let rows = sample.len();
    match sample.outcomes {
        Outcomes::Values { predicted, .. } => check_length("predicted", predicted.len(), rows)?,
        Outcomes::Classes {
            classes,
            truth,
            predicted,
            scores,
            ..
        } => {
            check_length("predicted", predicted.len(), rows)?;
            if let Some(scores) = scores {
                check_length("scores", scores.values.len(), rows.saturating_mul(classes))?;
            }
            if let Some(code) = truth.iter().find(|&&code| code as usize >= classes) {
                return Err(Error::Invalid(format!(
                    "`truth` holds the code {code}; the codes of {classes} classes must be below {classes}"
                )));
            }
        }
    }
    if let Some(weights) = sample.weights {
        check_length("weights", weights.len(), rows)?;
        check_finite("weights", weights)?;
    }
    Ok(())
}
