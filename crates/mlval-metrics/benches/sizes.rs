//! Times the plain functions on small, middling and large input.
//!
//! Prints `name<TAB>rows<TAB>seconds per call`. Run it with and without `--features rayon`; an
//! argument keeps the cases whose names contain it.

use std::hint::black_box;
use std::time::{Duration, Instant};

use mlval_metrics::{self as m, ConfusionMatrix, Metric, Result, metric, weighted};

const SIZES: [usize; 3] = [150, 10_000, 1_000_000];
const NAMES: [&str; 5] = ["setosa", "versicolor", "virginica", "sibirica", "germanica"];
const BATCHES: usize = 3;
const BATCH: Duration = Duration::from_millis(20);

/// The columns of a model that is better than chance and far from perfect.
#[derive(Default)]
struct Rows {
    sides: Vec<bool>,
    called: Vec<bool>,
    probabilities: Vec<f64>,
    classes: Vec<i64>,
    predicted: Vec<i64>,
    names: Vec<String>,
    predicted_names: Vec<String>,
    distributions: Vec<f64>,
    values: Vec<f64>,
    guesses: Vec<f64>,
    weights: Vec<f64>,
}

impl Rows {
    fn new(count: usize) -> Self {
        let mut state = 1_u64;
        let mut uniform = || {
            // Knuth's linear congruential generator.
            state = (state.wrapping_mul(6364136223846793005)).wrapping_add(1442695040888963407);
            (state >> 11) as f64 / (1_u64 << 53) as f64
        };
        let mut rows = Self::default();
        for _ in 0..count {
            let probability = uniform();
            rows.probabilities.push(probability);
            rows.sides.push(uniform() < probability);
            rows.called.push(probability >= 0.5);

            let [class, other] = [(); 2].map(|()| (uniform() * NAMES.len() as f64) as usize);
            let predicted = if uniform() < 0.7 { class } else { other };
            rows.classes.push(class as i64);
            rows.predicted.push(predicted as i64);
            rows.names.push(NAMES[class].to_owned());
            rows.predicted_names.push(NAMES[predicted].to_owned());
            let mut shares = NAMES.map(|_| uniform());
            shares[predicted] += 1.0;
            let total: f64 = shares.iter().sum();
            rows.distributions.extend(shares.map(|share| share / total));

            let value = 100.0 * uniform();
            rows.values.push(value);
            rows.guesses.push(value + 20.0 * (uniform() - 0.5));
            rows.weights.push(0.5 + uniform());
        }
        rows
    }

    fn multiclass(&self, metric: &dyn Metric) -> Result<f64> {
        m::multiclass_score(&self.classes, &self.distributions, &[0, 1, 2, 3, 4], metric)
    }
}

type Case = (&'static str, fn(&Rows) -> Result<f64>);

#[rustfmt::skip]
const CASES: &[Case] = &[
    ("accuracy", |r| m::accuracy(&r.classes, &r.predicted)),
    ("accuracy, strings", |r| m::accuracy(&r.names, &r.predicted_names)),
    ("accuracy, weighted", |r| m::accuracy(weighted(&r.classes, &r.weights), &r.predicted)),
    ("f1", |r| m::f1(&r.sides, &r.called, &true)),
    ("f1, weighted", |r| m::f1(weighted(&r.sides, &r.weights), &r.called, &true)),
    ("f1, 5 classes", |r| ConfusionMatrix::new(&r.classes, &r.predicted)?.score(&metric::F1)),
    ("mcc", |r| m::mcc(&r.sides, &r.called)),
    ("confusion matrix", |r| Ok(ConfusionMatrix::new(&r.classes, &r.predicted)?.counts()[0][0])),
    ("confusion matrix, strings", |r| Ok(ConfusionMatrix::new(&r.names, &r.predicted_names)?.counts()[0][0])),
    ("roc_auc", |r| m::roc_auc(&r.sides, &r.probabilities)),
    ("roc_auc, weighted", |r| m::roc_auc(weighted(&r.sides, &r.weights), &r.probabilities)),
    ("roc_auc, 5 classes", |r| r.multiclass(&metric::RocAuc)),
    ("average_precision", |r| m::average_precision(&r.sides, &r.probabilities)),
    ("log_loss", |r| m::log_loss(&r.sides, &r.probabilities)),
    ("log_loss, 5 classes", |r| r.multiclass(&metric::LogLoss)),
    ("brier", |r| m::brier(&r.sides, &r.probabilities)),
    ("rmse", |r| m::rmse(&r.values, &r.guesses)),
    ("rmse, weighted", |r| m::rmse(weighted(&r.values, &r.weights), &r.guesses)),
    ("median_error", |r| m::median_error(&r.values, &r.guesses)),
    ("median_error, weighted", |r| m::median_error(weighted(&r.values, &r.weights), &r.guesses)),
    ("r2", |r| m::r2(&r.values, &r.guesses)),
];

/// The least, over a few batches, of the mean time of a call.
fn seconds(call: impl Fn() -> Result<f64>) -> Result<f64> {
    let timed = |calls: u32| {
        let started = Instant::now();
        (0..calls).try_for_each(|_| black_box(call()).map(drop))?;
        Ok(started.elapsed().as_secs_f64() / f64::from(calls))
    };
    let calls = (BATCH.as_secs_f64() / timed(1)?.max(1e-7)).ceil() as u32;
    (0..BATCHES).try_fold(f64::INFINITY, |least, _| Ok(least.min(timed(calls)?)))
}

fn main() -> Result<()> {
    let wanted = std::env::args().skip(1).find(|word| !word.starts_with('-'));
    let wanted = wanted.unwrap_or_default();
    for count in SIZES {
        let rows = Rows::new(count);
        for (name, case) in CASES.iter().filter(|(name, _)| name.contains(&wanted)) {
            let seconds = seconds(|| case(black_box(&rows)))?;
            println!("{name}\t{count}\t{seconds:.3e}");
        }
    }
    Ok(())
}
