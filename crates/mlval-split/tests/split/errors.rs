//! The text of every error, compared with `errors.txt`.

use mlval_split::{
    Auto, Backtest, Bootstrap, Error, FromColumn, FromFn, Holdout, KFold, LeaveOneOut, MAX_ROWS,
    MAX_SPLITS, Population, Rows, Splits, Splitter, Subsample,
};

use crate::support::split;

fn refusal(splitter: impl Splitter, rows: Rows<'_>) -> Error {
    splitter.split(&rows, 0).unwrap_err()
}

#[test]
fn errors_give_the_rule_the_value_and_the_remedy() {
    let four = Rows::new(4);
    let two_groups = four.with_groups(&[7, 8, 7, 8]);
    let own = |splits| Splits::new(4, splits).unwrap_err();
    let halves = Population::new([("a", 0.5), ("b", 0.5)]).unwrap();
    let errors = [
        refusal(LeaveOneOut, Rows::new(0)),
        refusal(Auto::new(5), Rows::new(1)),
        refusal(KFold::new(2), four.with_strata(&[0, 1])),
        refusal(Holdout::new(), four.with_groups(&[])),
        refusal(Backtest::new(2), four.with_times(&[1.0])),
        refusal(Auto::new(2), four.with_times(&[1.0, 2.0, f64::NAN, 3.0])),
        refusal(LeaveOneOut, four.with_groups(&[3; 4])),
        refusal(KFold::new(1), four),
        refusal(KFold::new(5), four),
        refusal(KFold::new(3), two_groups),
        refusal(KFold::new(2).repeats(0), four),
        refusal(KFold::new(2).repeats(3).shuffle(false), four),
        refusal(KFold::new(2).repeats(500_001), four),
        refusal(KFold::new(2).repeats(2000), Rows::new(1_000_000)),
        refusal(Holdout::new(), Rows::new(MAX_ROWS + 1)),
        refusal(LeaveOneOut, Rows::new(MAX_SPLITS + 1)),
        refusal(Backtest::new(MAX_SPLITS + 1), Rows::new(MAX_ROWS)),
        refusal(Holdout::new().test(20.0), four),
        refusal(Holdout::new().test(f64::NAN), four),
        refusal(Holdout::new().valid(-0.1), four),
        refusal(Holdout::new().test(0.7).valid(0.3), four),
        refusal(Holdout::new().test(0.9), four),
        refusal(Holdout::new().valid(0.2), two_groups),
        refusal(Holdout::new().test(1e-9).coin(true), four),
        refusal(FromColumn::new(vec![0, 1]), four),
        refusal(FromColumn::new(vec![5; 4]), four),
        refusal(FromColumn::new(vec![0, 1, 0, 0]), two_groups),
        refusal(Backtest::new(0), four),
        refusal(Backtest::new(2).window(0), four),
        refusal(Backtest::new(2).horizon(0), four),
        refusal(Backtest::new(4), four),
        refusal(Backtest::new(2).horizon(2).gap(1), four),
        refusal(Backtest::new(2), four.with_times(&[1.0; 4])),
        refusal(Backtest::new(1), two_groups),
        refusal(LeaveOneOut.split(&four, 0).unwrap(), Rows::new(5)),
        refusal(FromFn::new("none", |_, _| Ok(vec![])), four),
        own(vec![split(&[], &[], &[0])]),
        own(vec![split(&[0], &[], &[1]), split(&[0], &[1], &[])]),
        own(vec![split(&[0], &[], &[4])]),
        own(vec![split(&[0, 1], &[], &[1])]),
        own(vec![split(&[0], &[1], &[1])]),
        own(vec![split(&[0], &[], &[1, 1])]),
        refusal(Subsample::new(2).test(0.8), two_groups),
        refusal(Bootstrap::new(0), four),
        refusal(Bootstrap::new(5), four.with_groups(&[3; 4])),
        Population::new([("a", 0.7), ("b", 0.2)]).unwrap_err(),
        Population::new([("a", 70.0), ("b", 30.0)]).unwrap_err(),
        halves.weights(&[0, 0], None).unwrap_err(),
        halves.weights(&[0, 1], Some(&[1.0, 0.0])).unwrap_err(),
        halves.weights(&[0, 2], None).unwrap_err(),
        halves.sample(&[0, 0, 0, 1, 1], Some(5), 0).unwrap_err(),
    ];
    let expected = Vec::from_iter(include_str!("errors.txt").lines());
    assert_eq!(errors.len(), expected.len());
    for (error, expected) in errors.iter().zip(expected) {
        assert_eq!(error.to_string(), expected);
    }
}

#[test]
fn the_largest_settings_are_refused_without_overflow() {
    let most = usize::MAX;
    let splitters: [&dyn Splitter; 7] = [
        &Subsample::new(most),
        &Bootstrap::new(most),
        &KFold::new(most).repeats(most),
        &KFold::new(2).repeats(most),
        &Backtest::new(most),
        &Backtest::new(most).gap(most).horizon(most).window(most),
        &Holdout::new().test(f64::INFINITY),
    ];
    for splitter in splitters {
        assert!(splitter.split(&Rows::new(10), 0).is_err());
        assert!(splitter.split(&Rows::new(most), 0).is_err());
    }
}
