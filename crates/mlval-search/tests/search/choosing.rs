//! The winner, and the honest score beside it.

use mlval_core::{CrossValidation, Features, FnLearner, Predictions};
use mlval_data::{Target, demo};
use mlval_metrics::metric::Mae;
use mlval_models::Knn;
use mlval_search::{Choose, Domain, Honesty, Search, Space};
use mlval_split::{Holdout, KFold};

use crate::stubs::{alternating, guesser, numbered};

#[test]
fn one_standard_error_takes_the_simplest_that_is_near() {
    // Predicting 0, the folds' errors are 1, 2, 3 and 4, whose standard error is 0.645.
    let data = numbered(Target::values([1.0, 1.0, 2.0, 2.0, 3.0, 3.0, 4.0, 4.0]).unwrap());
    let winner = |domain: Domain, rule| {
        let space = Space::new("offset", |p| {
            let offset = -p.number("offset")?.abs();
            Ok(FnLearner::new("", move |_| {
                Ok(move |x: &Features| Ok(Predictions::Values(vec![offset; x.rows()])))
            }))
        });
        let search = Search::grid(space.with("offset", domain))
            .metric(Mae)
            .choose(rule);
        let tuning = search
            .run(&CrossValidation::new(KFold::new(4).shuffle(false)), &data)
            .unwrap();
        tuning.winner().params.number("offset").unwrap()
    };
    let offsets = Domain::list([0.3, -0.65, 0.0, 0.65, -0.6, 0.64]);
    assert_eq!(winner(offsets.clone(), Choose::Best), 0.0);
    assert_eq!(winner(offsets.clone(), Choose::OneStandardError), -0.6);
    assert_eq!(
        winner(offsets.regularising(), Choose::OneStandardError),
        0.64
    );
}

#[test]
fn among_guessers_the_corrected_score_is_chance() {
    let data = alternating(100);
    let (mut own, mut honest) = (0.0, 0.0);
    for run in 0..40 {
        let search = Search::grid((run * 50..run * 50 + 50).map(guesser));
        let tuning = search
            .run(&CrossValidation::default().seed(run), &data)
            .unwrap();
        own += tuning.scores[tuning.best].clone().unwrap() / 40.0;
        honest += tuning.honest().unwrap().value / 40.0;
    }
    assert!(
        own > 0.59 && (honest - 0.5).abs() < 0.02,
        "{own} and {honest}"
    );
}

#[test]
fn a_winner_without_rivals_keeps_its_score() {
    for ks in [vec![5], vec![5, 130], vec![5, 900]] {
        let tuning = Search::grid(ks.into_iter().map(Knn::new))
            .run(&CrossValidation::default(), &demo::iris())
            .unwrap();
        assert_eq!(Ok(tuning.honest().unwrap().value), tuning.scores[0]);
    }
}

#[test]
fn a_three_way_split_picks_on_validation_rows() {
    let validation = CrossValidation::new(Holdout::new().test(0.2).valid(0.3));
    let tuning = Search::grid([1, 9].map(Knn::new))
        .run(&validation, &demo::iris())
        .unwrap();
    let split = validation
        .splits(&(&demo::iris()).into())
        .unwrap()
        .get(0)
        .unwrap();
    assert_eq!(tuning.evaluations[0].tested_rows(), split.valid);
    assert_eq!(
        tuning.evaluations[0].splits().get(0).unwrap().train,
        split.train
    );
    assert_eq!(tuning.honesty(), Honesty::UntouchedRows);
    let on_test_rows = validation
        .run(&*tuning.winner().learner, &demo::iris())
        .unwrap();
    assert_eq!(
        tuning.honest(),
        on_test_rows.estimate(&mlval_metrics::metric::Accuracy)
    );
}

#[test]
fn a_winner_that_amplifies_noise_gets_no_interval() {
    let data = mlval_data::generate::Regression::new(100, 80)
        .generate(0)
        .unwrap();
    let honest = |alphas: [f64; 2]| {
        let search = Search::grid(alphas.map(|alpha| mlval_models::Linear::new().alpha(alpha)));
        search
            .run(&CrossValidation::default(), &data)
            .unwrap()
            .honest()
            .unwrap()
    };
    assert!(honest([1e-6, 1e-5]).interval.is_err());
    assert!(honest([300.0, 1000.0]).interval.is_ok());
}
