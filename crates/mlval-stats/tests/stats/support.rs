use std::sync::Arc;

use mlval_metrics::{Info, Metric, Outcomes, Pooling, Sample, Scores, registry};
use mlval_split::derive_seed;
use mlval_stats::{Interval, OutOfFold};

pub fn named(name: &str) -> Arc<dyn Metric> {
    registry::build(name, &[]).unwrap()
}

#[track_caller]
pub fn assert_close(actual: &[f64], expected: &[f64], tolerance: f64) {
    assert_eq!(actual.len(), expected.len());
    let close = actual
        .iter()
        .zip(expected)
        .all(|(a, e)| (a - e).abs() <= tolerance);
    assert!(close, "{actual:?} is not {expected:?}");
}

pub fn ends(interval: Interval) -> [f64; 2] {
    [interval.low, interval.high]
}

/// A metric under another name, with no fast path.
pub struct Plain(pub Arc<dyn Metric>);

impl Metric for Plain {
    fn info(&self) -> Info {
        Info {
            name: "plain".into(),
            ..self.0.info()
        }
    }

    fn score(&self, sample: &Sample<'_>) -> mlval_metrics::Result<f64> {
        self.0.score(sample)
    }
}

pub struct Random(pub u64);

impl Random {
    pub fn uniform(&mut self) -> f64 {
        self.0 = derive_seed(self.0, 1);
        ((self.0 >> 11) as f64 + 0.5) / (1_u64 << 53) as f64
    }

    pub fn normal(&mut self) -> f64 {
        (-2.0 * self.uniform().ln()).sqrt() * (std::f64::consts::TAU * self.uniform()).cos()
    }

    pub fn normals(&mut self, count: usize) -> Vec<f64> {
        (0..count).map(|_| self.normal()).collect()
    }
}

/// Two classes, predicted positive above a probability of one half.
pub struct Binary {
    truth: Vec<u32>,
    predicted: Vec<u32>,
    scores: Vec<f64>,
}

impl Binary {
    pub fn new(truth: &[u32], probabilities: &[f64]) -> Self {
        Self {
            truth: truth.to_vec(),
            predicted: probabilities.iter().map(|&p| u32::from(p > 0.5)).collect(),
            scores: probabilities.iter().flat_map(|&p| [1.0 - p, p]).collect(),
        }
    }

    /// The first rows are positive, and the classes' logits are `gap` standard deviations apart.
    pub fn draw(random: &mut Random, positives: usize, rows: usize, gap: f64) -> Self {
        let truth: Vec<u32> = (0..rows).map(|row| u32::from(row < positives)).collect();
        let probability =
            |&class| 1.0 / (1.0 + (random.normal() - gap * (f64::from(class) - 0.5)).exp());
        Self::new(&truth, &truth.iter().map(probability).collect::<Vec<_>>())
    }

    pub fn sample(&self) -> Sample<'_> {
        let outcomes = Outcomes::Classes {
            classes: 2,
            positive: 1,
            truth: &self.truth,
            predicted: &self.predicted,
            scores: Some(Scores {
                values: &self.scores,
                probabilities: true,
            }),
        };
        Sample {
            outcomes,
            weights: None,
        }
    }
}

/// One repeat in which row i is in fold i mod k.
pub struct Folds<'a> {
    sample: Sample<'a>,
    rows: Vec<usize>,
    scores: Vec<f64>,
    k: usize,
    estimate: f64,
}

impl<'a> Folds<'a> {
    pub fn new(metric: &dyn Metric, sample: Sample<'a>, k: usize) -> Self {
        let fold = |first| sample.select(&Vec::from_iter((first..sample.len()).step_by(k)));
        let scores: Vec<f64> = (0..k)
            .filter_map(|first| metric.score(&fold(first).view()).ok())
            .collect();
        let estimate = if scores.len() < k || matches!(metric.info().pooling, Pooling::Always) {
            metric.score(&sample).unwrap()
        } else {
            scores.iter().sum::<f64>() / k as f64
        };
        Self {
            sample,
            rows: (0..sample.len()).collect(),
            scores,
            k,
            estimate,
        }
    }

    pub fn oof(&self) -> OutOfFold<'_> {
        OutOfFold {
            sample: self.sample,
            rows: &self.rows,
            groups: None,
            times: None,
            fold_scores: &self.scores,
            training_scores: &[],
            folds_per_repeat: self.k,
            estimate: self.estimate,
        }
    }
}
