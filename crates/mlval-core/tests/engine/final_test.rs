//! A final test set, and row order as time.

use mlval_core::{CrossValidation, FnLearner};
use mlval_data::Target;
use mlval_metrics::metric::{Accuracy, Mae};
use mlval_split::{Auto, Backtest, Splitter};

use crate::stubs::{always, constant, mean, numbered};

#[test]
fn the_fit_sees_every_training_row_and_no_test_row() {
    let data = numbered(Target::values([1.0, 2.0, 6.0]));
    let test = numbered(Target::values([13.0, 103.0]))
        .with_weights(vec![9.0, 1.0])
        .unwrap();
    let tested = CrossValidation::default()
        .final_test([mean()], &data, &test)
        .unwrap();
    assert_eq!(tested[0].score(&Mae).unwrap(), 19.0);
}

#[test]
fn the_interval_is_that_of_a_fixed_test_set() {
    let data = numbered(Target::classes([0, 1, 1]));
    let test = numbered(Target::classes((0..40).map(|row| u8::from(row < 30))));
    let tested = CrossValidation::default()
        .final_test([always(1)], &data, &test)
        .unwrap();
    let own = tested[0].estimate(&Accuracy).unwrap().interval.unwrap();
    let wilson = mlval_stats::wilson(30, 40, 0.95).unwrap();
    assert!((own.low - wilson.low).abs() < 1e-9 && (own.high - wilson.high).abs() < 1e-9);
}

#[test]
fn other_classes_or_columns_are_refused() {
    let data = numbered(Target::classes(["a", "b"]));
    let renamed = data.clone().with_names(["age"]).unwrap();
    for test in [numbered(Target::classes(["b", "c"])), renamed] {
        let refusal = CrossValidation::default().final_test([always(0)], &data, &test);
        assert!(refusal.unwrap_err().to_string().contains("dataset_like"));
    }
}

#[test]
fn a_backtest_by_row_order_orders_inner_splits_and_intervals() {
    let checker = || {
        FnLearner::new("checker", |train| {
            for split in Auto::new(3).split(&train.layout(), 0)?.iter() {
                assert!(split.train.last() < split.test.first());
            }
            Ok(constant(0.0))
        })
    };
    let data = numbered(Target::values(
        (0..200).map(|row| (f64::from(row) / 20.0).sin()),
    ));
    let timed = data
        .clone()
        .with_times((0..200).map(f64::from).collect())
        .unwrap();
    let backtest = CrossValidation::new(Backtest::new(4));
    let estimate = |data| {
        backtest
            .run(&checker(), data)
            .unwrap()
            .estimate(&Mae)
            .unwrap()
    };
    assert_eq!(estimate(&data), estimate(&timed));
    assert_eq!(
        backtest.final_test([checker()], &data, &data).unwrap()[0].failure(),
        None
    );
}
