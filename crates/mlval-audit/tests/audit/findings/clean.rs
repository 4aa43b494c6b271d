use mlval_data::generate::{Classification, Regression};
use mlval_models::{Boost, Forest, Knn};
use mlval_search::{Domain, Search, Space};
use mlval_split::{Holdout, KFold};

use super::*;

const SETS: u64 = 60;

/// Learnable data of varied shape, with a count and a category that mean nothing, and a test set.
fn clean(seed: u64) -> (Dataset, Dataset) {
    let (rows, width) = (200 + 50 * (seed as usize % 5), 4 + seed as usize % 7);
    let generated = match seed % 3 {
        0 => Regression::new(2 * rows, width).noise(0.5).generate(seed),
        kind => Classification::new(2 * rows, width)
            .classes(1 + kind as usize)
            .flip(0.05)
            .generate(seed),
    };
    let generated = generated.unwrap();
    let x = Array2::from_shape_fn((2 * rows, width + 2), |(row, column)| {
        match column.checked_sub(width) {
            None => generated.features()[[row, column]],
            Some(0) => 20.0 + draw(seed, row, 40),
            Some(_) => draw(!seed, row, 4),
        }
    });
    let mut columns = generated.columns().to_vec();
    columns.extend([
        Column::numeric("age"),
        Column::categorical("site", ["a", "b", "c", "d"]),
    ]);
    let all = Dataset::from_parts(x, columns, (**generated.facts()).clone()).unwrap();
    let half = |first| all.select(&Vec::from_iter(first..first + rows)).unwrap();
    (half(0), half(rows))
}

#[track_caller]
fn assert_mostly_quiet(findings_of: impl Fn(&Dataset, &Dataset) -> Vec<Finding>) {
    let all = (0..SETS)
        .map(clean)
        .map(|(data, test)| findings_of(&data, &test));
    let noisy: Vec<_> = all.filter(|findings| !findings.is_empty()).collect();
    assert!(
        20 * noisy.len() as u64 <= SETS,
        "{} of {SETS}: {noisy:#?}",
        noisy.len()
    );
}

#[test]
fn the_default_models_are_quiet_on_clean_data() {
    assert_mostly_quiet(|data, test| {
        let learners = [
            standardised(Linear::new()),
            prepared(Tree::new()),
            standardised(Knn::default()),
            prepared(Forest::new().trees(10)),
            prepared(Boost::new().rounds(10)),
        ];
        let evaluations = CrossValidation::new(KFold::new(5))
            .run_all(learners, data)
            .unwrap();
        Review::new(data, &evaluations)
            .line_up(true)
            .test(test)
            .findings()
            .unwrap()
    });
}

#[test]
fn a_fair_holdout_is_not_called_easy() {
    assert_mostly_quiet(|data, _| {
        let holdout = CrossValidation::new(Holdout::new().test(0.5));
        let evaluations = holdout
            .run_all([standardised(Linear::new())], data)
            .unwrap();
        let mut findings = Review::new(data, &evaluations).findings().unwrap();
        findings.retain(|finding| finding.kind == "test-better-than-train");
        findings
    });
}

#[test]
fn a_default_search_is_quiet_on_clean_data() {
    assert_mostly_quiet(|data, _| {
        let space = Space::new("linear", |p| {
            Ok(standardised(Linear::new().alpha(p.number("alpha")?)))
        });
        let search = Search::grid(space.with("alpha", Domain::log(0.01, 1e4).points(7)));
        let tuning = search
            .run(&CrossValidation::new(KFold::new(5)), data)
            .unwrap();
        Review::of_tuning(data, &tuning, None)
            .line_up(true)
            .findings()
            .unwrap()
    });
}

#[test]
fn tiny_constant_and_empty_columns_are_reviewed_without_a_panic() {
    for rows in [4, 5, 21, 40] {
        for target in [
            numbers(rows, |_| 1.0),
            numbers(rows, |row| row as f64),
            classes(rows, |row| row == 0),
        ] {
            let huge = |row| f64::MAX * (row % 2) as f64;
            let data = numeric(
                target,
                &[("id", &|_| f64::NAN), ("t", &|_| 0.0), ("huge", &huge)],
            );
            assert_eq!(review(&data), review(&data));
        }
    }
}

#[test]
fn evaluations_of_other_data_are_refused() {
    let evaluations = CrossValidation::default()
        .run_all([prepared(Tree::new())], &clean(0).0)
        .unwrap();
    let error = Review::new(&clean(1).0, &evaluations)
        .findings()
        .unwrap_err();
    assert!(
        error
            .to_string()
            .contains("ran on 200 rows, but `data` has 250")
    );
}
