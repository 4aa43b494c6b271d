//! Moments show a fit only what its own rows would give.

use std::sync::Arc;

use mlval_core::columns::Scaling;
use mlval_core::{CrossValidation, Features, FnLearner, Training};
use mlval_data::{Dataset, Target, demo};
use mlval_split::{KFold, LeaveOneOut, Splits, Splitter, derive_seed};
use ndarray::{Array2, ArrayView1, Axis};

use crate::stubs::constant;

/// With a constant, an offset and weights of 0. The last column is the target.
fn with_rows(rows: usize, wrecked: &[usize]) -> Dataset {
    let mut cells = Array2::from_shape_fn((rows, 10), |(row, column)| {
        let random = (derive_seed(row as u64, column as u64) % 1001) as f64 / 100.0;
        match column {
            0 => 0.1,
            1 | 9 => 1e6 + random + (row % 5) as f64,
            _ => random,
        }
    });
    wrecked
        .iter()
        .for_each(|&row| cells.row_mut(row).fill(1e30));
    let (x, y) = cells.view().split_at(Axis(1), 9);
    let data = Dataset::new(x.to_owned(), Target::values(y.iter().copied()).unwrap()).unwrap();
    data.with_weights((0..rows).map(|row| (row % 3) as f64).collect())
        .unwrap()
}

fn assert_follow_their_definition(train: &Training) {
    let moments = train.moments().unwrap();
    let weights = ArrayView1::from(train.weights().unwrap());
    let mut cells = train.x().to_matrix();
    cells.push_column(train.values().unwrap().into()).unwrap();
    let means = weights.dot(&cells) / weights.sum();
    cells -= &means;
    let products = (&cells.t() * &weights).dot(&cells);
    assert_eq!(moments.weight, weights.sum());
    assert_eq!(moments.products, moments.products.t());
    assert!(
        moments
            .products
            .row(0)
            .iter()
            .all(|&product| product == 0.0)
    );
    for (ours, plain) in moments.means.iter().zip(&means) {
        assert!((ours - plain).abs() < 1e-11 * plain.abs().max(1.0));
    }
    let gaps = (moments.products - products) / moments.weight;
    assert!(gaps.iter().all(|gap| gap.abs() < 1e-9));
}

#[test]
fn shared_direct_and_scaled_moments_follow_their_definition() {
    let learner = FnLearner::new("checks", |train| {
        let (shift, scale) = (vec![3.0; 9], (1..10).map(f64::from).collect());
        let scaled = train.x().scaled(&Arc::new(Scaling { shift, scale }))?;
        assert_follow_their_definition(train);
        assert_follow_their_definition(&train.with_features(scaled)?);
        Ok(constant(0.0))
    });
    // Only the largest set shares its moments between folds.
    for rows in [30, 9_000, 30_000] {
        let validation = CrossValidation::new(KFold::new(3).repeats(2));
        assert_eq!(
            validation
                .run(&learner, &with_rows(rows, &[]))
                .unwrap()
                .folds()
                .len(),
            6
        );
    }
}

/// One level of stored parts, two levels, and parts of several folds each.
fn few_and_many_folds() -> [(Dataset, Splits); 3] {
    let split = |rows, splitter: &dyn Splitter| {
        let data = with_rows(rows, &[]);
        let splits = splitter.split(&Training::from(&data).layout(), 0);
        (data, splits.unwrap())
    };
    [
        split(30_000, &KFold::new(4)),
        split(8_000, &KFold::new(37).repeats(2)),
        split(550, &LeaveOneOut),
    ]
}

fn statistics(train: &Training) -> mlval_core::Result<Vec<f64>> {
    let (moments, summary) = (train.moments()?, train.summary());
    let products = moments.products / moments.weight;
    let summary = summary.iter().flat_map(|s| [s.weight, s.mean, s.variance]);
    let numbers = products.into_iter().chain(moments.means).chain(summary);
    Ok(numbers.chain(train.target_means()).collect())
}

fn without_weights(data: &Dataset) -> Dataset {
    Dataset::new(Array2::clone(data.features()), data.target().clone()).unwrap()
}

#[test]
fn folds_that_share_see_the_rows_and_statistics_of_a_lone_fit() {
    let learner = FnLearner::new("checks", |train| {
        let shared = statistics(train)?;
        let alone = train.select(&Vec::from_iter(0..train.rows()))?;
        for (shared, alone) in shared.into_iter().zip(statistics(&alone)?) {
            assert!((shared - alone).abs() < 1e-9 * alone.abs().max(1.0));
        }
        Ok(constant(0.0))
    });
    for (data, splits) in few_and_many_folds() {
        for data in [without_weights(&data), data] {
            let validation = CrossValidation::new(splits.clone());
            validation.run(&learner, &data).unwrap();
        }
    }
}

#[test]
fn shared_statistics_keep_no_trace_of_held_out_rows() {
    let reveals = FnLearner::new("statistics", |train| {
        let bits = statistics(train)?.into_iter().map(f64::to_bits);
        Ok(constant((bits.fold(0, derive_seed) >> 12) as f64))
    });
    for (data, splits) in few_and_many_folds() {
        let run = |data| {
            let validation = CrossValidation::new(splits.clone());
            validation.run(&reveals, &without_weights(data)).unwrap()
        };
        let corrupt = with_rows(data.rows(), splits.test(1));
        let (clean, corrupt) = (run(&data), run(&corrupt));
        assert!(clean.folds()[1] == corrupt.folds()[1]);
        assert!(clean.folds()[0] != corrupt.folds()[0]);
    }
}

#[test]
fn weighted_sums_equal_those_of_the_scaled_matrix() {
    // The second shape is cut into parts.
    for (rows, outputs) in [(70, 1), (9_000, 900)] {
        let (shift, scale) = (vec![1e6; 9], (1..10).map(f64::from).collect());
        let x = Features::from(&with_rows(rows, &[]));
        let x = x.select(&Vec::from_iter((0..rows).rev())).unwrap();
        let x = x.scaled(&Arc::new(Scaling { shift, scale })).unwrap();
        let terms = Array2::from_shape_fn((outputs, 10), |(i, j)| ((i + 3 * j) % 7) as f64);
        let sums = x.weighted_sums(&Vec::from_iter(terms.as_slice().unwrap().chunks(10)));
        let (factors, constants) = terms.view().split_at(Axis(1), 9);
        let plain = factors.dot(&x.matrix().t()) + constants;
        assert_eq!(sums.concat().len(), plain.len());
        assert!((sums.iter().flatten().zip(&plain)).all(|(a, b)| (a - b).abs() < 1e-7));
    }
}

#[test]
fn moments_skip_classes_and_refuse_what_they_cannot_hold() {
    assert_eq!(
        Training::from(&demo::iris())
            .moments()
            .unwrap()
            .products
            .dim(),
        (4, 4)
    );
    assert!(Training::from(&demo::penguins()).moments().is_err());
    let wide = Dataset::new(
        Array2::<f64>::zeros((2, 5_000)),
        Target::values([0.5, 1.5]).unwrap(),
    );
    let error = Training::from(&wide.unwrap()).moments().unwrap_err();
    assert!(error.to_string().contains("190 MB"), "{error}");
}
