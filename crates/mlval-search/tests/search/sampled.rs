//! Random search and TPE.

use std::collections::HashSet;
use std::f64::consts::PI;

use mlval_core::{CrossValidation, Features, FnLearner, Predictions, Result};
use mlval_data::{Dataset, Target, demo};
use mlval_metrics::metric::Mae;
use mlval_models::{Knn, Tree};
use mlval_search::{Domain, Honesty, Params, Search, Space, Tuning};
use mlval_split::Holdout;

/// A learner whose absolute error on [`search`]'s data is `loss` of its settings.
fn problem(loss: fn(&Params) -> Result<f64>) -> Space {
    Space::new("problem", move |params| {
        let loss = loss(params)?;
        Ok(FnLearner::new("", move |_| {
            Ok(move |x: &Features| Ok(Predictions::Values(vec![loss; x.rows()])))
        }))
    })
}

fn search(search: Search, seed: u64) -> Tuning {
    let zeros = Dataset::new(
        ndarray::Array2::zeros((5, 1)),
        Target::values([0.0; 5]).unwrap(),
    )
    .unwrap();
    search
        .metric(Mae)
        .run(&CrossValidation::new(Holdout::new()).seed(seed), &zeros)
        .unwrap()
}

/// The problems of `fixtures/tpe.py`.
fn named(name: &str) -> Space {
    match name {
        "branin" => problem(|p| {
            let (x, y) = (p.number("x")?, p.number("y")?);
            let valley = y - 5.1 * x * x / (4.0 * PI * PI) + 5.0 * x / PI - 6.0;
            Ok(valley * valley + 10.0 * (1.0 - 1.0 / (8.0 * PI)) * x.cos() + 10.0)
        })
        .with("x", Domain::linear(-5.0, 10.0))
        .with("y", Domain::linear(0.0, 15.0)),
        "styblinski_tang" => {
            let space = problem(|p| {
                let xs = p.iter().filter_map(|(_, x)| x.as_number());
                Ok(xs
                    .map(|x| (x.powi(4) - 16.0 * x * x + 5.0 * x) / 2.0 + 39.17)
                    .sum())
            });
            ["a", "b", "c", "d", "e"]
                .iter()
                .fold(space, |space, x| space.with(x, Domain::linear(-5.0, 5.0)))
        }
        _ => problem(|p| {
            let handicap = match p.value("kind")?.to_string().as_str() {
                "a" => 0.5,
                "b" => 0.0,
                _ => 1.0,
            };
            let (depth, rate, penalty) = (
                p.number("depth")?,
                p.number("rate")?.log10(),
                p.number("penalty")?.log10(),
            );
            let bowl = (rate + 0.8 + depth / 10.0).powi(2) + ((depth - 7.0) / 6.0).powi(2);
            Ok(handicap + bowl + 0.2 * (penalty - 1.0).powi(2))
        })
        .with("kind", ["a", "b", "c"])
        .with("depth", 1..=20)
        .with("rate", Domain::log(1e-4, 1.0))
        .with("penalty", Domain::log(1e-3, 1e3)),
    }
}

#[test]
fn tpe_is_at_least_as_good_as_optuna() {
    let cases: Vec<serde_json::Value> =
        serde_json::from_str(include_str!("../fixtures/tpe.json")).unwrap();
    let mut behind = Vec::new();
    for case in cases {
        let (name, trials) = (
            case["problem"].as_str().unwrap(),
            case["trials"].as_u64().unwrap() as usize,
        );
        let theirs: Vec<f64> = serde_json::from_value(case["lowest"].clone()).unwrap();
        let lowest = |seed| {
            let tuning = search(Search::tpe(named(name), trials), seed);
            tuning.scores[tuning.best].clone().unwrap()
        };
        let (ours, theirs) = (
            (0..20).map(lowest).sum::<f64>() / 20.0,
            theirs.iter().sum::<f64>() / 20.0,
        );
        println!("{name}, {trials} trials: {ours:.4} against {theirs:.4}");
        behind.extend((ours > theirs).then(|| (name.to_owned(), trials)));
    }
    assert_eq!(behind, []);
}

#[test]
fn random_draws_cover_their_ranges_evenly() {
    let tuning = search(Search::random(named("mixed"), 4000), 1);
    let share = |holds: &dyn Fn(&Params) -> bool| {
        tuning
            .candidates
            .iter()
            .filter(|c| holds(&c.params))
            .count() as f64
            / 4000.0
    };
    for depth in [1, 10, 20] {
        assert!((share(&|p| p.count("depth") == Ok(depth)) - 0.05).abs() < 0.012);
    }
    assert!((share(&|p| p.number("rate").unwrap() < 1e-3) - 0.25).abs() < 0.025);
    assert_eq!(
        share(&|p| (1e-4..=1.0).contains(&p.number("rate").unwrap())),
        1.0
    );
}

fn models() -> Space {
    let knn = Space::new("knn", |p| Ok(Knn::new(p.count("k")?)))
        .with("k", [1, 3, 5, 7, 9, 11, 13, 15, 500]);
    knn.or(Space::new("tree", |p| Ok(Tree::new().depth(p.count("depth")?))).with("depth", 1..=6))
}

#[test]
fn a_small_space_is_tried_once_through_failures_and_all() {
    for (search, honesty) in [
        (Search::random(models(), 99), Honesty::BiasCorrected),
        (Search::tpe(models(), 99), Honesty::Nested),
    ] {
        let tuning = search
            .run(&CrossValidation::default(), &demo::iris())
            .unwrap();
        let names: HashSet<&str> = tuning
            .evaluations
            .iter()
            .map(|evaluation| evaluation.name())
            .collect();
        assert_eq!(
            (tuning.candidates.len(), names.len(), tuning.honesty()),
            (15, 15, honesty)
        );
        assert!(
            (0.9..=tuning.scores[tuning.best].clone().unwrap())
                .contains(&tuning.honest().unwrap().value)
        );
    }
}

#[test]
fn the_seed_alone_fixes_the_trials() {
    let trials = |seed, threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| search(Search::tpe(named("mixed"), 25), seed))
            .scores
    };
    assert_eq!(trials(1, 1), trials(1, 3));
    assert_ne!(trials(1, 1), trials(2, 1));
}

#[test]
fn bad_settings_are_refused_before_any_fit() {
    let knn = |domain: Domain| Space::new("knn", |p| Ok(Knn::new(p.count("k")?))).with("k", domain);
    for (search, expected) in [
        (Search::random(models(), 0), "trials must be from 1"),
        (
            Search::tpe(knn((0..=50).into()), 20),
            "k must be at least 1",
        ),
        (
            Search::random(knn(Domain::linear(1.0, 9.0)), 20),
            "whole number",
        ),
    ] {
        let message = search.check().unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}
