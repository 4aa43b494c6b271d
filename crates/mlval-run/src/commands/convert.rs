//! From the engine's results to a report's plain data.

use mlval_core::Estimate;
use mlval_metrics::Direction;
use mlval_report::{Comparison, ModelScore, Score};

use crate::Result;

/// The chance of calling any two equally good models different.
const SIGNIFICANCE: f64 = 0.05;

pub(super) fn model_score(estimate: Result<Estimate>) -> ModelScore {
    match estimate {
        Ok(estimate) => {
            let interval = estimate.interval.map(|i| (i.low, i.high));
            ModelScore {
                score: Score::new(estimate.value, interval.map_err(|e| e.to_string())),
                train: estimate.train,
                folds: estimate.folds,
                pooled: estimate.pooled,
            }
        }
        Err(reason) => ModelScore {
            score: Score::undefined(reason),
            ..ModelScore::default()
        },
    }
}

pub(super) fn comparison(test: mlval_core::Comparison, direction: Direction) -> Comparison {
    let ahead = match direction.is_better(test.difference, 0.0) {
        true => &test.a,
        false => &test.b,
    };
    Comparison {
        better: (test.p < SIGNIFICANCE).then(|| ahead.clone()),
        a: test.a,
        b: test.b,
        metric: test.metric,
        difference: test.difference,
        low: test.low,
        high: test.high,
        p: test.p,
    }
}
