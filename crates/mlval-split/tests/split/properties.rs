//! Laws that hold on seeded random inputs.

use mlval_split::{Auto, FromColumn, Holdout, KFold, LeaveOneOut, Rows, Splitter};

use crate::support::{Draws, assert_sound, count, counts, sizes, spread};

#[test]
fn no_row_or_group_is_on_two_sides_whatever_the_codes() {
    for seed in 0..150 {
        let mut draws = Draws(seed);
        let n = 100 + draws.below(60);
        let (strata, groups) = (draws.codes(n, 1 + seed as usize % 7), draws.codes(n, 90));
        let rename = |codes: &[u32]| Vec::from_iter(codes.iter().map(|code| !(code * 40_000_003)));
        let (huge_strata, huge_groups) = (rename(&strata), rename(&groups));
        let mut rows = Rows::new(n).with_strata(&strata);
        let mut renamed = Rows::new(n).with_strata(&huge_strata);
        if seed % 2 == 0 {
            (rows, renamed) = (rows.with_groups(&groups), renamed.with_groups(&huge_groups));
        }
        let splitters: [&dyn Splitter; 8] = [
            &KFold::new(2 + draws.below(36)).repeats(2),
            &KFold::new(3).shuffle(false).stratify(false),
            &Holdout::new(),
            &Holdout::new().test(0.001).valid(0.001),
            &Holdout::new().test(0.3).valid(0.3).coin(true),
            &LeaveOneOut,
            &FromColumn::new(groups.iter().map(|group| group % 4).collect()),
            &Auto::default(),
        ];
        for splitter in splitters {
            let splits = splitter.split(&rows, seed).unwrap();
            assert_sound(&splits, &rows);
            let first = splits.get(0).unwrap();
            assert_eq!(first.train.len() + first.valid.len() + first.test.len(), n);
            assert_eq!(
                splitter.split(&renamed, seed).unwrap().fingerprint(),
                splits.fingerprint()
            );
        }
    }
}

#[test]
fn folds_and_their_class_counts_differ_by_at_most_one() {
    for seed in 0..500 {
        let mut draws = Draws(seed);
        let n = 2 + draws.below(120);
        let (k, strata) = (2 + draws.below(n - 1), draws.codes(n, 6));
        let rows = Rows::new(n).with_strata(&strata);
        let splits = KFold::new(k)
            .shuffle(seed % 3 > 0)
            .split(&rows, seed)
            .unwrap();
        assert!(spread(&sizes(&splits)) <= 1);
        assert!((0..6).all(|class| spread(&counts(&splits, &strata, class)) <= 1));
    }
}

#[test]
fn a_holdout_meets_its_shares_overall_and_in_each_class() {
    for seed in 0..300 {
        let mut draws = Draws(seed);
        let n = 20 * (1 + draws.below(10));
        let strata = draws.codes(n, 6);
        let rows = Rows::new(n).with_strata(&strata);
        let split = Holdout::new()
            .test(0.15)
            .valid(0.35)
            .split(&rows, seed)
            .unwrap()
            .get(0)
            .unwrap();
        assert_eq!(
            (split.test.len(), split.valid.len()),
            (n / 20 * 3, n / 20 * 7)
        );
        for class in 0..6 {
            let total = strata.iter().filter(|&&stratum| stratum == class).count() as f64;
            assert!((count(&split.test, &strata, class) as f64 - 0.15 * total).abs() < 1.0);
            assert!((count(&split.valid, &strata, class) as f64 - 0.35 * total).abs() < 2.0);
        }
    }
}

#[test]
fn every_row_is_as_likely_to_be_tested_as_any_other() {
    let rows =
        Rows::new(20).with_strata(&[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 2, 3]);
    let splitters: [&dyn Splitter; 3] = [
        &KFold::new(2),
        &Holdout::new().test(0.5),
        &Holdout::new().test(0.5).coin(true),
    ];
    for splitter in splitters {
        let mut tested = [0; 20];
        for seed in 0..2000 {
            splitter
                .split(&rows, seed)
                .unwrap()
                .test(0)
                .iter()
                .for_each(|&row| tested[row] += 1);
        }
        // 4.5 standard deviations either way.
        assert!(
            tested.iter().all(|times| (900..1100).contains(times)),
            "{tested:?}"
        );
    }
}

#[test]
fn coin_tosses_meet_the_shares_only_on_average() {
    let holdout = Holdout::new().valid(0.1).coin(true);
    let splits = Vec::from_iter(
        (0..100).flat_map(|seed| holdout.split(&Rows::new(1000), seed).unwrap().get(0)),
    );
    let tested = Vec::from_iter(splits.iter().map(|split| split.test.len()));
    assert!(spread(&tested) > 20);
    assert!(tested.iter().sum::<usize>().abs_diff(20_000) < 500);
    assert!(
        splits
            .iter()
            .map(|split| split.valid.len())
            .sum::<usize>()
            .abs_diff(10_000)
            < 400
    );
}

#[test]
fn repeats_differ_and_extend_one_another() {
    let split = |repeats| {
        KFold::new(4)
            .repeats(repeats)
            .split(&Rows::new(40), 5)
            .unwrap()
    };
    let (one, three) = (split(1), split(3));
    assert!(one.iter().eq(three.iter().take(4)));
    assert!(three.test(0) != three.test(4) && three.test(4) != three.test(8));
}

#[test]
fn auto_picks_the_scheme_and_lowers_k() {
    let describe = |rows| {
        Auto::new(5)
            .split(&rows, 0)
            .unwrap()
            .description()
            .to_owned()
    };
    let rows = Rows::new(6);
    assert_eq!(
        describe(rows.with_strata(&[0, 0, 0, 1, 1, 1])),
        "stratified 5-fold"
    );
    assert_eq!(describe(Rows::new(2)), "2-fold");
    assert_eq!(
        describe(rows.with_groups(&[1, 1, 5, 5, 9, 9])),
        "grouped 3-fold"
    );
    assert_eq!(
        describe(rows.with_times(&[1.0, 1.0, 2.0, 2.0, 3.0, 3.0])),
        "expanding 2-fold backtest"
    );
}
