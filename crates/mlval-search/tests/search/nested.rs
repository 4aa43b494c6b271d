use std::sync::{Arc, Mutex};

use mlval_core::conformance::Suite;
use mlval_core::{CrossValidation, Features, FnLearner, IntoLearner, Predictions, cross_validate};
use mlval_data::Dataset;
use mlval_metrics::metric::Accuracy;
use mlval_models::{Knn, Tree};
use mlval_search::{Search, Tuned};
use mlval_split::Holdout;

use crate::stubs::{alternating, guesser};

type Sightings = Arc<Mutex<Vec<(Vec<f64>, Vec<f64>)>>>;

/// Records the rows that it trains on, and those that it then predicts.
fn spy(sightings: &Sightings) -> Tuned {
    let sightings = sightings.clone();
    let learner = FnLearner::new("spy", move |train| {
        let (sightings, trained) = (sightings.clone(), train.x().column(0));
        Ok(move |x: &Features| {
            sightings
                .lock()
                .unwrap()
                .push((trained.clone(), x.column(0)));
            Ok(Predictions::from_labels(vec![0; x.rows()]))
        })
    });
    Tuned::new(Search::grid([learner]))
}

fn sightings(validation: CrossValidation, data: &Dataset) -> Vec<(Vec<f64>, Vec<f64>)> {
    let sightings = Sightings::default();
    validation
        .training_scores(false)
        .run(&spy(&sightings), data)
        .unwrap();
    std::mem::take(&mut sightings.lock().unwrap())
}

#[test]
fn tuned_keeps_the_learner_laws() {
    let candidates = [
        Knn::new(3).into_learner(),
        Knn::new(9).into_learner(),
        Tree::new().depth(2).into_learner(),
    ];
    Suite::new([Tuned::new(Search::grid(candidates))])
        .run()
        .unwrap();
}

#[test]
fn inner_splits_keep_groups_and_time_order() {
    let grouped = alternating(120)
        .with_groups((0..120).map(|row| row % 30))
        .unwrap();
    let fits = sightings(CrossValidation::default(), &grouped);
    assert_eq!(fits.len(), 10 * 6);
    for (train, test) in fits {
        assert!(
            test.iter()
                .all(|t| train.iter().all(|row| row % 30.0 != t % 30.0))
        );
    }
    let backwards = alternating(120)
        .with_times((0..120).map(|row| -f64::from(row)).collect())
        .unwrap();
    for (train, test) in sightings(CrossValidation::default(), &backwards) {
        assert!(test.last() < train.first());
    }
}

#[test]
fn a_three_way_split_chooses_on_validation_rows_and_tests_once() {
    let fits = sightings(
        CrossValidation::new(Holdout::new().test(0.2).valid(0.3)),
        &alternating(100),
    );
    let sizes: Vec<_> = fits
        .iter()
        .map(|(train, test)| (train.len(), test.len()))
        .collect();
    assert_eq!(sizes, [(50, 30), (80, 20)]);
}

#[test]
fn on_noise_the_nested_score_is_chance_and_the_winner_is_not() {
    let (data, runs) = (alternating(100), 30);
    let (mut own, mut nested) = (0.0, 0.0);
    for run in 0..runs {
        let search = Search::grid((run * 50..run * 50 + 50).map(guesser));
        let tuning = search.run(&CrossValidation::default(), &data).unwrap();
        own += tuning.scores[tuning.best].clone().unwrap() / runs as f64;
        nested += cross_validate(&Tuned::new(search), &data)
            .unwrap()
            .score(&Accuracy)
            .unwrap()
            / runs as f64;
    }
    assert!(
        own > 0.59 && (nested - 0.5).abs() < 0.04,
        "{own} and {nested}"
    );
}
