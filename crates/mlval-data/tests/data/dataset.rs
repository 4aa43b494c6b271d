use mlval_data::{Column, Dataset, Labels, RowFacts, Target};
use ndarray::{Array2, array, s};

use crate::{assert_refused, feature};

fn three_rows() -> Dataset {
    Dataset::new(
        array![[1.0], [2.0], [3.0]],
        Target::classes(["a", "b", "b"]).unwrap(),
    )
    .unwrap()
}

#[test]
fn the_positive_class_is_conventional_or_else_the_rarer() {
    for (labels, positive) in [
        (["1", "1.0", "0"], "1"),
        (["+1", "1", "-1"], "1"),
        (["TRUE", "TRUE", "FALSE"], "TRUE"),
        (["Yes", "Yes", "no"], "Yes"),
        (["1", "1", "2"], "2"),
        (["well", "ill", "well"], "ill"),
        (["well", "ill", "ill"], "well"),
    ] {
        let target = Target::classes(labels).unwrap();
        let classes = target.as_classes().unwrap();
        assert_eq!(classes.names()[classes.positive()], positive);
    }
}

#[test]
fn numeric_labels_sort_and_merge_by_exact_value() {
    let labels = Labels::new([
        "b",
        "1e1",
        "10.0",
        "-2",
        "-10",
        "-0",
        "0.0",
        ".05",
        "9007199254740993",
        "9007199254740992",
        "1e400",
    ]);
    assert_eq!(
        labels.levels(),
        [
            "-10",
            "-2",
            "0",
            "0.05",
            "10",
            "9007199254740992",
            "9007199254740993",
            "1e400",
            "b"
        ]
    );
    assert_eq!(labels.codes(), [8, 4, 4, 1, 0, 2, 2, 3, 6, 5, 7]);
}

#[test]
fn a_selection_keeps_its_classes_and_the_facts_of_its_rows() {
    let data = three_rows()
        .with_weights(vec![1.0, 2.0, 3.0])
        .unwrap()
        .with_groups(["z", "y", "x"])
        .unwrap();
    let data = data
        .with_times(vec![7.0, 8.0, 9.0])
        .unwrap()
        .with_positive("b")
        .unwrap();
    let part = data.select(&[2, 1]).unwrap();
    assert_eq!(feature(&part, 0), [3.0, 2.0]);
    let target = Target::Classes {
        codes: vec![1, 1],
        classes: data.target().as_classes().unwrap().clone(),
    };
    let expected = RowFacts {
        target,
        weights: Some(vec![3.0, 2.0]),
        groups: Some(vec![0, 1]),
        times: Some(vec![9.0, 8.0]),
    };
    assert_eq!(**part.facts(), expected);
}

#[test]
fn any_layout_becomes_row_major() {
    let matrix = array![[1.0, 2.0], [3.0, 4.0]];
    for features in [
        matrix.clone().reversed_axes(),
        matrix.slice_move(s![..;-1, ..]),
    ] {
        let data = Dataset::new(features.clone(), Target::values([0.0, 1.0]).unwrap()).unwrap();
        assert!(data.features().is_standard_layout());
        assert_eq!(**data.features(), features);
    }
}

#[test]
fn bad_parts_are_refused() {
    let two = || Target::classes([0, 1]).unwrap();
    assert_refused(
        Dataset::new(array![[1.0], [f64::INFINITY]], two()),
        &["`x1`", "inf", "index 1"],
    );
    assert_refused(Dataset::new(Array2::zeros((0, 2)), two()), &["no rows"]);
    assert_refused(
        Dataset::new(Array2::zeros((3, 2)), two()),
        &["2 values for 3 rows"],
    );
    assert_refused(
        Dataset::new(Array2::zeros((2, 2)), Target::classes([1, 1]).unwrap()),
        &["single class `1`"],
    );
    assert_refused(Target::classes([1.0, f64::NAN]), &["index 1", "NaN"]);
    for code in [2.0, -1.0, 0.5] {
        let columns = vec![Column::categorical("c", ["a", "b"])];
        assert_refused(
            Dataset::from_parts(array![[0.0], [code]], columns, RowFacts::new(two())),
            &["2 levels"],
        );
    }
    assert_refused(
        three_rows().with_weights(vec![1.0, -1.0, 1.0]),
        &["weights", "-1"],
    );
    assert_refused(three_rows().with_weights(vec![0.0; 3]), &["all are 0"]);
    assert_refused(
        three_rows().with_times(vec![1.0, f64::NAN, 1.0]),
        &["times", "NaN"],
    );
    assert_refused(
        three_rows().with_groups([1]),
        &["groups", "1 values for 3 rows"],
    );
    assert_refused(three_rows().with_names(["a", "b"]), &["names"]);
    assert_refused(three_rows().with_positive("c"), &["`c`", "`a`, `b`"]);
    assert_refused(three_rows().select(&[3]), &["below 3"]);
    assert_refused(three_rows().select(&[]), &["no rows"]);
}
