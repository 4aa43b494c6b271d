//! Weights, groups and times stay with their rows.

use mlval_core::{CrossValidation, FnLearner, Training, cross_validate};
use mlval_data::Target;
use mlval_metrics::metric::Accuracy;
use mlval_split::{Holdout, KFold, Splitter};

use crate::stubs::*;

#[test]
fn weights_reach_the_score() {
    let data = numbered(Target::classes([0, 0, 1, 0, 0, 1]));
    let data = data
        .with_weights(vec![1.0, 1.0, 8.0, 1.0, 1.0, 8.0])
        .unwrap();
    let results = CrossValidation::new(in_order(2))
        .run_all([always(0), always(1)], &data)
        .unwrap();
    assert_eq!(results.scores(&Accuracy), [Ok(0.2), Ok(0.8)]);
}

#[test]
fn every_fact_reaches_an_inner_fit_with_its_row() {
    let rows = || (0..90).map(f64::from);
    let data = numbered(Target::values(rows()))
        .with_weights(rows().map(|row| row + 1.0).collect())
        .and_then(|data| data.with_groups((0..90).map(|row| row / 3)))
        .and_then(|data| data.with_times(rows().map(|row| -row).collect()))
        .unwrap();
    let outer = FnLearner::new("outer", |train| {
        let inner = FnLearner::new("inner", |train| {
            let facts = train.facts();
            for (at, row) in train.x().column(0).into_iter().enumerate() {
                assert_eq!(train.values()?[at], row);
                assert_eq!(train.weights().unwrap()[at], row + 1.0);
                assert_eq!(facts.groups.as_ref().unwrap()[at], row as u32 / 3);
                assert_eq!(facts.times.as_ref().unwrap()[at], -row);
            }
            assert_eq!(train.rows() % 3, 0, "a group was cut");
            Ok(constant(0.0))
        });
        let results = CrossValidation::new(KFold::new(2)).run_on(&[&inner], train)?;
        results[0].failure().map_or(Ok(constant(0.0)), Err)
    });
    assert_eq!(
        CrossValidation::new(KFold::new(3))
            .run(&outer, &data)
            .unwrap()
            .folds()
            .len(),
        3
    );
}

#[test]
fn the_default_split_follows_time() {
    let times: Vec<f64> = (0..55).map(|row| f64::from(row * 7 % 55)).collect();
    let data = numbered(Target::values(times.clone()))
        .with_times(times.clone())
        .unwrap();
    for split in cross_validate(&mean(), &data).unwrap().splits().iter() {
        let latest = split
            .train
            .iter()
            .map(|&row| times[row])
            .fold(0.0, f64::max);
        assert!(split.test.iter().all(|&row| times[row] > latest));
    }
}

#[test]
fn copies_of_a_row_stay_together_in_inner_splits() {
    let all = Training::from(&numbered(Target::values((0..10).map(f64::from))));
    let doubled = all
        .select(&(0..20).map(|row| row % 10).collect::<Vec<_>>())
        .unwrap();
    for split in KFold::new(3).split(&doubled.layout(), 0).unwrap().iter() {
        assert!(
            split
                .test
                .iter()
                .all(|row| split.test.contains(&((row + 10) % 20)))
        );
    }
}

#[test]
fn validation_rows_are_marked_for_the_fit() {
    let data = numbered(Target::values((0..50).map(f64::from)));
    let splits = Holdout::new()
        .valid(0.2)
        .split(&Training::from(&data).layout(), 0)
        .unwrap();
    let valid: Vec<f64> = splits
        .get(0)
        .unwrap()
        .valid
        .iter()
        .map(|&row| row as f64)
        .collect();
    let learner = FnLearner::new("chooser", move |train| {
        let inner = train.validation_split().unwrap()?;
        assert_eq!(
            (train.rows(), train.x().select(inner.test(0))?.column(0)),
            (40, valid.clone())
        );
        Ok(constant(0.0))
    });
    assert_eq!(
        CrossValidation::new(splits)
            .run(&learner, &data)
            .unwrap()
            .tested_rows()
            .len(),
        10
    );
}
