use mlval_metrics::{Sample, metric};
use mlval_stats::*;

use crate::support::Folds;

#[track_caller]
fn assert_invalid<T: std::fmt::Debug>(result: Result<T>, words: &str) {
    let error = result.unwrap_err();
    assert!(
        !error.is_undefined() && error.to_string().contains(words),
        "{error}"
    );
}

#[test]
fn bad_input_is_named() {
    let mae = &metric::Mae;
    let sample = Sample::values(&[0.0; 4], &[1.0, 2.0, 3.0, 5.0]);
    let folds = Folds::new(mae, sample, 2);
    let good = folds.oof();
    for (bad, words) in [
        (OutOfFold { rows: &[0], ..good }, "`rows` has 1"),
        (
            OutOfFold {
                groups: Some(&[0]),
                ..good
            },
            "`groups` has 1",
        ),
        (
            OutOfFold {
                times: Some(&[0.0, f64::NAN, 1.0, 2.0]),
                ..good
            },
            "NaN at position 1",
        ),
        (
            OutOfFold {
                fold_scores: &[f64::NAN],
                ..good
            },
            "`fold_scores`",
        ),
        (
            OutOfFold {
                folds_per_repeat: 0,
                ..good
            },
            "`folds_per_repeat`",
        ),
        (
            OutOfFold {
                sample: sample.with_weights(&[1.0]),
                ..good
            },
            "`weights` has 1",
        ),
    ] {
        assert_invalid(cross_validated_interval(mae, &bad), words);
    }
    let shuffled = OutOfFold {
        rows: &[1, 0, 2, 3],
        ..good
    };
    assert_invalid(
        cross_validated_difference(mae, &good, &shuffled, 1.0),
        "different splits",
    );
    assert_invalid(
        cross_validated_difference(mae, &good, &good, -1.0),
        "`test_to_train` is -1",
    );

    let other = Sample::values(&[1.0; 4], &[1.0; 4]);
    assert_invalid(
        test_set_difference(mae, &sample, &other, None, 0),
        "same rows",
    );
    assert_invalid(
        Bootstrap::new(0).replicates(0).scores(mae, &sample),
        "`replicates` is 0",
    );
    assert_invalid(wilson(1, 2, 95.0), "`level` is 95");
    assert_invalid(clopper_pearson(3, 2, 0.95), "`successes` is 3");
    assert_invalid(DeLong::new(&[true, false], &[0.0, f64::NAN]), "position 1");
}
