//! Against scikit-learn's answers, which `fixtures/scikit_learn.py` wrote.

use std::collections::BTreeSet;

use mlval_metrics::{self as plain, Curves, Truth, registry, weighted};
use serde_json::Value;

use crate::support::{Data, close, is_close, named};

fn numbers(list: &Value) -> Vec<f64> {
    list.as_array()
        .into_iter()
        .flatten()
        .map(|number| number.as_f64().unwrap())
        .collect()
}

fn cases() -> Vec<(Data, Value)> {
    let file: Value = serde_json::from_str(include_str!("../fixtures/scikit_learn.json")).unwrap();
    let read = |case: &Value| {
        let columns = [numbers(&case["truth"]), numbers(&case["predicted"])];
        let data = Data {
            classes: case["classes"].as_u64().unwrap_or(0) as usize,
            positive: 1,
            codes: columns
                .clone()
                .map(|column| column.iter().map(|&code| code as u32).collect()),
            scores: numbers(&case["scores"]),
            numbers: columns,
            weights: case["weights"]
                .is_array()
                .then(|| numbers(&case["weights"])),
        };
        (data, case.clone())
    };
    file["cases"].as_array().unwrap().iter().map(read).collect()
}

fn truth<'a, T>(values: &'a [T], data: &'a Data) -> Truth<'a, T> {
    data.weights
        .as_ref()
        .map_or(values.into(), |weights| weighted(values, weights))
}

fn binary(data: &Data) -> (Vec<bool>, Vec<f64>) {
    (
        data.codes[0].iter().map(|&code| code == 1).collect(),
        data.scores.chunks(2).map(|row| row[1]).collect(),
    )
}

#[test]
fn every_metric_equals_scikit_learn() {
    let mut untested: BTreeSet<&str> = registry::entries().iter().map(|entry| entry.name).collect();
    for (data, case) in cases() {
        for (name, answer) in case["answers"].as_object().unwrap() {
            let score = named(name).unwrap().score(&data.sample()).unwrap();
            assert!(
                is_close(score, answer.as_f64().unwrap()),
                "{name}: {score} is not {answer}"
            );
            untested.remove(name.split(' ').next().unwrap());
        }
    }
    assert!(untested.is_empty(), "no reference for {untested:?}");
}

#[test]
fn the_plain_functions_equal_scikit_learn() {
    for (data, case) in cases() {
        let check = |name: &str, score| close(score, case["answers"][name].as_f64().unwrap());
        if data.classes == 0 {
            let (t, p) = (truth(&data.numbers[0], &data), &data.numbers[1]);
            check("mae", plain::mae(t, p));
            check("mae", plain::mean_error(t, p, |t, p| (t - p).abs()));
            check("mse", plain::mse(t, p));
            check("rmse", plain::rmse(t, p));
            check("mape", plain::mape(t, p));
            check("median-error", plain::median_error(t, p));
            check("max-error", plain::max_error(t, p));
            check("r2", plain::r2(t, p));
            check("explained-variance", plain::explained_variance(t, p));
            check("pinball quantile=0.9", plain::pinball(t, p, 0.9));
            continue;
        }
        let (t, p) = (truth(&data.codes[0], &data), &data.codes[1]);
        check("accuracy", plain::accuracy(t, p));
        check("balanced-accuracy", plain::balanced_accuracy(t, p));
        check("mcc", plain::mcc(t, p));
        check("kappa", plain::kappa(t, p));
        let classes: Vec<u32> = (0..data.classes as u32).collect();
        for name in ["roc-auc", "average-precision", "log-loss", "f1"] {
            check(
                name,
                plain::multiclass_score(t, &data.scores, &classes, &named(name).unwrap()),
            );
        }
        if data.classes == 2 {
            check("precision", plain::precision(t, p, &1));
            check("recall", plain::recall(t, p, &1));
            check("specificity", plain::specificity(t, p, &1));
            check("f1", plain::f1(t, p, &1));
            let (flags, scores) = binary(&data);
            // The scores are sixteenths, which an f32 holds exactly.
            let narrow: Vec<f32> = scores.iter().map(|&score| score as f32).collect();
            let t = truth(&flags, &data);
            check("roc-auc", plain::roc_auc(t, &scores));
            check("roc-auc", plain::roc_auc(t, &narrow));
            check("average-precision", plain::average_precision(t, &scores));
            check("log-loss", plain::log_loss(t, &narrow));
            check("brier", plain::brier(t, &scores));
        }
    }
}

#[test]
fn the_curves_equal_scikit_learn() {
    for (data, case) in cases().iter().filter(|case| case.0.classes == 2) {
        let (flags, scores) = binary(data);
        let curves = Curves::new(truth(&flags, data), &scores).unwrap();
        for (name, points) in case["curves"].as_object().unwrap() {
            let got: Vec<f64> = match name.as_str() {
                "roc" => curves
                    .roc()
                    .unwrap()
                    .iter()
                    .flat_map(|p| [p.false_positive_rate, p.true_positive_rate])
                    .collect(),
                "calibration" => curves
                    .calibration(8)
                    .unwrap()
                    .iter()
                    .flat_map(|b| [b.observed, b.predicted])
                    .collect(),
                _ => curves
                    .precision_recall()
                    .unwrap()
                    .iter()
                    .flat_map(|p| [p.threshold, p.recall, p.precision])
                    .collect(),
            };
            let wanted: Vec<f64> = points
                .as_array()
                .unwrap()
                .iter()
                .flat_map(numbers)
                .collect();
            assert_eq!(got.len(), wanted.len(), "{name}");
            got.into_iter()
                .zip(wanted)
                .for_each(|(got, wanted)| close(Ok(got), wanted));
        }
    }
}
