use mlval_metrics::metric::BalancedAccuracy;
use mlval_models::Knn;
use mlval_search::{Search, Space, Tuned};
use mlval_split::{Split, Splits};

use super::*;

fn plane(is_positive: impl Fn(f64, f64, f64) -> bool) -> Dataset {
    let y = classes(500, |row| {
        is_positive(noise(1, row), noise(2, row), noise(3, row))
    });
    numeric(
        y,
        &[("a", &|row| noise(1, row)), ("b", &|row| noise(2, row))],
    )
}

fn alone(learner: impl IntoLearner, data: &Dataset) -> Vec<Finding> {
    let evaluations = CrossValidation::default().run_all([learner], data).unwrap();
    Review::new(data, &evaluations).findings().unwrap()
}

#[test]
fn an_overfit_model_is_named_beside_one_that_generalises() {
    let noisy = plane(|a, _, luck| a + luck > 0.0);
    expect(
        &review(&noisy),
        "overfit",
        &[],
        "linear alpha=1 generalises",
    );
    expect(
        &alone(Tree::new(), &noisy),
        "overfit",
        &[],
        "tree (1.000 on training rows",
    );
    expect_no(&alone(Tree::new().depth(2), &noisy), "overfit");
}

#[test]
fn an_underfit_model_is_shown_what_it_missed() {
    let crossed = plane(|a, b, _| a * b > 0.0);
    expect(&review(&crossed), "underfit", &[], "tree scores 0.9");
    expect(
        &alone(Linear::new(), &crossed),
        "underfit",
        &[],
        "a small forest scores 0.9",
    );
}

#[test]
fn on_pure_noise_a_model_is_overfit_underfit_and_no_better() {
    let findings = alone(Knn::default(), &plane(|_, _, luck| luck > 0.0));
    expect(&findings, "overfit", &[], "No model is shown to beat");
    expect(&findings, "underfit", &[], "knn");
    expect(&findings, "no-better-than-baseline", &[], "no gain for knn");
}

#[test]
fn imbalance_is_reported_for_accuracy_alone() {
    let data = plane(|a, _, luck| a + luck > 2.2);
    let evaluations = CrossValidation::default()
        .run_all([Linear::new()], &data)
        .unwrap();
    let review = Review::new(&data, &evaluations);
    expect(
        &review.findings().unwrap(),
        "imbalance",
        &[],
        "always giving that answer has an accuracy of 0.9",
    );
    expect_no(
        &review.metric(BalancedAccuracy).findings().unwrap(),
        "imbalance",
    );
}

#[test]
fn easy_test_rows_point_to_a_faulty_split() {
    let data = plane(|a, _, luck| a + luck > 0.0);
    let (test, train) = (0..500).partition(|&row| noise(1, row).abs() > 1.2);
    let splits = Splits::new(
        500,
        vec![Split {
            train,
            test,
            valid: vec![],
        }],
    )
    .unwrap();
    let evaluations = CrossValidation::new(splits)
        .run_all([Linear::new()], &data)
        .unwrap();
    let findings = Review::new(&data, &evaluations).findings().unwrap();
    expect(&findings, "test-better-than-train", &[], "linear");
}

#[test]
fn a_winner_at_an_edge_is_reported_unless_nothing_lies_beyond() {
    let space = |ks: [i32; 3]| Space::new("knn", |p| Ok(Knn::new(p.count("k")?))).with("k", ks);
    let tune = |ks, data: &Dataset| {
        let tuning = Search::grid(space(ks))
            .run(&CrossValidation::default(), data)
            .unwrap();
        Review::of_tuning(data, &tuning, None).findings().unwrap()
    };
    let (noisy, exact) = (
        plane(|a, _, luck| a + luck > 0.0),
        plane(|a, b, _| (6.0 * a).sin() > b / 9.0),
    );
    expect(
        &tune([1, 2, 15], &noisy),
        "grid-edge",
        &[],
        "--model 'knn k=15..45'",
    );
    expect_no(&tune([1, 25, 449], &noisy), "grid-edge");
    expect_no(&tune([1, 50, 100], &exact), "grid-edge");

    let nested = CrossValidation::default()
        .run_all([Tuned::new(Search::grid(space([1, 2, 15])))], &noisy)
        .unwrap();
    let review = Review::new(&noisy, &nested).grid(0, space([1, 2, 15]).grid().unwrap());
    expect(&review.findings().unwrap(), "grid-edge", &[], "of 10 folds");
}

#[test]
fn on_large_data_a_cheap_forest_looks_first_and_finds_the_pattern() {
    let y = Target::values(Vec::from_iter(
        (0..26_000).map(|row| noise(1, row) * noise(2, row)),
    ))
    .unwrap();
    let column = |seed| move |row| noise(seed, row);
    let [a, b, c, d, e, f] = [1, 2, 3, 4, 5, 6].map(column);
    let crossed = numeric(
        y,
        &[
            ("a", &a),
            ("b", &b),
            ("c", &c),
            ("d", &d),
            ("e", &e),
            ("f", &f),
        ],
    );
    expect(
        &alone(Linear::new(), &crossed),
        "underfit",
        &[],
        "a small forest scores",
    );
}
