//! Answers from `tests/fixtures/scikit_learn.py`, on its three folds.

use std::sync::LazyLock;

use mlval_core::{CrossValidation, Evaluation, Learner};
use mlval_data::Dataset;
use mlval_linfa::{LinfaKnn, LinfaSvm, LinfaTree};
use mlval_metrics::metric::{Accuracy, Rmse};
use mlval_split::{Split, Splits};
use ndarray::{Array2, Axis};
use serde_json::Value;

use crate::support::*;

const ROWS: usize = 90;
const TASKS: [&str; 3] = ["binary", "multiclass", "regression"];

fn fixture(key: &str) -> Vec<f64> {
    static ALL: LazyLock<Value> = LazyLock::new(|| {
        serde_json::from_str(include_str!("../fixtures/scikit_learn.json")).unwrap()
    });
    serde_json::from_value(ALL[key].clone()).unwrap()
}

fn data(task: &str) -> Dataset {
    let x = Array2::from_shape_vec((ROWS, 3), fixture("x")).unwrap();
    match task {
        "regression" => values(x, fixture(task)),
        _ => classes(x, fixture(task).into_iter().map(|label| label as usize)),
    }
}

fn evaluate(learner: &dyn Learner, task: &str) -> Evaluation {
    let split = |fold| {
        let (test, train) = (0..ROWS).partition(|row| row % 3 == fold);
        Split {
            train,
            valid: Vec::new(),
            test,
        }
    };
    let splits = Splits::new(ROWS, (0..3).map(split).collect()).unwrap();
    CrossValidation::new(splits)
        .run(learner, &data(task))
        .unwrap()
}

/// Out-of-fold scores or values, row after row.
fn held_out(learner: &dyn Learner, task: &str) -> Vec<f64> {
    let evaluation = evaluate(learner, task);
    let of_row = |row: usize| {
        let all = numbers(&evaluation.folds()[row % 3].as_ref().unwrap().predictions);
        all.chunks(all.len() * 3 / ROWS).nth(row / 3).unwrap()
    };
    (0..ROWS).flat_map(of_row).copied().collect()
}

#[test]
fn svm_scores_agree_to_the_solver_tolerance() {
    let set = LinfaSvm::new().c(10.0).gamma(0.5);
    for (svm, name) in [(LinfaSvm::new(), "svm"), (set, "svm c=10 gamma=0.5")] {
        for task in TASKS {
            let mut theirs = fixture(&format!("{name} {task}"));
            if task == "binary" {
                theirs = theirs.iter().flat_map(|&value| [-value, value]).collect();
            }
            assert_close(&held_out(&svm, task), &theirs, 5e-3);
        }
    }
}

#[test]
fn knn_predictions_and_fold_scores_agree() {
    let knn = LinfaKnn::new(4);
    for task in TASKS {
        assert_close(
            &held_out(&knn, task),
            &fixture(&format!("knn {task}")),
            1e-9,
        );
        let estimate = match task {
            "regression" => evaluate(&knn, task).estimate(&Rmse),
            _ => evaluate(&knn, task).estimate(&Accuracy),
        };
        let scores: Vec<f64> = estimate
            .unwrap()
            .folds
            .into_iter()
            .map(Option::unwrap)
            .collect();
        assert_close(&scores, &fixture(&format!("knn folds {task}")), 1e-9);
    }
}

#[test]
fn a_weighted_stump_has_the_same_probabilities() {
    let weights = fixture("weights");
    let counted: Vec<usize> = (0..ROWS).filter(|&row| weights[row] > 0.0).collect();
    for task in &TASKS[..2] {
        let data = data(task).with_weights(weights.clone()).unwrap();
        let made = predict(
            &LinfaTree::new().depth(1),
            &data,
            data.features().select(Axis(0), &counted),
        );
        assert_close(numbers(&made), &fixture(&format!("stump {task}")), 1e-9);
    }
}

#[test]
fn a_standardised_elastic_net_agrees() {
    let net = mlval_prep::standardised(elastic_net());
    assert_close(&held_out(&net, "regression"), &fixture("elastic net"), 1e-6);
}
