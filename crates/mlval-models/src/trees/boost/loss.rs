//! The squared, logistic and softmax losses: where a fit starts, their derivatives, and the way
//! from scores to predictions.

use mlval_core::{Error, Predictions, Result, Training, vectorised};
use mlval_data::Target;

use super::gradients::unrounded;
use crate::present::Present;
use crate::series;

/// Keeps every sum of weighted derivatives well inside single precision.
const HEAVIEST: f64 = 1e18;

pub(super) struct Loss {
    kind: Kind,
    /// A number on the scale of the scores, or a class's place among those that training has.
    targets: Vec<f32>,
    weights: Vec<f32>,
    start: Vec<f64>,
    /// The largest sum of hessians that an output has at the start.
    first_hessian: f64,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Squared,
    Logistic,
    Softmax,
}

/// Turns scores into predictions.
pub(super) enum Link {
    /// `(centre + score) * unit`, so that single precision serves targets of any size and offset.
    Values {
        centre: f64,
        unit: f64,
    },
    Classes(Present),
}

impl Loss {
    pub fn new(train: &Training) -> Result<(Self, Link)> {
        let ones = || vec![1.0; train.rows()];
        let weights = train.weights().map_or_else(ones, <[f64]>::to_vec);
        let total: f64 = weights.iter().sum();
        if total > HEAVIEST {
            return Err(Error::fit(format!(
                "boost: the weights must add up to at most {HEAVIEST:e}, but add up to {total:e}; \
                 scale them so that a typical row weighs 1"
            )));
        }
        Ok(match train.target() {
            Target::Values(values) => Self::of_values(values, &weights, total),
            Target::Classes { codes, classes } => {
                Self::of_classes(codes, classes.len(), &weights, total)
            }
        })
    }

    fn of_values(values: &[f64], weights: &[f64], total: f64) -> (Self, Link) {
        let counted = |(&value, &weight)| if weight > 0.0 { value } else { 0.0 };
        let values = || values.iter().zip(weights).map(counted);
        let unit = values().map(f64::abs).fold(f64::MIN_POSITIVE, f64::max);
        let shares = values().zip(weights).map(|(y, w)| y / unit * (w / total));
        let centre: f64 = shares.sum();
        let loss = Self {
            kind: Kind::Squared,
            targets: values().map(|y| (y / unit - centre) as f32).collect(),
            weights: weights.iter().map(|&weight| weight as f32).collect(),
            start: vec![0.0],
            first_hessian: total,
        };
        (loss, Link::Values { centre, unit })
    }

    fn of_classes(codes: &[u32], classes: usize, weights: &[f64], total: f64) -> (Self, Link) {
        let mut totals = vec![0.0; classes];
        for (&code, weight) in codes.iter().zip(weights) {
            totals[code as usize] += weight;
        }
        let present = Present::new(&totals);
        let logs: Vec<f64> = present
            .classes()
            .iter()
            .map(|&class| totals[class].ln())
            .collect();
        let (kind, start, factor) = match logs[..] {
            [first, second] => (Kind::Logistic, vec![second - first], 1.0),
            _ => (Kind::Softmax, logs, 2.0),
        };
        let hessians = totals.iter().map(|own| factor * own * (1.0 - own / total));
        let loss = Self {
            kind,
            targets: present.places(codes),
            weights: weights.iter().map(|&weight| weight as f32).collect(),
            start,
            first_hessian: hessians.fold(0.0, f64::max),
        };
        (loss, Link::Classes(present))
    }

    /// The best constant score of each output.
    pub fn start(&self) -> &[f64] {
        &self.start
    }

    /// Whether no split can give both sides the hessian of 1 that they need.
    pub fn is_too_light(&self) -> bool {
        self.first_hessian < 2.0
    }

    /// The loss at `scores`, which holds each output's score for each row.
    pub fn round(&self, scores: &[Vec<f32>]) -> Round<'_> {
        let (mut highest, mut totals) = (Vec::new(), Vec::new());
        if self.kind == Kind::Softmax {
            (highest, totals) = (scores[0].clone(), vec![0.0; self.targets.len()]);
            vectorised!({
                for scores in scores {
                    for (highest, &score) in highest.iter_mut().zip(scores) {
                        *highest = highest.max(score);
                    }
                }
                for scores in scores {
                    for ((total, highest), score) in totals.iter_mut().zip(&highest).zip(scores) {
                        *total += exp(score - highest);
                    }
                }
            });
        }
        Round {
            loss: self,
            highest,
            totals,
        }
    }
}

/// What the outputs of one round share: for softmax, each row's highest score and its denominator.
pub(super) struct Round<'a> {
    loss: &'a Loss,
    highest: Vec<f32>,
    totals: Vec<f32>,
}

impl Round<'_> {
    /// Fills `out` with [`unrounded`] derivatives for the rows from `first` on.
    /// `scores` are those of `output`, for all rows.
    #[inline(always)]
    pub fn derivatives(&self, output: usize, scores: &[f32], first: usize, out: &mut [i64]) {
        let loss = self.loss;
        let facts = loss.targets[first..].iter().zip(&loss.weights[first..]);
        let rows = out.iter_mut().zip(&scores[first..]).zip(facts);
        match loss.kind {
            Kind::Squared => {
                for ((out, score), (target, &weight)) in rows {
                    *out = unrounded((score - target) * weight, weight);
                }
            }
            Kind::Logistic => {
                for ((out, score), (target, weight)) in rows {
                    let p = 1.0 / (1.0 + exp(-score));
                    *out = unrounded((p - target) * weight, p * (1.0 - p) * weight);
                }
            }
            Kind::Softmax => {
                let shared = self.highest[first..].iter().zip(&self.totals[first..]);
                for (((out, score), (&target, weight)), (highest, total)) in rows.zip(shared) {
                    let p = exp(score - highest) / total;
                    let own = f32::from(target == output as f32);
                    // The doubled hessian is XGBoost's: all classes step at once.
                    *out = unrounded((p - own) * weight, 2.0 * p * (1.0 - p) * weight);
                }
            }
        }
    }
}

impl Link {
    /// `scores` holds the outputs of one row after another.
    pub fn predictions(&self, mut scores: Vec<f64>) -> Predictions {
        match self {
            Self::Values { centre, unit } => {
                scores.iter_mut().for_each(|s| *s = (centre + *s) * unit);
                Predictions::Values(scores)
            }
            Self::Classes(present) => present.probabilities(&scores),
        }
    }
}

/// `e^x` to six digits, for `x` clamped to ±40.
#[inline(always)]
fn exp(x: f32) -> f32 {
    series::exp::<_, 7>(x.clamp(-40.0, 40.0), false)
}
