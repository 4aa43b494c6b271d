//! Against the values that `fixtures/make_reference.py` wrote.

use mlval_metrics::{Metric, Sample, metric};
use mlval_stats::*;
use serde_json::Value;

use crate::support::{Binary, Folds, Plain, assert_close, ends, named};

fn reference(key: &str) -> Value {
    serde_json::from_str::<Value>(include_str!("../fixtures/reference.json")).unwrap()[key].take()
}

fn numbers(value: &Value) -> Vec<f64> {
    serde_json::from_value(value.clone()).unwrap()
}

fn table(key: &str) -> Vec<Vec<f64>> {
    serde_json::from_value(reference(key)).unwrap()
}

fn two_classifiers() -> [Binary; 2] {
    let columns = table("classes");
    let truth: Vec<u32> = columns[0].iter().map(|&class| class as u32).collect();
    [1, 2].map(|model| Binary::new(&truth, &columns[model]))
}

#[test]
fn proportions_equal_statsmodels() {
    for row in table("proportions") {
        let (hits, trials, level) = (row[0] as usize, row[1] as usize, row[2]);
        assert_close(
            &ends(wilson(hits, trials, level).unwrap()),
            &row[3..5],
            1e-10,
        );
        assert_close(
            &ends(clopper_pearson(hits, trials, level).unwrap()),
            &row[5..],
            1e-10,
        );
    }
}

#[test]
fn mcnemar_equals_statsmodels() {
    for row in table("mcnemar") {
        assert_close(
            &[mcnemar(row[0] as usize, row[1] as usize) / row[2]],
            &[1.0],
            1e-5,
        );
    }
}

#[test]
fn holm_equals_statsmodels_and_skips_missing_tests() {
    let rows = table("holm");
    assert_close(&holm(&rows[0]), &rows[1], 1e-15);
    let corrected = holm(&[0.01, f64::NAN, 0.3]);
    assert!(corrected[0] == 0.02 && corrected[1].is_nan() && corrected[2] == 0.3);
}

#[test]
fn delong_equals_the_sum_over_pairs() {
    let (columns, expected) = (table("classes"), reference("delong"));
    let expected = ["auc", "variance", "p"].map(|key| expected[key].as_f64().unwrap());
    let truth: Vec<bool> = columns[0].iter().map(|&class| class == 1.0).collect();
    let [a, b] = [1, 2].map(|model| DeLong::new(&truth, &columns[model]).unwrap());
    assert_close(
        &[a.auc(), a.variance(), a.compare(&b, 0.95).unwrap().p],
        &expected,
        1e-10,
    );

    // Twenty positives are few, so the general test is a little more doubtful.
    let [a, b] = two_classifiers();
    let p = test_set_difference(&metric::RocAuc, &a.sample(), &b.sample(), None, 0)
        .unwrap()
        .p;
    assert!(expected[2] < p && p < expected[2] + 0.02);
}

#[test]
fn cross_validation_equals_numpy_with_and_without_fast_paths() {
    let (classifiers, values) = (two_classifiers(), table("values"));
    let groups: Vec<u32> = (0..60).map(|row| row % 10).collect();
    let on_48_rows = |scores: Vec<f64>| Vec::from_iter(scores.into_iter().map(|score| (score, 48)));
    let training = Vec::from_iter(table("training").into_iter().map(on_48_rows));
    for case in reference("cross_validation").as_array().unwrap() {
        let fast = named(case["metric"].as_str().unwrap());
        let samples = [0, 1].map(|model| match case["data"].as_str() {
            Some("classes") => classifiers[model].sample(),
            _ => Sample::values(&values[0], &values[model + 1]),
        });
        for metric in [&*fast, &Plain(fast.clone()) as &dyn Metric] {
            let [a, b] = samples.map(|sample| Folds::new(metric, sample, 5));
            for (key, groups) in [("rows", None), ("groups", Some(groups.as_slice()))] {
                let interval =
                    cross_validated_interval(metric, &OutOfFold { groups, ..a.oof() }).unwrap();
                assert_close(&ends(interval), &numbers(&case[key]), 1e-9);
            }
            let test = cross_validated_difference(metric, &a.oof(), &b.oof(), 0.25).unwrap();
            assert_close(
                &[test.low, test.high, test.p],
                &numbers(&case["difference"]),
                1e-9,
            );

            let a = OutOfFold {
                training_scores: &training[0],
                ..a.oof()
            };
            let b = OutOfFold {
                training_scores: &training[1],
                ..b.oof()
            };
            let interval = cross_validated_interval(metric, &a).unwrap();
            assert_close(&ends(interval), &numbers(&case["erratic"]), 1e-9);
            let test = cross_validated_difference(metric, &a, &b, 0.25).unwrap();
            assert_close(
                &[test.low, test.high, test.p],
                &numbers(&case["erratic difference"]),
                1e-9,
            );
        }
    }
}
