//! The audits, against statsmodels and scikit-learn.

mod claims;
mod findings;
mod prevalence;
mod rows;
mod views;

use serde_json::Value;

fn reference(key: &str) -> Vec<Value> {
    let all: Value = serde_json::from_str(include_str!("../fixtures/reference.json")).unwrap();
    all[key].as_array().unwrap().clone()
}

fn count(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

#[track_caller]
fn assert_close(value: f64, expected: &Value) {
    assert!(
        (value - expected.as_f64().unwrap()).abs() < 1e-9,
        "{value} is not {expected}"
    );
}

/// The truth and the predictions of these true positives, false negatives, false positives and
/// true negatives.
fn labels(cells: [usize; 4]) -> (Vec<u32>, Vec<u32>) {
    let kinds = [(1, 1), (1, 0), (0, 1), (0, 0)].into_iter().zip(cells);
    kinds
        .flat_map(|(kind, count)| std::iter::repeat_n(kind, count))
        .unzip()
}
