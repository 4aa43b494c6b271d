use mlval_core::Error;
use mlval_data::generate::Classification;
use mlval_linfa::LinfaTree;
use mlval_linfa::linfa::{
    self,
    traits::{Fit, Predict},
};
use ndarray::{Array1, Array2};

use crate::support::*;

#[test]
fn a_leaf_tie_goes_to_the_first_class_on_every_fit() {
    let data = classes(column(&[0.0, 0.0, 5.0, 5.0]), [0, 1, 2, 2]);
    for _ in 0..200 {
        let made = predict(&LinfaTree::new(), &data, column(&[0.0]));
        assert_eq!(made.labels().unwrap(), [0]);
        assert_eq!(numbers(&made), [0.5, 0.5, 0.0]);
    }
}

#[test]
fn a_tied_leaf_is_merged_on_every_fit() {
    let data = classes(column(&[0.0, 0.0, 5.0, 5.0]), [0, 1, 1, 1]);
    for _ in 0..200 {
        let made = predict(&LinfaTree::new(), &data, column(&[0.0]));
        assert_eq!(numbers(&made), [0.25, 0.75]);
    }
}

#[test]
fn labels_are_those_of_linfa_itself() {
    for seed in 0..10 {
        let all = Classification::new(400, 4)
            .informative(3)
            .generate(seed)
            .unwrap();
        // At this size linfa needs no rescaling.
        let x = all.features().mapv(|cell| (cell * 1e9).round());
        let train = mlval_core::Training::from(&all);
        let labels: Array1<usize> = train.classes().unwrap().0[..200]
            .iter()
            .map(|&c| c as usize)
            .collect();
        let seen = x.slice(ndarray::s![..200, ..]).to_owned();
        let ours = predict(
            &LinfaTree::new(),
            &classes(seen.clone(), labels.to_vec()),
            x.clone(),
        );
        let theirs = linfa_trees::DecisionTree::params().fit(&linfa::Dataset::new(seen, labels));
        let theirs = theirs.unwrap().predict(&x).mapv(|label| label as u32);
        assert_eq!(ours.labels(), theirs.as_slice());
    }
}

#[test]
fn the_size_of_the_features_does_not_matter() {
    let sized = |size: f64| [1.0, 2.0, 3.0, 4.0].map(|cell| cell * size);
    let with_outlier = [1e-7, 2e-7, 3e-7, 1e37];
    let on_offset = sized(1e-3).map(|cell| cell + 1.7e9);
    for cells in [
        sized(1e-7),
        sized(1e-300),
        sized(4e307),
        with_outlier,
        on_offset,
    ] {
        let made = refit(&LinfaTree::new(), &classes(column(&cells), [0, 0, 1, 1]));
        assert_eq!(made.labels().unwrap(), [0, 0, 1, 1], "{cells:?}");
    }
}

#[test]
fn values_without_a_midpoint_do_not_recurse_for_ever() {
    let odd = 1e15_f64.next_up();
    for pair in [[odd, odd.next_up()], [1e308, 1.7e308]] {
        let data = classes(column(&[1.0, 1.0, 1.0, pair[0], pair[1]]), [0, 0, 0, 0, 1]);
        assert_eq!(
            refit(&LinfaTree::new(), &data).labels().unwrap()[..4],
            [0; 4]
        );
    }
}

#[test]
fn the_size_of_the_weights_does_not_matter() {
    let data = classes(column(&[0.0, 0.0, 1.0, 2.0]), [0, 1, 0, 1]);
    for size in [0.1, 1.0, 1e-300, 1e300] {
        let weights = [1.0, 3.0, 4.0, 2.0].map(|weight| weight * size).into();
        let made = refit(
            &LinfaTree::new(),
            &data.clone().with_weights(weights).unwrap(),
        );
        assert_close(
            numbers(&made),
            &[0.25, 0.75, 0.25, 0.75, 1.0, 0.0, 0.0, 1.0],
            1e-6,
        );
    }
}

#[test]
fn weights_may_be_zero_or_far_apart() {
    let data = classes(column(&[0.0, 1.0, 2.0, 3.0, 4.0]), [0, 1, 0, 1, 1]);
    let data = data
        .with_weights(vec![1e12, 0.0, 1.0, 1e12, 1e-12])
        .unwrap();
    let made = predict(&LinfaTree::new(), &data, column(&[0.0, 1.0, 3.0]));
    assert_eq!(made.labels().unwrap(), [0, 0, 1]);
}

#[test]
fn a_deep_tree_fits_on_a_small_stack() {
    // Alternating labels make each level peel off one row.
    let x = Array2::from_shape_fn((1500, 1), |(row, _)| row as f64);
    let data = classes(x, (0..1500).map(|row| row % 2));
    let small = std::thread::Builder::new().stack_size(128 << 10);
    let made = small
        .spawn(move || refit(&LinfaTree::new(), &data))
        .unwrap()
        .join()
        .unwrap();
    assert!(
        made.labels()
            .unwrap()
            .iter()
            .copied()
            .eq((0..1500).map(|row| row % 2))
    );
}

#[test]
fn regression_is_unsupported() {
    let data = values(column(&[0.0, 1.0]), [0.5, 1.5]);
    assert!(matches!(
        failure(&LinfaTree::new(), &data),
        Error::Unsupported(_)
    ));
}

/// The crate's page states this limit.
#[test]
fn linfa_misses_splits_on_repeated_values() {
    // The majority of three bits, which a tree of three levels can state exactly.
    let bit = |row: usize, column: usize| (row >> column) & 1;
    let label = |row: usize| usize::from((0..3).map(|column| bit(row, column)).sum::<usize>() >= 2);
    let x = Array2::from_shape_fn((8, 3), |(row, column)| bit(row, column) as f64);
    let labels: Array1<usize> = (0..8).map(label).collect();
    let ours = refit(&LinfaTree::new(), &classes(x.clone(), labels.to_vec()));
    let theirs = linfa_trees::DecisionTree::params().fit(&linfa::Dataset::new(x.clone(), labels));
    assert!(theirs.unwrap().max_depth() < 3);
    let right = |&(row, &made): &(usize, &u32)| made as usize == label(row);
    assert_eq!(
        ours.labels()
            .unwrap()
            .iter()
            .enumerate()
            .filter(right)
            .count(),
        6
    );
}
