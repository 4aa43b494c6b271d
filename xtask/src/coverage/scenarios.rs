//! What is simulated. Change a method to meet a target, never a scenario.

use std::sync::Arc;

use mlval_core::{IntoLearner, Learner};
use mlval_metrics::metric::{
    Accuracy, BalancedAccuracy, Brier, F1, FromFn, LogLoss, Mae, MaxError, MedianError, R2, Rmse,
    RocAuc,
};
use mlval_metrics::{Direction, Error, Info, Metric, Needs, Outcomes};
use mlval_models::{Forest, Knn, Linear, Tree};
use mlval_prep::{prepared, standardised};

use super::world::{Noise, World};

/// One model, scored by one metric on rows from one world.
#[derive(Clone)]
pub struct Scenario {
    pub name: String,
    pub world: World,
    pub rows: usize,
    pub learner: Arc<dyn Learner>,
    pub metric: Arc<dyn Metric>,
    /// The folds and repeats, where they are not the default split's.
    pub folds: Option<(usize, usize)>,
}

/// A grid search on features that say nothing about the class.
pub struct NoiseSearch {
    pub name: String,
    pub world: World,
    pub rows: usize,
    pub candidates: Vec<Arc<dyn Learner>>,
    pub metric: Arc<dyn Metric>,
}

#[rustfmt::skip]
pub fn ordinary() -> Vec<Scenario> {
    let rare = World::Classes { features: 6, shares: &[0.97, 0.03], distance: 2.5 };
    let five = World::Classes { features: 10, shares: &[0.3, 0.25, 0.2, 0.15, 0.1], distance: 2.5 };
    vec![
        scenario("logistic", two(6, 1.5), 60, linear(), Accuracy),
        scenario("logistic", two(6, 1.5), 60, linear(), LogLoss),
        scenario("logistic", two(6, 1.5), 2000, linear(), Accuracy),
        scenario("pure noise", two(6, 0.0), 200, linear(), RocAuc),
        scenario("nearly perfect", two(6, 4.0), 200, linear(), RocAuc),
        scenario("3% positives", rare, 500, linear(), F1),
        scenario("full tree", two(6, 1.5), 200, prepared(Tree::new()), Accuracy),
        scenario("1-nearest-neighbour", two(6, 1.5), 200, knn(1), BalancedAccuracy),
        scenario("forest", two(6, 1.5), 150, prepared(Forest::new().trees(25)), Brier),
        scenario("five classes", five, 200, linear(), F1),
        scenario("ridge", sum(6, Noise::Normal), 60, linear(), R2),
        scenario("ridge", sum(6, Noise::Normal), 2000, linear(), Rmse),
        scenario("regression tree", sum(6, Noise::Normal), 200, tree(5), Mae),
        scenario("30 groups", sum(6, Noise::Grouped), 300, linear(), Rmse),
        scenario("backtested series", sum(6, Noise::Autocorrelated), 500, linear(), Mae),
        scenario("5 folds", two(6, 1.5), 1000, linear(), Accuracy).folds(5, 1),
    ]
}

#[rustfmt::skip]
pub fn hard() -> Vec<Scenario> {
    vec![
        scenario("t₃ noise", sum(6, Noise::HeavyTailed), 200, linear(), Rmse),
        scenario("depth-4 tree on XOR", World::Xor { features: 5, pairs: 1 }, 200, tree(4), F1),
        scenario("logistic, 80 features", two(80, 2.0), 100, linear(), LogLoss),
    ]
}

/// Other kinds of rows, splits and metrics.
#[rustfmt::skip]
pub fn further() -> Vec<Scenario> {
    vec![
        scenario("weights", sum(6, Noise::Weighted), 200, linear(), Mae),
        scenario("3 repeats", two(6, 1.5), 100, tree(3), Accuracy).folds(10, 3),
        scenario("10 groups", sum(6, Noise::Grouped), 100, linear(), R2),
        scenario("a user's metric", sum(6, Noise::Normal), 100, linear(), shortfall()),
        scenario("a median", sum(6, Noise::Normal), 100, linear(), MedianError),
    ]
}

