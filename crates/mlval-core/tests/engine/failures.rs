use mlval_core::{CrossValidation, Error, Features, FnLearner, Predictions, cross_validate};
use mlval_data::{Target, demo};
use mlval_metrics::metric::Mae;
use mlval_split::{Holdout, KFold, Splitter};

use crate::stubs::*;

#[test]
fn a_failed_fit_names_its_fold_and_spares_the_others() {
    let data = numbered(Target::values([1.0; 6]));
    let fussy = FnLearner::new("fussy", |train| match train.x().column(0).contains(&2.0) {
        true => Ok(constant(1.0)),
        false => Err(Error::fit("row 2 is absent")),
    });
    let worse = FnLearner::new("worse", |_| Ok(constant(9.0)));
    let results = CrossValidation::new(in_order(3))
        .run_all([fussy, worse], &data)
        .unwrap();
    let failure = results[0].score(&Mae).unwrap_err().to_string();
    assert_eq!(failure, "fussy failed on fold 2 of 3: row 2 is absent");
    assert_eq!(
        (results[1].score(&Mae), results.best(&Mae)),
        (Ok(8.0), Ok(1))
    );
}

#[test]
fn faulty_models_are_failed_fits() {
    type Answer = fn(usize) -> Predictions;
    let faults: [(Answer, &str); 6] = [
        (|_| panic!("out of ideas"), "it panicked: out of ideas"),
        (
            |rows| Predictions::from_labels(vec![0; rows + 1]),
            "16 predictions for 15 rows",
        ),
        (
            |rows| Predictions::from_labels(vec![3; rows]),
            "predicted class 3",
        ),
        (
            |rows| Predictions::from_scores(vec![f64::NAN; rows * 3], 3),
            "NaN",
        ),
        (
            |rows| Predictions::from_scores(vec![0.0; rows * 2], 2),
            "all 3 classes",
        ),
        (
            |rows| Predictions::Values(vec![0.0; rows]),
            "the target holds classes",
        ),
    ];
    for (answer, expected) in faults {
        let learner = FnLearner::new("faulty", move |_| {
            Ok(move |x: &Features| Ok(answer(x.rows())))
        });
        let message = cross_validate(&learner, &demo::iris())
            .unwrap_err()
            .to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn splits_for_other_rows_are_refused() {
    let splits = Holdout::new()
        .split(&mlval_split::Rows::new(1000), 0)
        .unwrap();
    assert!(matches!(
        CrossValidation::new(splits).run(&always(0), &demo::iris()),
        Err(Error::Split(_))
    ));
    let too_many = CrossValidation::new(KFold::new(151)).run(&always(0), &demo::iris());
    assert!(matches!(too_many, Err(Error::Split(_))));
}
