//! Extra fits. They run only after a cheap screen has fired, and on few rows.

use std::sync::Arc;

use mlval_core::{CrossValidation, IntoLearner, Learner};
use mlval_data::Dataset;
use mlval_metrics::Metric;
use mlval_models::Forest;
use mlval_split::Splitter;

use super::case::Case;

pub const STAND_IN: &str = "a small forest";

/// A model that finds most kinds of pattern without tuning.
pub fn stand_in() -> Arc<dyn Learner> {
    mlval_prep::prepared(Forest::new().trees(20)).into_learner()
}

/// A stand-in for the stand-in, at a small part of its cost: it shows whether there is any pattern.
pub fn scout() -> Arc<dyn Learner> {
    mlval_prep::prepared(Forest::new().trees(5).depth(7).min_leaf(5)).into_learner()
}

/// The cells that one level of a forest's tree searches, which sets the cost of the stand-in.
pub fn cells_searched(data: &Dataset) -> usize {
    let columns = data.columns().len();
    match data.target().as_classes() {
        Some(_) => data.rows() * columns.isqrt(),
        None => data.rows() * columns,
    }
}

/// Three folds of a tenth of the rows train on a forty-fifth of what ten folds of all rows do.
/// Small data are used whole, since any fit of them is quick.
pub fn affordable_rows(data: &Dataset) -> usize {
    let floor = (10_000 / data.columns().len().max(1)).clamp(60, 400);
    (data.rows() / 10).clamp(floor, 3_000).min(data.rows())
}

pub fn score(
    case: &Case<'_>,
    learner: &dyn Learner,
    data: &Dataset,
    splitter: impl Splitter + 'static,
    metric: &dyn Metric,
) -> Option<f64> {
    let validation = CrossValidation::new(splitter).seed(case.seed);
    validation
        .training_scores(false)
        .run(learner, data)
        .ok()?
        .score(metric)
        .ok()
}
