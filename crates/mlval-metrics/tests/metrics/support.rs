use std::fmt::Debug;
use std::sync::Arc;

use mlval_metrics::{Error, Metric, Needs, Outcomes, Result, Sample, Scores, registry};

/// Builds a metric from `name key=value ...`.
pub fn named(text: &str) -> Result<Arc<dyn Metric>> {
    let mut words = text.split(' ');
    let name = words.next().unwrap();
    registry::build(
        name,
        &words
            .map(|word| word.split_once('=').unwrap())
            .collect::<Vec<_>>(),
    )
}

pub fn is_close(got: f64, wanted: f64) -> bool {
    (got - wanted).abs() <= 1e-12 * wanted.abs().max(1.0)
}

#[track_caller]
pub fn close(got: Result<f64>, wanted: f64) {
    assert!(
        got.as_ref().is_ok_and(|&got| is_close(got, wanted)),
        "{got:?} is not {wanted}"
    );
}

#[track_caller]
pub fn undefined(got: Result<impl Debug>, reason: &str) {
    let error = got.unwrap_err();
    assert!(
        error.is_undefined() && error.to_string().contains(reason),
        "{error:?}"
    );
}

#[track_caller]
pub fn invalid(got: Result<impl Debug>, words: &str) {
    let error = got.unwrap_err();
    assert!(
        !error.is_undefined() && error.to_string().contains(words),
        "{error:?}"
    );
}

/// SplitMix64.
pub struct Random(pub u64);

impl Random {
    pub fn unit(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((z ^ (z >> 31)) >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.unit() * limit as f64) as usize
    }

    pub fn order(&mut self, length: usize) -> Vec<usize> {
        let mut order: Vec<usize> = (0..length).collect();
        (1..length).for_each(|at| order.swap(at, self.below(at + 1)));
        order
    }
}

/// The columns of a sample. With no classes it is one of numbers.
#[derive(Clone, Debug, Default)]
pub struct Data {
    pub classes: usize,
    pub positive: usize,
    pub codes: [Vec<u32>; 2],
    pub scores: Vec<f64>,
    pub numbers: [Vec<f64>; 2],
    pub weights: Option<Vec<f64>>,
}

impl Data {
    /// Values come from `levels` steps, so that few levels make many ties.
    pub fn random(random: &mut Random, classes: usize, rows: usize, levels: usize) -> Self {
        let mut data = Self {
            classes,
            positive: random.below(2),
            ..Self::default()
        };
        for _ in 0..rows {
            for column in 0..2 {
                data.codes[column].push(random.below(classes) as u32);
                data.numbers[column].push(random.below(levels) as f64 / 10.0 - 0.1);
            }
            let odds: Vec<f64> = (0..classes)
                .map(|_| 1.0 + random.below(levels) as f64)
                .collect();
            let total: f64 = odds.iter().sum();
            data.scores.extend(odds.iter().map(|odds| odds / total));
        }
        data
    }

    pub fn sample(&self) -> Sample<'_> {
        let outcomes = match self.classes {
            0 => Outcomes::Values {
                truth: &self.numbers[0],
                predicted: &self.numbers[1],
            },
            classes => Outcomes::Classes {
                classes,
                positive: self.positive,
                truth: &self.codes[0],
                predicted: &self.codes[1],
                scores: Some(Scores {
                    values: &self.scores,
                    probabilities: true,
                }),
            },
        };
        Sample {
            outcomes,
            weights: self.weights.as_deref(),
        }
    }

    /// A metric that takes a fixed number of classes says so in its error.
    pub fn suits(&self, metric: &dyn Metric) -> bool {
        let wants_other_classes = |error: Error| {
            let message = error.to_string();
            let needs = message.split_once("` needs ").map(|(_, needs)| needs);
            needs.is_some_and(|needs| needs.contains(" classes"))
        };
        let probe = Self::random(&mut Random(0), self.classes, 4, 3);
        (metric.info().needs == Needs::Values) == (self.classes == 0)
            && !metric
                .score(&probe.sample())
                .is_err_and(wants_other_classes)
    }
}

/// Every entry of the registry, with its defaults and with each parameter changed.
pub fn catalogue() -> Vec<Arc<dyn Metric>> {
    let mut metrics = Vec::new();
    for entry in registry::entries() {
        metrics.push(registry::build(entry.name, &[]).unwrap());
        for parameter in entry.parameters {
            let key = parameter.name;
            // A summary names a parameter's choices.
            let mut values = vec!["1", "3", "0.3", "0:1:2/3:0:4/5:6:0.5"];
            values.extend(parameter.summary.split([' ', ',']));
            let before = metrics.len();
            metrics.extend(
                values
                    .iter()
                    .filter_map(|value| registry::build(entry.name, &[(key, value)]).ok()),
            );
            assert!(
                metrics.len() > before,
                "no value tried for `{} {key}`",
                entry.name
            );
        }
    }
    metrics
}