/// Where an interval that cannot be made to cover must be withheld.
#[rustfmt::skip]
pub fn unbounded() -> Vec<Scenario> {
    let barely_penalised = standardised(Linear::new().alpha(0.001));
    vec![
        scenario("barely penalised ridge, 80 features", sum(80, Noise::Normal), 100, barely_penalised, Rmse),
        scenario("a maximum", sum(6, Noise::Normal), 100, linear(), MaxError),
    ]
}

/// The learner is given the first half of the features and then the second, which are as good.
#[rustfmt::skip]
pub fn equal_models() -> Vec<Scenario> {
    let pairs = [
        scenario("logistic", two(8, 2.0), 100, linear(), Accuracy),
        scenario("ridge", sum(8, Noise::Normal), 100, linear(), Rmse),
        scenario("full trees", two(8, 2.0), 100, prepared(Tree::new()), F1),
        scenario("5-nearest-neighbours", two(8, 2.0), 100, knn(5), RocAuc),
        scenario("depth-4 trees on XOR", World::Xor { features: 10, pairs: 2 }, 200, tree(4), Accuracy),
    ];
    pairs.into_iter().flat_map(|pair| [1, 3].map(|repeats| pair.clone().folds(10, repeats))).collect()
}

pub fn noise_searches() -> Vec<NoiseSearch> {
    let trees = |leaves: &[usize]| {
        let at_each_depth =
            |&rows: &usize| (1..=10).map(move |depth| Tree::new().depth(depth).min_leaf(rows));
        Vec::from_iter(
            leaves
                .iter()
                .flat_map(at_each_depth)
                .map(|tree| prepared(tree).into_learner()),
        )
    };
    let logistic =
        [0.01, 1.0, 100.0].map(|alpha| standardised(Linear::new().alpha(alpha)).into_learner());
    let kinds = [
        ("50 kNN", (1..=50).map(knn).collect()),
        ("50 trees", trees(&[1, 2, 5, 10, 20])),
        (
            "53 mixed",
            (1..=30)
                .map(knn)
                .chain(trees(&[1, 10]))
                .chain(logistic)
                .collect(),
        ),
    ];
    let mut searches = Vec::new();
    for (kind, candidates) in kinds {
        for rows in [100, 300] {
            for metric in [Arc::new(Accuracy) as Arc<dyn Metric>, Arc::new(RocAuc)] {
                searches.push(NoiseSearch {
                    name: describe(kind, rows, &metric),
                    world: two(6, 0.0),
                    rows,
                    candidates: candidates.clone(),
                    metric,
                });
            }
        }
    }
    searches
}

fn scenario(
    what: &str,
    world: World,
    rows: usize,
    learner: impl IntoLearner,
    metric: impl Metric + 'static,
) -> Scenario {
    Scenario {
        name: describe(what, rows, &metric),
        world,
        rows,
        learner: learner.into_learner(),
        metric: Arc::new(metric),
        folds: None,
    }
}

impl Scenario {
    fn folds(self, k: usize, repeats: usize) -> Self {
        let folds = Some((k, repeats));
        Self { folds, ..self }
    }
}

fn describe(what: &str, rows: usize, metric: &dyn Metric) -> String {
    format!("{what}, {rows} rows, {}", metric.info().name)
}

fn two(features: usize, distance: f64) -> World {
    World::Classes {
        features,
        shares: &[0.5, 0.5],
        distance,
    }
}

fn sum(features: usize, noise: Noise) -> World {
    World::Sum { features, noise }
}

fn linear() -> Arc<dyn Learner> {
    standardised(Linear::new()).into_learner()
}

fn knn(k: usize) -> Arc<dyn Learner> {
    standardised(Knn::new(k)).into_learner()
}

fn tree(depth: usize) -> Arc<dyn Learner> {
    prepared(Tree::new().depth(depth)).into_learner()
}

/// The mean amount by which predictions fall short, as a user would write it: with no fast path.
fn shortfall() -> impl Metric {
    let info = Info::new(
        "shortfall",
        Needs::Values,
        Direction::Lower,
        (0.0, f64::INFINITY),
    );
    FromFn::new(info, |sample| match sample.outcomes {
        Outcomes::Values { truth, predicted } => {
            let amounts = truth.iter().zip(predicted).map(|(t, p)| (t - p).max(0.0));
            Ok(amounts.sum::<f64>() / truth.len() as f64)
        }
        Outcomes::Classes { .. } => Err(Error::invalid("`shortfall` needs numbers")),
    })
}
