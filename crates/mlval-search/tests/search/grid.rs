use mlval_core::CrossValidation;
use mlval_data::demo;
use mlval_models::Knn;
use mlval_search::{Domain, Search, Space};

fn knn() -> Space {
    Space::new("knn", |params| Ok(Knn::new(params.count("k")?)))
}

#[test]
fn ranges_give_readable_points() {
    let points = |domain: Domain| {
        domain
            .grid()
            .iter()
            .map(|v| v.to_string())
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(points(Domain::log(0.01, 100.0)), "0.01 0.1 1 10 100");
    assert_eq!(points(Domain::log(1.0, 10.0).points(3)), "1 3.16228 10");
    assert_eq!(
        points(Domain::linear(0.0, 1.0).points(4)),
        "0 0.333333 0.666667 1"
    );
    assert_eq!(points(Domain::log(1.0, 3.0).whole()), "1 2 3");
    assert_eq!(points((3..=6).into()), "3 4 5 6");
}

#[test]
fn a_grid_holds_every_combination_in_order() {
    let grid = knn()
        .with("k", [1, 2])
        .with("tag", ["a", "b"])
        .grid()
        .unwrap();
    let params: Vec<String> = grid.iter().map(|c| c.params.to_string()).collect();
    assert_eq!(params, ["k=1 tag=a", "k=1 tag=b", "k=2 tag=a", "k=2 tag=b"]);
}

#[test]
fn bad_spaces_are_refused_before_they_are_built() {
    for (domain, expected) in [
        (Domain::linear(5.0, 1.0), "run from low to high"),
        (Domain::log(0.0, 1.0), "start above 0"),
        (
            Domain::linear(1.0, 1e15).whole(),
            "may have 100000 candidates",
        ),
        (Domain::list([0.5]), "whole number"),
        (Domain::list([0]), "k must be"),
    ] {
        let message = knn().with("k", domain).grid().err().unwrap().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_failed_fit_cannot_win_and_all_failing_is_an_error() {
    let run = |ks: [usize; 2]| {
        Search::grid(ks.map(Knn::new)).run(&CrossValidation::default(), &demo::iris())
    };
    let tuning = run([500, 3]).unwrap();
    assert!(tuning.scores[0].is_err());
    assert_eq!(tuning.best, 1);
    let message = run([500, 600]).err().unwrap().to_string();
    assert!(message.contains("knn k=500 failed on fold 1"), "{message}");
}
