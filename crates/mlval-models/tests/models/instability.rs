//! Which fits have their interval withheld.

use mlval_core::{Learner, cross_validate};
use mlval_data::generate::Regression;
use mlval_metrics::metric::Rmse;
use mlval_models::{Boost, Forest, Knn, Linear, Tree};

/// The reasons given on ten data sets of 100 rows.
fn withheld(learner: &dyn Learner, features: usize, informative: usize) -> Vec<String> {
    let reason = |seed| {
        let data = Regression::new(100, features)
            .informative(informative)
            .noise(0.5);
        let evaluation = cross_validate(learner, &data.generate(seed).unwrap()).unwrap();
        Some(
            evaluation
                .estimate(&Rmse)
                .unwrap()
                .interval
                .err()?
                .to_string(),
        )
    };
    (0..10).filter_map(reason).collect()
}

#[test]
fn least_squares_on_about_as_many_features_as_rows_has_no_interval() {
    for (features, informative) in [(80, 2), (80, 80), (100, 2)] {
        let reasons = withheld(&Linear::new().alpha(0.001), features, informative);
        assert_eq!(reasons.len(), 10, "{features} features");
        assert!(reasons[0].contains(&format!("{features} features on 90 training rows")));
    }
}

#[test]
fn ordinary_overfitting_keeps_its_interval() {
    let learners: [&dyn Learner; 6] = [
        &Tree::new(),
        &Tree::new().depth(6),
        &Knn::new(1),
        &Forest::new().trees(10),
        &Boost::new(),
        &Linear::new().alpha(100.0),
    ];
    for learner in learners {
        assert_eq!(withheld(learner, 80, 2), [""; 0], "{}", learner.name());
    }
    assert_eq!(withheld(&Linear::new().alpha(0.001), 30, 2), [""; 0]);
}
