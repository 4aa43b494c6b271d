//! The bootstrap's estimates, against R's ipred and exact arithmetic.

use std::collections::BTreeSet;

use mlval_core::{CrossValidation, Features, FnLearner, Predictions};
use mlval_data::{Dataset, Target};
use mlval_metrics::metric::{Accuracy, Mse, Precision, Rmse};
use mlval_split::BootstrapEstimate::{self, OutOfBag, Point632, Point632Plus};
use mlval_split::{Auto, Bootstrap, Splitter, derive_seed};
use ndarray::Array2;

use crate::stubs::{always, constant, numbered};

fn lines(name: &str) -> Vec<Vec<f64>> {
    let lines = include_str!("../fixtures/ipred.txt").lines();
    let numbers = |line: &str| {
        line.split_whitespace()
            .map(|n| n.parse().unwrap())
            .collect()
    };
    let lines = lines.filter_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
    lines.map(numbers).collect()
}

fn neighbours(k: usize) -> FnLearner {
    FnLearner::new("neighbours", move |train| {
        let (known, target) = (
            train.x().matrix().column(0).to_vec(),
            train.target().clone(),
        );
        Ok(move |x: &Features| {
            let near = |at: &f64| {
                let mut rows = Vec::from_iter(0..known.len());
                rows.sort_by(|&a, &b| (known[a] - at).abs().total_cmp(&(known[b] - at).abs()));
                rows[..k].to_vec()
            };
            let near = Vec::from_iter(x.matrix().column(0).iter().map(near)).into_iter();
            Ok(match &target {
                Target::Values(y) => Predictions::Values(
                    near.map(|rows| rows.iter().map(|&row| y[row]).sum::<f64>() / k as f64)
                        .collect(),
                ),
                Target::Classes { codes, .. } => {
                    let votes = |rows: &[usize], class| {
                        rows.iter().filter(|&&row| codes[row] == class).count()
                    };
                    let vote =
                        |rows: Vec<usize>| (0..3).rev().max_by_key(|&class| votes(&rows, class));
                    Predictions::from_labels(near.filter_map(vote).collect())
                }
            })
        })
    })
}

fn bootstrap(estimate: BootstrapEstimate) -> CrossValidation {
    CrossValidation::new(Bootstrap::new(20).estimate(estimate))
}

#[test]
fn out_of_bag_and_632_plus_agree_with_ipred() {
    let x = Array2::from_shape_vec((45, 1), lines("x").remove(0)).unwrap();
    let rows = |sample: Vec<f64>| Vec::from_iter(sample.into_iter().map(|row| row as usize));
    let samples = Vec::from_iter(lines("sample").into_iter().map(rows));
    let run = |target, k, estimate| {
        let splits = Bootstrap::of_samples(45, samples.clone(), estimate).unwrap();
        let data = Dataset::new(x.clone(), target).unwrap();
        CrossValidation::new(splits)
            .run(&neighbours(k), &data)
            .unwrap()
    };
    for (name, k) in ["two", "three"]
        .into_iter()
        .flat_map(|name| [1, 3, 9].map(|k| (name, k)))
    {
        let expected = lines(&format!("{name}-{k}")).remove(0);
        for (estimate, error) in [(OutOfBag, expected[0]), (Point632Plus, expected[1])] {
            let target = Target::classes(&lines(name)[0]).unwrap();
            let own = run(target, k, estimate).estimate(&Accuracy).unwrap();
            assert!((1.0 - own.value - error).abs() < 1e-12, "{name} {k}: {own}");
            assert!(own.interval.unwrap().contains(own.value));
        }
    }
    let values = run(Target::Values(lines("values").remove(0)), 3, OutOfBag);
    assert!((values.score(&Rmse).unwrap() - lines("values-3")[0][0]).abs() < 1e-12);
}

/// With 1,500 rows the pairs of a truth and a prediction are sampled.
#[test]
fn a_memorising_model_gets_the_estimates_of_the_formulas() {
    for (rows, tolerance) in [(60, 1e-12), (1500, 1e-4)] {
        let noise = |row: u64| (derive_seed(0, row) % 100_000) as f64 / 1e5;
        let y = Vec::from_iter((0..rows).map(|row| 3.0 * row as f64 / rows as f64 + noise(row)));
        let mean = y.iter().sum::<f64>() / rows as f64;
        let chance = 2.0 * y.iter().map(|y| (y - mean).powi(2)).sum::<f64>() / rows as f64;
        let data = numbered(Target::values(y));
        let [out_of_bag, blend, plus] = [OutOfBag, Point632, Point632Plus].map(|estimate| {
            let validation = CrossValidation::new(Bootstrap::new(2).estimate(estimate));
            let evaluation = validation.training_scores(false).run(&neighbours(1), &data);
            evaluation.unwrap().score(&Mse).unwrap()
        });
        assert!((blend - 0.632 * out_of_bag).abs() < 1e-12);
        let expected = 0.632 / (1.0 - 0.368 * out_of_bag / chance) * out_of_bag;
        assert!(
            (plus - expected).abs() < tolerance,
            "{plus} is not {expected}"
        );
    }
}

#[test]
fn a_blend_without_a_training_score_says_why() {
    let data = numbered(Target::classes((0..30).map(|row| row % 2)));
    let shy = FnLearner::new("shy", |train| {
        let class = u32::from(train.facts().groups.is_some());
        Ok(move |x: &Features| Ok(Predictions::from_labels(vec![class; x.rows()])))
    });
    let score = |estimate| {
        bootstrap(estimate)
            .run(&shy, &data)
            .unwrap()
            .score(&Precision)
    };
    assert!(score(OutOfBag).is_ok());
    let reason = score(Point632).unwrap_err().to_string();
    assert!(
        reason.contains("the .632 estimate needs a score on the training rows"),
        "{reason}"
    );
}

#[test]
fn comparisons_differ_by_the_estimates() {
    let data = numbered(Target::classes((0..60).map(|row| row / 20)));
    let both = bootstrap(Point632Plus)
        .run_all([neighbours(1), always(0)], &data)
        .unwrap();
    let scores = Vec::from_iter(both.scores(&Accuracy).into_iter().flatten());
    let test = &both.compare(&[(0, 1)], &Accuracy)[0];
    assert!((test.difference - (scores[0] - scores[1])).abs() < 1e-12);
    assert!(0.0 < test.low && test.low <= test.difference && test.difference <= test.high);
}

#[test]
fn inner_splits_keep_the_copies_of_a_row_together() {
    let checker = FnLearner::new("checker", |train| {
        let source = |rows: &[usize]| {
            BTreeSet::from_iter(rows.iter().map(|&row| train.x().matrix()[[row, 0]] as u32))
        };
        assert!(source(&Vec::from_iter(0..train.rows())).len() < train.rows());
        for splitter in [&Auto::new(5) as &dyn Splitter, &Bootstrap::new(3)] {
            for split in splitter.split(&train.layout(), train.seed())?.iter() {
                assert!(source(&split.train).is_disjoint(&source(&split.test)));
            }
        }
        Ok(constant(0.0))
    });
    let data = numbered(Target::values((0..50).map(f64::from)));
    bootstrap(OutOfBag).run(&checker, &data).unwrap();
}
