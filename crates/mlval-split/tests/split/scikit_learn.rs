//! Agreement with the splits in `fixtures/scikit_learn.txt`.

use mlval_split::{Backtest, KFold, Rows, Splitter};

use crate::support::tests;

/// The lists of numbers on each of the scheme's lines.
fn cases(scheme: &str) -> Vec<Vec<Vec<usize>>> {
    let numbers = |list: &str| {
        list.split_whitespace()
            .map(|n| n.parse().unwrap())
            .collect()
    };
    include_str!("../fixtures/scikit_learn.txt")
        .lines()
        .filter(|line| line.starts_with(scheme))
        .map(|line| line.split('|').skip(1).map(numbers).collect())
        .collect()
}

#[test]
fn unshuffled_folds_match_k_fold_and_stratified_k_fold() {
    let cases = cases("kfold");
    assert_eq!(cases.len(), 11);
    for case in cases {
        let [count, k] = case[0][..] else {
            panic!("bad settings")
        };
        let strata: Vec<u32> = case[1].iter().map(|&class| class as u32).collect();
        let rows = Rows {
            strata: (!strata.is_empty()).then_some(&strata),
            ..Rows::new(count)
        };
        assert_eq!(
            tests(&KFold::new(k).shuffle(false).split(&rows, 0).unwrap()),
            case[2..]
        );
    }
}

#[test]
fn backtests_match_time_series_split() {
    let cases = cases("backtest");
    assert_eq!(cases.len(), 48);
    for case in cases {
        let [count, k, gap, window, horizon] = case[0][..] else {
            panic!("bad settings")
        };
        let mut backtest = Backtest::new(k).gap(gap);
        if window > 0 {
            backtest = backtest.window(window);
        }
        if horizon > 0 {
            backtest = backtest.horizon(horizon);
        }
        let sides: Vec<_> = match backtest.split(&Rows::new(count), 0) {
            Ok(splits) => splits
                .iter()
                .flat_map(|split| [split.train, split.test])
                .collect(),
            Err(_) => Vec::new(),
        };
        assert_eq!(sides, case[2..], "{backtest:?} on {count} rows");
    }
}
