//! Subsampling, the bootstrap, quantile strata and population shares.

use std::collections::BTreeSet;
use std::iter::repeat_n;

use mlval_split::{Bootstrap, Holdout, KFold, Population, Rows, Splitter, Subsample};

use crate::support::{Draws, count, counts, sizes, spread, tests};

#[test]
fn no_row_or_group_is_on_two_sides() {
    for seed in 0..100 {
        let mut draws = Draws(seed);
        let n = 20 + draws.below(60);
        let (strata, groups) = (draws.codes(n, 3), draws.codes(n, 25));
        let mut rows = Rows::new(n).with_strata(&strata);
        rows.groups = (seed % 2 == 0).then_some(&groups);
        let unit = |&row: &usize| rows.groups.map_or(row, |groups| groups[row] as usize);
        for splitter in [&Subsample::new(4) as &dyn Splitter, &Bootstrap::new(4)] {
            let splits = splitter.split(&rows, seed).unwrap();
            for (index, split) in splits.iter().enumerate() {
                let [train, test] = [&split.train, &split.test].map(BTreeSet::from_iter);
                assert!(!train.is_empty() && !test.is_empty() && split.train.is_sorted());
                assert_eq!(train.len() + test.len(), n);
                let trained = BTreeSet::from_iter(train.into_iter().map(unit));
                assert!(test.into_iter().all(|row| !trained.contains(&unit(row))));
                assert_eq!(splits.train_len(index), split.train.len());
                assert_eq!(splits.get(index).unwrap(), split);
            }
        }
    }
}

#[test]
fn subsampling_tests_every_group_equally_often() {
    let groups = Vec::from_iter((0..10).flat_map(|g| repeat_n(g, 1 + (g * g) as usize)));
    let strata = Vec::from_iter(
        groups
            .iter()
            .map(|&g| [0, 1, 1, 1].get(g as usize).map_or(2, |&s| s)),
    );
    let rows = Rows::new(groups.len())
        .with_groups(&groups)
        .with_strata(&strata);
    let mut tested = [0; 10];
    for test in tests(&Subsample::new(10_000).split(&rows, 0).unwrap()) {
        let held = BTreeSet::from_iter(test.iter().map(|&row| groups[row] as usize));
        assert_eq!(held.len(), 2);
        held.into_iter().for_each(|group| tested[group] += 1);
    }
    // Four standard deviations either way.
    assert!(
        tested.iter().all(|t| (1840..2160).contains(t)),
        "{tested:?}"
    );
}

#[test]
fn subsampling_keeps_the_shares_of_classes() {
    let strata = Vec::from_iter((0..100).map(|row| u32::from(row < 5)));
    let rows = Rows::new(100).with_strata(&strata);
    let splits = Subsample::new(20).split(&rows, 0).unwrap();
    assert_eq!(
        (sizes(&splits), counts(&splits, &strata, 1)),
        (vec![20; 20], vec![1; 20])
    );
    assert_eq!(BTreeSet::from_iter(tests(&splits)).len(), 20);
}

#[test]
fn the_bootstrap_draws_whole_groups_and_leaves_out_a_share_of_one_over_e() {
    let groups = Vec::from_iter((0..600).map(|row| row % 200));
    let rows = Rows::new(600).with_groups(&groups);
    let splits = Bootstrap::new(200).split(&rows, 0).unwrap();
    let left_out = sizes(&splits).iter().sum::<usize>() as f64 / (200.0 * 600.0);
    assert!((left_out - (1.0 - 1.0 / 200.0_f64).powi(200)).abs() < 0.006);
    let mut copies = [0; 600];
    splits
        .get(7)
        .unwrap()
        .train
        .iter()
        .for_each(|&row| copies[row] += 1);
    assert!(copies[..200] == copies[200..400] && copies[..200] == copies[400..]);
    assert_eq!(copies.iter().sum::<usize>(), 600);
    assert_eq!(
        sizes(&Bootstrap::new(30).split(&Rows::new(2), 0).unwrap()),
        [1; 30]
    );
}

#[test]
fn values_are_stratified_by_quantiles_only_on_request() {
    let values = Vec::from_iter((0..200).map(|row| f64::from(row * 77 % 200).powi(5)));
    let deciles = Vec::from_iter((0..200).map(|row| row * 77 % 200 / 20));
    let rows = Rows::new(200).with_values(&values);
    let splitters: [&dyn Splitter; 3] = [
        &KFold::new(5).stratify(true),
        &Holdout::new().stratify(true),
        &Subsample::new(3).stratify(true),
    ];
    for splitter in splitters {
        let splits = splitter.split(&rows, 0).unwrap();
        assert!((0..10).all(|d| counts(&splits, &deciles, d).iter().all(|&c| c == 4)));
    }
    let plain = |rows| KFold::new(5).split(&rows, 0).unwrap();
    assert_eq!(
        plain(rows).fingerprint(),
        plain(Rows::new(200)).fingerprint()
    );
    assert!((0..10).any(|decile| spread(&counts(&plain(rows), &deciles, decile)) > 1));
}

#[test]
fn samples_and_weights_match_the_population() {
    for seed in 0..200 {
        let mut draws = Draws(seed);
        let strata = [vec![0, 1, 2, 3], draws.codes(200, 4)].concat();
        let parts = [0; 4].map(|_| 1.0 + draws.below(9) as f64);
        let shares = parts.map(|part| part / parts.iter().sum::<f64>());
        let population = Population::new((0..).zip(shares)).unwrap();
        let sample = population.sample(&strata, None, seed).unwrap();
        assert!(sample.is_sorted_by(|a, b| a < b));
        assert!(
            population
                .sample(&strata, Some(sample.len() + 1), seed)
                .is_err()
        );
        let earlier = Vec::from_iter(strata.iter().map(|_| 1.0 + draws.below(5) as f64));
        let weights = population.weights(&strata, Some(&earlier)).unwrap();
        for (stratum, share) in (0..).zip(shares) {
            let drawn = count(&sample, &strata, stratum) as f64;
            assert!((drawn - share * sample.len() as f64).abs() < 1.0);
            let own = weights.iter().zip(&strata).filter(|(_, s)| **s == stratum);
            let own: f64 = own.map(|(weight, _)| weight).sum();
            assert!((own / earlier.iter().sum::<f64>() - share).abs() < 1e-12);
        }
    }
}
