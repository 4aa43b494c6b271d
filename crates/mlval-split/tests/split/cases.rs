//! Faults that other tools have shipped.

use mlval_split::{KFold, Rows, Splitter};

use crate::support::{counts, sizes, tests};

#[test]
fn remainders_of_classes_go_to_different_folds() {
    let strata = [0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2];
    for seed in 0..100 {
        let splits = KFold::new(3)
            .split(&Rows::new(12).with_strata(&strata), seed)
            .unwrap();
        assert_eq!(sizes(&splits), [4, 4, 4]);
    }
}

#[test]
fn a_rare_class_is_still_stratified() {
    let strata: Vec<u32> = (0..100).map(|row| u32::from(row < 5)).collect();
    for seed in 0..100 {
        let splits = KFold::new(5)
            .split(&Rows::new(100).with_strata(&strata), seed)
            .unwrap();
        assert_eq!(counts(&splits, &strata, 1), [1; 5]);
    }
}

#[test]
fn shuffling_groups_keeps_them_stratified() {
    let groups: Vec<u32> = (0..12).map(|row| row / 2).collect();
    let strata: Vec<u32> = (0..12).map(|row| row / 6).collect();
    let rows = Rows::new(12).with_strata(&strata).with_groups(&groups);
    for seed in 0..100 {
        let splits = KFold::new(3).split(&rows, seed).unwrap();
        assert_eq!(counts(&splits, &strata, 1), [2; 3]);
        assert_eq!(sizes(&splits), [4; 3]);
    }
}

#[test]
fn tied_groups_are_dealt_in_row_order() {
    for count in [4, 100] {
        let groups: Vec<u32> = (0..count as u32).rev().collect();
        let rows = Rows::new(count).with_groups(&groups);
        let splits = KFold::new(2).shuffle(false).split(&rows, 0).unwrap();
        let every_other = |first| (first..count).step_by(2).collect::<Vec<_>>();
        assert_eq!(tests(&splits), [every_other(0), every_other(1)]);
    }
}

#[test]
fn more_folds_than_rows_or_groups_is_an_error() {
    assert!(KFold::new(5).split(&Rows::new(3), 0).is_err());
    assert!(
        KFold::new(3)
            .split(&Rows::new(4).with_groups(&[0, 0, 1, 1]), 0)
            .is_err()
    );
}

#[test]
fn the_last_rows_are_tested_too() {
    for shuffle in [false, true] {
        let splits = KFold::new(4)
            .shuffle(shuffle)
            .split(&Rows::new(11), 0)
            .unwrap();
        assert_eq!(sizes(&splits), [3, 3, 3, 2]);
        let mut tested = tests(&splits).concat();
        tested.sort_unstable();
        assert_eq!(tested, Vec::from_iter(0..11));
    }
}

#[test]
fn a_class_with_fewer_rows_than_folds_is_spread_out() {
    let strata = [0, 0, 0, 0, 0, 0, 0, 0, 1, 1];
    let splits = KFold::new(5)
        .split(&Rows::new(10).with_strata(&strata), 0)
        .unwrap();
    assert_eq!(counts(&splits, &strata, 1).into_iter().max(), Some(1));
}
