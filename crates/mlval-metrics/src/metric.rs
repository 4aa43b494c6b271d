//! The built-in metrics.

use crate::error::{NO_NEGATIVES, NO_POSITIVES, NO_WEIGHT};
use crate::{
    Direction, Error, Info, Metric, Needs, Outcomes, Pooling, Result, Sample, Shape, check,
};

fn mean(sample: &Sample<'_>, value: impl Fn(usize) -> f64) -> Result<f64> {
    let weight = |row: usize| sample.weights.map_or(1.0, |weights| weights[row]);
    let total: f64 = (0..sample.len()).map(weight).sum();
    if total == 0.0 {
        return Err(NO_WEIGHT);
    }
    Ok((0..sample.len())
        .map(|row| weight(row) * value(row))
        .sum::<f64>()
        / total)
}

fn values<'a>(sample: &Sample<'a>) -> Result<(&'a [f64], &'a [f64])> {
    sample.check()?;
    match sample.outcomes {
        Outcomes::Values { truth, predicted } => Ok((truth, predicted)),
        Outcomes::Classes { .. } => Err(Error::invalid("this metric needs numbers, not classes")),
    }
}

/// The share of rows predicted correctly.
#[derive(Clone, Copy, Debug)]
pub struct Accuracy;

impl Metric for Accuracy {
    fn info(&self) -> Info {
        Info::new("accuracy", Needs::Labels, Direction::Higher, (0.0, 1.0))
            .shaped(Shape::Proportion)
    }

    fn score(&self, sample: &Sample<'_>) -> Result<f64> {
        sample.check()?;
        let Outcomes::Classes {
            truth, predicted, ..
        } = sample.outcomes
        else {
            return Err(Error::invalid("accuracy needs classes, not numbers"));
        };
        mean(sample, |row| f64::from(truth[row] == predicted[row]))
    }

    fn trials(&self, sample: &Sample<'_>) -> Option<Vec<Option<bool>>> {
        let Outcomes::Classes {
            truth, predicted, ..
        } = sample.outcomes
        else {
            return None;
        };
        Some(
            truth
                .iter()
                .zip(predicted)
                .map(|(t, p)| Some(t == p))
                .collect(),
        )
    }
}

/// The area under the ROC curve of two classes.
#[derive(Clone, Copy, Debug)]
pub struct RocAuc;

impl Metric for RocAuc {
    fn info(&self) -> Info {
        Info::new("roc-auc", Needs::Scores, Direction::Higher, (0.0, 1.0))
            .shaped(Shape::Auc)
            .pooled(Pooling::Never)
    }

    fn score(&self, sample: &Sample<'_>) -> Result<f64> {
        sample.check()?;
        let Outcomes::Classes {
            classes: 2,
            positive,
            truth,
            scores: Some(scores),
            ..
        } = sample.outcomes
        else {
            return Err(Error::invalid("roc-auc needs the scores of two classes"));
        };
        if scores.probabilities {
            check::probabilities(scores.values)?
        } else {
            check::scores(scores.values)?
        }
        let score = |row: usize| scores.values[2 * row + positive];
        let mut order: Vec<usize> = (0..truth.len()).collect();
        order.sort_by(|&a, &b| score(a).total_cmp(&score(b)));
        let (mut pairs, mut below) = (0.0, [0.0; 2]);
        for tie in order.chunk_by(|&a, &b| score(a) == score(b)) {
            let mut mass = [0.0; 2];
            for &row in tie {
                mass[usize::from(truth[row] as usize == positive)] +=
                    sample.weights.map_or(1.0, |w| w[row]);
            }
            pairs += mass[1] * (below[0] + mass[0] / 2.0);
            below = [below[0] + mass[0], below[1] + mass[1]];
        }
        match below {
            [_, 0.0] => Err(NO_POSITIVES),
            [0.0, _] => Err(NO_NEGATIVES),
            [negatives, positives] => Ok(pairs / (negatives * positives)),
        }
    }
}

/// The root of the mean squared error.
#[derive(Clone, Copy, Debug)]
pub struct Rmse;

impl Metric for Rmse {
    fn info(&self) -> Info {
        Info::new(
            "rmse",
            Needs::Values,
            Direction::Lower,
            (0.0, f64::INFINITY),
        )
    }

    fn score(&self, sample: &Sample<'_>) -> Result<f64> {
        let (truth, predicted) = values(sample)?;
        mean(sample, |row| (truth[row] - predicted[row]).powi(2)).map(f64::sqrt)
    }
}

/// The share of the truth's variance that the predictions account for.
#[derive(Clone, Copy, Debug)]
pub struct R2;

impl Metric for R2 {
    fn info(&self) -> Info {
        Info::new(
            "r2",
            Needs::Values,
            Direction::Higher,
            (f64::NEG_INFINITY, 1.0),
        )
        .pooled(Pooling::Always)
    }

    fn score(&self, sample: &Sample<'_>) -> Result<f64> {
        let (truth, predicted) = values(sample)?;
        let centre = mean(sample, |row| truth[row] - truth[0])?;
        let variance = mean(sample, |row| (truth[row] - truth[0] - centre).powi(2))?;
        if variance == 0.0 {
            return Err(Error::because("the truth is constant"));
        }
        Ok(1.0 - mean(sample, |row| (truth[row] - predicted[row]).powi(2))? / variance)
    }
}
