//! How well whole groups are balanced.

use std::collections::BTreeSet;
use std::iter::repeat_n;

use mlval_split::{Holdout, KFold, Rows, Splitter};

use crate::support::{Draws, assert_sound, count, counts, sizes, spread, tests};

fn groups_of(sizes: impl IntoIterator<Item = usize>) -> Vec<u32> {
    (0..)
        .zip(sizes)
        .flat_map(|(group, size)| repeat_n(group, size))
        .collect()
}

#[test]
fn groups_of_one_row_are_balanced_like_rows() {
    for seed in 0..300 {
        let mut draws = Draws(seed);
        let n = 100 + draws.below(200);
        let (k, strata, groups) = (
            2 + draws.below(90),
            draws.codes(n, 5),
            groups_of(repeat_n(1, n)),
        );
        let rows = Rows::new(n).with_strata(&strata).with_groups(&groups);
        let splits = KFold::new(k).split(&rows, seed).unwrap();
        assert!(spread(&sizes(&splits)) <= 1, "seed {seed}, k {k}");
        assert!(
            (0..5).all(|class| spread(&counts(&splits, &strata, class)) <= 1),
            "seed {seed}, k {k}"
        );
    }
}

#[test]
fn unequal_groups_of_mixed_classes_are_balanced() {
    for seed in 0..50 {
        let mut draws = Draws(seed);
        let groups = groups_of((0..200).map(|_| 1 + draws.below(20)));
        let strata = Vec::from_iter(
            groups
                .iter()
                .map(|&group| u32::from(draws.below(12) < group as usize % 5)),
        );
        let rows = Rows::new(groups.len())
            .with_strata(&strata)
            .with_groups(&groups);

        let splits = KFold::new(5).split(&rows, seed).unwrap();
        assert!(spread(&sizes(&splits)) <= 5, "{:?}", sizes(&splits));
        assert!(spread(&counts(&splits, &strata, 1)) <= 3);

        let splits = Holdout::new().split(&rows, seed).unwrap();
        let positives = strata.iter().sum::<u32>() as usize;
        assert!(splits.test(0).len().abs_diff(rows.count / 5) <= 3);
        assert!(count(splits.test(0), &strata, 1).abs_diff(positives / 5) <= 2);
    }
}

#[test]
fn a_giant_group_has_a_fold_to_itself() {
    let groups = groups_of(repeat_n(2, 98).chain([500]));
    for (k, others) in [(3, 98), (50, 4)] {
        let splits = KFold::new(k)
            .split(&Rows::new(696).with_groups(&groups), 0)
            .unwrap();
        let mut sizes = sizes(&splits);
        sizes.sort_unstable();
        assert_eq!(sizes, Vec::from_iter(repeat_n(others, k - 1).chain([500])));
    }
}

#[test]
fn seeds_move_groups_that_all_differ_in_size() {
    let groups = groups_of(10..40);
    let rows = Rows::new(groups.len()).with_groups(&groups);
    let folds = |seed| BTreeSet::from_iter(tests(&KFold::new(5).split(&rows, seed).unwrap()));
    assert_eq!((0..20).map(folds).collect::<BTreeSet<_>>().len(), 20);
}

#[test]
fn no_side_is_empty_when_groups_are_few() {
    let groups = groups_of([5, 5, 5]);
    let rows = Rows::new(15).with_groups(&groups);
    let splits = Holdout::new()
        .test(0.01)
        .valid(0.01)
        .split(&rows, 0)
        .unwrap();
    assert_sound(&splits, &rows);
    assert_eq!(splits.get(0).unwrap().valid.len(), 5);
}

/// A table or a search over folds × groups or folds × strata would have 5e9 steps here.
#[test]
fn groups_strata_and_folds_may_all_be_many() {
    let codes = groups_of(repeat_n(1, 100_000));
    let rows = Rows::new(100_000).with_strata(&codes).with_groups(&codes);
    assert_eq!(
        spread(&sizes(&KFold::new(50_000).split(&rows, 0).unwrap())),
        0
    );
}

#[test]
fn a_holdout_tests_large_groups_as_well_as_small_ones() {
    let groups = groups_of((1..=10).map(|group| 4 * group));
    let rows = Rows::new(groups.len()).with_groups(&groups);
    let mut tested = [0; 10];
    for seed in 0..1000 {
        let splits = Holdout::new().split(&rows, seed).unwrap();
        assert!(splits.test(0).len().abs_diff(44) <= 12);
        for group in BTreeSet::from_iter(splits.test(0).iter().map(|&row| groups[row])) {
            tested[group as usize] += 1;
        }
    }
    assert!(
        tested.iter().all(|times| (50..450).contains(times)),
        "{tested:?}"
    );
}
