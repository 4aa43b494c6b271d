//! From the engine's results to a report's plain data.

use mlval_core::Estimate;
use mlval_metrics::Direction;
use mlval_report::{Comparison, ModelScore, Score};

use crate::Result;

/// The chance of calling any two equally good models different.
pub(super) const SIGNIFICANCE: f64 = 0.05;

pub(super) fn model_score(estimate: Result<Estimate>) -> ModelScore {
    match estimate {
        Ok(estimate) => {
            let interval = estimate.interval.map(|i| (i.low, i.high));
            ModelScore {
                score: Score::new(estimate.value, interval.map_err(|e| e.to_string())),
                train: estimate.train,
                folds: estimate.folds,
                pooled: estimate.pooled,
                test: None,
            }
        }
        Err(reason) => ModelScore {
            score: Score::undefined(reason),
            ..ModelScore::default()
        },
    }
}

pub(super) fn comparison(test: mlval_core::Comparison, direction: Direction) -> Comparison {
    Comparison {
        better: better([&test.a, &test.b], test.difference, test.p, direction),
        a: test.a,
        b: test.b,
        metric: test.metric,
        difference: test.difference,
        low: test.low,
        high: test.high,
        p: test.p,
    }
}

/// The model that is ahead beyond chance, where `difference` is a − b.
pub(super) fn better(
    [a, b]: [&str; 2],
    difference: f64,
    p: f64,
    direction: Direction,
) -> Option<String> {
    let ahead = if direction.is_better(difference, 0.0) {
        a
    } else {
        b
    };
    (p < SIGNIFICANCE).then(|| ahead.to_owned())
}
