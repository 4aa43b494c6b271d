//! What every adapter must keep from linfa.

use std::sync::Arc;

use mlval_core::{Error, Features, IntoLearner, Learner};
use mlval_data::Dataset;
use mlval_linfa::{LinfaKnn, LinfaSvm, LinfaTree};
use ndarray::{Array2, ShapeBuilder, s};

use crate::support::*;

fn cell((row, column): (usize, usize)) -> f64 {
    ((row * 7 + column * 5) % 13) as f64 + row as f64 / 16.0
}

/// Each adapter, the tree first, with a target that it takes for `x`.
fn adapters(x: &Array2<f64>) -> Vec<(Arc<dyn Learner>, Dataset)> {
    let binary = classes(x.clone(), (0..20).map(|row| row / 10));
    let numeric = values(x.clone(), (0..20).map(f64::from));
    vec![
        (LinfaTree::new().into_learner(), binary.clone()),
        (LinfaSvm::new().into_learner(), binary.clone()),
        (LinfaSvm::new().into_learner(), numeric.clone()),
        (LinfaKnn::default().into_learner(), binary.clone()),
        (LinfaKnn::default().into_learner(), numeric.clone()),
        (logistic().into_learner(), binary),
        (elastic_net().into_learner(), numeric),
    ]
}

fn plain() -> Array2<f64> {
    Array2::from_shape_fn((20, 3), cell)
}

#[test]
fn a_missing_value_is_named_in_training_and_in_prediction() {
    let mut gap = plain();
    gap[[4, 1]] = f64::NAN;
    let named = |error: Error| assert!(error.to_string().contains("`x2` has missing"), "{error}");
    for (learner, data) in adapters(&gap) {
        named(failure(&*learner, &data));
    }
    for (learner, data) in adapters(&plain()) {
        let model = learner.fit(&(&data).into()).unwrap();
        named(
            model
                .predict(&Features::from_matrix(gap.clone()).unwrap())
                .unwrap_err(),
        );
    }
}

#[test]
fn an_extra_column_is_an_error() {
    let wide = Features::from_matrix(Array2::ones((2, 4))).unwrap();
    for (learner, data) in adapters(&plain()) {
        let error = learner
            .fit(&(&data).into())
            .unwrap()
            .predict(&wide)
            .unwrap_err();
        assert!(error.to_string().contains("3 columns, but was given 4"));
    }
}

#[test]
fn memory_layout_changes_nothing() {
    let by_column = Array2::from_shape_fn((20, 3).f(), cell);
    let strided =
        Array2::from_shape_fn((20, 6), |(i, j)| cell((i, j / 2))).slice_move(s![.., ..;2]);
    for x in [by_column, strided] {
        for ((learner, odd), (_, usual)) in adapters(&x).iter().zip(adapters(&plain())) {
            assert_eq!(
                predict(&**learner, odd, x.clone()),
                refit(&**learner, &usual)
            );
        }
    }
}

#[test]
fn all_but_the_tree_refuse_weights() {
    for (learner, data) in adapters(&plain()).into_iter().skip(1) {
        let error = failure(&*learner, &data.with_weights(vec![2.0; 20]).unwrap());
        assert!(matches!(error, Error::Unsupported(text) if text.contains("weights")));
    }
}

#[test]
fn all_but_the_tree_refuse_values_that_cannot_be_squared() {
    for size in [1e200, 1e-200] {
        for (learner, data) in adapters(&(plain() * size)).into_iter().skip(1) {
            assert!(failure(&*learner, &data).to_string().contains("rescale"));
        }
    }
}

#[test]
fn names_show_the_settings_that_were_given() {
    assert_eq!(LinfaTree::new().name(), "linfa-tree");
    assert_eq!(LinfaTree::new().depth(3).name(), "linfa-tree depth=3");
    assert_eq!(LinfaSvm::new().c(10.0).name(), "linfa-svm c=10");
    assert_eq!(
        LinfaSvm::new().gamma(0.5).c(1.0).name(),
        "linfa-svm c=1 gamma=0.5"
    );
    assert_eq!(LinfaKnn::default().name(), "linfa-knn k=5");
}

#[test]
fn bad_settings_are_named() {
    let data = &adapters(&plain())[0].1;
    let cases: [(&dyn Learner, &str); 5] = [
        (
            &LinfaKnn::new(0),
            "linfa-knn: k must be at least 1, but is 0",
        ),
        (
            &LinfaTree::new().depth(0),
            "linfa-tree: depth must be between 1 and 10000, but is 0",
        ),
        (
            &LinfaSvm::new().c(0.0),
            "linfa-svm: c must be between 1e-10 and 1e12, but is 0.0",
        ),
        (
            &LinfaSvm::new().c(f64::INFINITY),
            "linfa-svm: c must be between 1e-10 and 1e12, but is inf",
        ),
        (
            &LinfaSvm::new().gamma(f64::NAN),
            "linfa-svm: gamma must be between 1e-300 and 1e300, but is NaN",
        ),
    ];
    for (learner, message) in cases {
        assert_eq!(learner.check(), Err(Error::Setting(message.to_owned())));
        assert_eq!(failure(learner, data).to_string(), message);
    }
}
