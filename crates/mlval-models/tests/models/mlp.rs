use mlval_core::conformance::Suite;
use mlval_core::{CrossValidation, Features, Learner, Note, Predictions, Training};
use mlval_data::generate::{Classification, Regression};
use mlval_data::{Dataset, Target, demo};
use mlval_metrics::metric::{LogLoss, Rmse};
use mlval_models::Mlp;
use mlval_prep::standardised;
use mlval_split::FromColumn;
use ndarray::Array2;
use serde_json::Value;

fn small() -> Mlp {
    Mlp::new().hidden([12]).rate(0.02).epochs(30)
}

fn predict(mlp: &Mlp, train: &Training, x: &Features) -> Predictions {
    mlp.fit(train).unwrap().predict(x).unwrap()
}

fn numbers(made: &Predictions) -> &[f64] {
    made.values()
        .unwrap_or_else(|| &made.scores().unwrap().values)
}

fn failure(mlp: Mlp, data: &Dataset) -> String {
    mlp.fit(&data.into()).err().unwrap().to_string()
}

#[test]
fn keeps_the_laws() {
    let settles = small().alpha(50.0).rate(0.05);
    let grid = [
        small().epochs(9),
        small().epochs(2),
        small().epochs(9),
        small().hidden([80, 60]).epochs(3),
        settles.clone().epochs(5),
        settles.clone().epochs(1000),
        settles.epochs(2000),
    ];
    Suite::new(grid.clone()).run().unwrap();
    Suite::new(grid.map(standardised)).run().unwrap();
}

#[test]
fn defaults_score_as_scikit_learns_do() {
    let fixture: Value = serde_json::from_str(include_str!("../fixtures/mlp.json")).unwrap();
    let cases = fixture["scores"].as_array().unwrap();
    assert_eq!(cases.len(), 3);
    for case in cases {
        let data = demo::find(case["data"].as_str().unwrap())
            .unwrap()
            .dataset();
        let folds = FromColumn::new((0..data.rows() as u32).map(|row| row % 5).collect());
        let results = CrossValidation::new(folds).run_all([standardised(Mlp::new())], &data);
        let result = &results.unwrap()[0];
        let score = match data.target() {
            Target::Classes { .. } => result.score(&LogLoss),
            Target::Values(_) => result.score(&Rmse),
        };
        let [mean, sd] = ["mean", "sd"].map(|key| case[key].as_f64().unwrap());
        let score = score.unwrap();
        assert!((score - mean).abs() < 3.0 * sd, "{score} against {case}");
    }
}

#[test]
fn a_row_is_predicted_alike_in_any_company() {
    let classes = |count| Classification::new(700, 9).informative(5).classes(count);
    let sets = [
        classes(2).generate(1),
        classes(5).generate(2),
        Regression::new(700, 9).generate(3),
    ];
    for data in sets {
        let train = Training::from(&data.unwrap());
        for hidden in [&[1][..], &[3], &[100], &[37, 1, 20], &[130, 70]] {
            let mlp = small().hidden(hidden.iter().copied()).epochs(1);
            let model = mlp.fit(&train).unwrap();
            let all = model.predict(train.x()).unwrap();
            let each: Vec<&[f64]> = numbers(&all).chunks(numbers(&all).len() / 700).collect();
            for rows in [
                vec![31],
                vec![699, 5, 5],
                (0..700).rev().step_by(3).collect(),
            ] {
                let some = model.predict(&train.x().select(&rows).unwrap()).unwrap();
                let expected: Vec<f64> = rows.iter().flat_map(|&row| each[row]).copied().collect();
                assert_eq!(numbers(&some), expected, "{hidden:?}");
            }
        }
    }
}

#[test]
fn the_targets_unit_does_not_matter() {
    let data = Regression::new(150, 4).generate(1).unwrap();
    let plain = Training::from(&data);
    let y = plain.values().unwrap();
    let expected = predict(&small(), &plain, plain.x());
    for (scale, shift) in [(1e-200, 0.0), (1e200, 0.0), (1.0, 1e9)] {
        let target = Target::values(y.iter().map(|y| y * scale + shift)).unwrap();
        let moved = Dataset::new(Array2::clone(data.features()), target).unwrap();
        let made = predict(&small(), &Training::from(&moved), plain.x());
        for (made, expected) in numbers(&made).iter().zip(numbers(&expected)) {
            assert!(((made - shift) / scale - expected).abs() < 1e-3, "{scale}");
        }
    }
}

#[test]
fn a_constant_target_is_predicted_exactly() {
    let x = Array2::from_shape_fn((7, 2), |(i, j)| (i * j) as f64);
    for value in [0.0, -0.1, 3e20] {
        let data = Dataset::new(x.clone(), Target::values([value; 7]).unwrap()).unwrap();
        let train = Training::from(&data);
        assert_eq!(numbers(&predict(&small(), &train, train.x())), [value; 7]);
    }
}

#[test]
fn rows_of_weight_zero_take_no_part() {
    let all = Training::from(&demo::iris());
    let weights = (0..150).map(|row| f64::from(row >= 50)).collect();
    let rest = all.select(&(50..150).collect::<Vec<_>>()).unwrap();
    let made = predict(&small(), &all.with_weights(weights).unwrap(), all.x());
    assert_eq!(made, predict(&small(), &rest, all.x()));
    assert!(numbers(&made).iter().step_by(3).all(|&p| p == 0.0));
}

#[test]
fn only_running_out_of_epochs_warns() {
    let iris = Training::from(&demo::iris());
    let notes = |epochs| small().epochs(epochs).fit(&iris).unwrap().notes();
    assert!(matches!(&notes(20)[..], [Note::Warning(text)] if text.contains("raise epochs")));
    assert_eq!(notes(usize::MAX), []);
}

#[test]
fn wrong_settings_are_named() {
    let wrong = [
        (small().hidden([]), "hidden must be at least one layer"),
        (small().hidden([5, 0]), "every layer, but is 5x0"),
        (small().epochs(0), "epochs must be at least 1"),
        (small().rate(0.0), "rate must be"),
        (small().rate(f64::NAN), "rate must be"),
        (small().alpha(-1.0), "alpha must be"),
        (small().rate(1e30), "lower rate"),
        (small().alpha(1e30), "lower rate or alpha"),
        (small().hidden([100_000, 100_000]), "needs 320.4 GB"),
        (small().hidden([usize::MAX; 2]), "use smaller layers"),
    ];
    for (mlp, expected) in wrong {
        let message = failure(mlp, &demo::iris());
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_column_beyond_f32_is_named() {
    let x = Array2::from_shape_fn((4, 2), |(i, j)| (i * j) as f64 * 1e60);
    let data = Dataset::new(x, Target::classes([0, 1, 0, 1]).unwrap()).unwrap();
    assert!(failure(small(), &data).contains("column `x2`"));
}
