use mlval_metrics::{Metric, Sample, metric};
use mlval_stats::{OutOfFold, cross_validated_difference, cross_validated_interval};

use crate::support::{Binary, Folds, Plain, Random, assert_close, ends, named};

#[test]
fn copies_of_a_repeat_add_no_confidence() {
    let data = [2.0, 1.0].map(|gap| Binary::draw(&mut Random(gap as u64), 10, 100, gap));
    let rows = Vec::from_iter(0..100).repeat(3);
    let copies = [0, 1].map(|model| data[model].sample().select(&rows));
    for metric in [
        &metric::Recall as &dyn Metric,
        &metric::RocAuc,
        &Plain(named("f1")),
    ] {
        let folds = [0, 1].map(|model| Folds::new(metric, data[model].sample(), 5));
        let once = [0, 1].map(|model| folds[model].oof());
        let scores = once.map(|oof| oof.fold_scores.repeat(3));
        let thrice = [0, 1].map(|model| OutOfFold {
            sample: copies[model].view(),
            rows: &rows,
            fold_scores: &scores[model],
            ..once[model]
        });
        let [one, three] =
            [once, thrice].map(|[a, _]| cross_validated_interval(metric, &a).unwrap().width());
        assert_close(&[three / one], &[1.0], 1e-9);
        let [one, three] =
            [once, thrice].map(|[a, b]| cross_validated_difference(metric, &a, &b, 0.25).unwrap());
        assert_close(
            &[(three.high - three.low) / (one.high - one.low)],
            &[1.0],
            1e-9,
        );
    }
}

#[test]
fn perfect_scores_rest_on_all_rows_or_on_the_rarer_class() {
    let data = Binary::draw(&mut Random(0), 10, 100, 30.0);
    let q2 = 2.0 * 1.96 * 1.96;
    for (name, trials) in [("accuracy", 100.0), ("f1", 10.0), ("roc-auc", 10.0)] {
        let metric = named(name);
        let interval =
            cross_validated_interval(&metric, &Folds::new(&metric, data.sample(), 5).oof())
                .unwrap();
        assert_close(&ends(interval), &[trials / (trials + q2), 1.0], 1e-9);
    }
}

#[test]
fn leave_one_out_has_intervals_and_tests() {
    let data = [3.0, 0.0].map(|gap| Binary::draw(&mut Random(gap as u64), 30, 80, gap));
    for name in ["accuracy", "precision", "f1", "mcc", "log-loss"] {
        let metric = named(name);
        let [a, b] = [0, 1].map(|model| Folds::new(&metric, data[model].sample(), 80));
        let interval = cross_validated_interval(&metric, &a.oof()).unwrap();
        assert!(
            interval.contains(a.oof().estimate) && (0.05..0.6).contains(&interval.width()),
            "{name}: {interval:?}"
        );
        let test = cross_validated_difference(&metric, &a.oof(), &b.oof(), 1.0 / 79.0).unwrap();
        assert!(test.p < 0.05, "{name}: {test:?}");
    }
}

#[test]
fn a_model_does_not_differ_from_itself_yet_the_interval_has_width() {
    let data = Binary::draw(&mut Random(0), 30, 100, 1.0);
    let folds = Folds::new(&metric::Accuracy, data.sample(), 5);
    let test =
        cross_validated_difference(&metric::Accuracy, &folds.oof(), &folds.oof(), 0.25).unwrap();
    assert!(test.p == 1.0 && test.low < -0.03 && test.high > 0.03);
}

#[test]
fn no_honest_interval_is_an_error_with_the_reason() {
    let reason = |metric: &dyn Metric, sample, groups| {
        let folds = Folds::new(metric, sample, 2);
        let error = cross_validated_interval(
            metric,
            &OutOfFold {
                groups,
                ..folds.oof()
            },
        )
        .unwrap_err();
        assert!(error.is_undefined());
        error.to_string()
    };
    let truth = [0.1, 0.7, 0.3, 0.9, 0.2, 0.4];
    let shifted = truth.map(|value| value + 0.1);
    let one_positive = Binary::draw(&mut Random(0), 1, 20, 1.0);
    assert!(reason(&metric::Rmse, Sample::values(&truth, &truth), None).contains("does not vary"));
    assert!(reason(&metric::Mae, Sample::values(&truth, &shifted), None).contains("does not vary"));
    assert!(
        reason(
            &metric::Mae,
            Sample::values(&truth, &[0.0; 6]),
            Some(&[3; 6])
        )
        .contains("one group")
    );
    assert!(reason(&metric::RocAuc, one_positive.sample(), None).contains("rests on one row"));
}

#[test]
fn rows_of_no_weight_and_the_scale_of_weights_change_nothing() {
    let errors = Random(0).normals(100);
    let weights = Vec::from_iter((0..100).map(|row| if row < 20 { 1e3 } else { 0.0 }));
    let [short, padded] = [
        Sample::values(&[0.0; 20], &errors[..20]),
        Sample::values(&[0.0; 100], &errors).with_weights(&weights),
    ]
    .map(|sample| {
        cross_validated_interval(&metric::Mae, &Folds::new(&metric::Mae, sample, 5).oof()).unwrap()
    });
    assert_close(&ends(padded), &ends(short), 1e-12);
}

#[test]
fn merged_units_give_about_the_same_interval_on_sorted_rows() {
    let data = Binary::draw(&mut Random(0), 6000, 20_000, 1.0);
    let folds = Folds::new(&metric::F1, data.sample(), 5);
    let width = |metric: &dyn Metric| {
        cross_validated_interval(metric, &folds.oof())
            .unwrap()
            .width()
    };
    assert_close(
        &[width(&Plain(named("f1"))) / width(&metric::F1)],
        &[1.0],
        0.15,
    );
}

#[test]
fn a_constant_models_auc_lies_in_the_middle_of_its_interval() {
    use mlval_metrics::{Outcomes, Sample, Scores, metric::RocAuc};

    // The fold with more positive rows leaves fewer to train on, and so gets the lower score.
    let truth = Vec::from_iter((0..200).map(|row| u32::from(row % 100 < 30 + row / 100 * 20)));
    let scores = [[0.5, 0.5].repeat(100), [0.7, 0.3].repeat(100)].concat();
    let outcomes = Outcomes::Classes {
        classes: 2,
        positive: 1,
        truth: &truth,
        predicted: &[0; 200],
        scores: Some(Scores {
            values: &scores,
            probabilities: true,
        }),
    };
    let oof = mlval_stats::OutOfFold {
        sample: Sample {
            outcomes,
            weights: None,
        },
        rows: &Vec::from_iter(0..200),
        groups: None,
        times: None,
        fold_scores: &[0.5; 2],
        training_scores: &[],
        folds_per_repeat: 2,
        estimate: 0.5,
    };
    let interval = mlval_stats::cross_validated_interval(&RocAuc, &oof).unwrap();
    assert!(
        (interval.low + interval.high - 1.0).abs() < 1e-12,
        "{interval:?}"
    );
    assert!(interval.width() < 0.2);
}
