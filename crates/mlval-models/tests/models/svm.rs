use mlval_core::conformance::Suite;
use mlval_core::{CrossValidation, Features, Learner, Note, Predictions, Training};
use mlval_data::generate::Classification;
use mlval_data::{Dataset, RowFacts, Target, demo};
use mlval_models::{Kernel, Svm};
use mlval_prep::standardised;
use mlval_split::{Split, Splits};
use ndarray::{Array2, array};
use serde_json::Value;

fn predict(svm: Svm, train: &Training) -> Predictions {
    svm.fit(train).unwrap().predict(train.x()).unwrap()
}

fn numbers(made: &Predictions) -> &[f64] {
    made.values()
        .unwrap_or_else(|| &made.scores().unwrap().values)
}

fn assert_close(ours: &[f64], theirs: &[f64], tolerance: f64, case: &str) {
    assert_eq!(ours.len(), theirs.len(), "{case}");
    for (a, b) in ours.iter().zip(theirs) {
        let close = (a - b).abs() <= tolerance * b.abs().max(1.0);
        assert!(close, "{a} is not {b} for {case}");
    }
}

fn weighted(data: &Dataset, weight: impl Fn(usize) -> f64) -> Dataset {
    let facts = RowFacts {
        weights: Some((0..data.rows()).map(weight).collect()),
        ..RowFacts::clone(data.facts())
    };
    let x = Array2::clone(data.features());
    Dataset::from_parts(x, data.columns().to_vec(), facts).unwrap()
}

#[test]
fn keeps_the_laws() {
    let svm = Svm::new();
    let grid = [
        svm.c(10.0),
        svm,
        svm.c(10.0).gamma(0.05).epsilon(0.5),
        svm.c(0.1).kernel(Kernel::Linear),
        svm.kernel(Kernel::Linear),
        svm.kernel(Kernel::Polynomial),
    ];
    for suite in [Suite::new(grid), Suite::new(grid.map(standardised))] {
        suite.shortcut_tolerance(0.01).run().unwrap();
    }
}

fn settings(case: &Value) -> Svm {
    let svm = Svm::new()
        .c(case["C"].as_f64().unwrap())
        .degree(case["degree"].as_u64().unwrap_or(3) as usize)
        .epsilon(case["epsilon"].as_f64().unwrap_or(0.1))
        .kernel(match case["kernel"].as_str() {
            Some("linear") => Kernel::Linear,
            Some("poly") => Kernel::Polynomial,
            _ => Kernel::Rbf,
        });
    case["gamma"].as_f64().map_or(svm, |gamma| svm.gamma(gamma))
}

#[test]
fn decision_values_equal_scikit_learns() {
    let fixture: Value = serde_json::from_str(include_str!("../fixtures/svm.json")).unwrap();
    let cases = fixture["cases"].as_array().unwrap();
    assert_eq!(cases.len(), 54);
    for cases in cases.chunk_by(|a, b| a["weighted"] == b["weighted"]) {
        let name = cases[0]["data"].as_str().unwrap();
        let mut data = demo::find(name).unwrap().dataset();
        if cases[0]["weighted"] == true {
            data = weighted(&data, |row| (row % 4) as f64 / 2.0);
        }
        let (test, train) = (0..data.rows()).partition(|row| row % 16 == 0);
        let valid = Vec::new();
        let splits = Splits::new(data.rows(), vec![Split { train, valid, test }]).unwrap();
        let grid = cases.iter().map(|case| standardised(settings(case)));
        let results = CrossValidation::new(splits).run_all(grid, &data).unwrap();
        for (case, result) in cases.iter().zip(results.iter()) {
            let fold = result.folds()[0].as_ref().unwrap();
            let mut theirs: Vec<f64> = serde_json::from_value(case["values"].clone()).unwrap();
            if name == "breast-cancer" {
                theirs = theirs.iter().flat_map(|&value| [-value, value]).collect();
            }
            assert_eq!(fold.notes, []);
            assert_close(numbers(&fold.predictions), &theirs, 5e-3, &case.to_string());
        }
    }
}

#[test]
fn weights_count_as_copies_even_in_the_default_gamma() {
    let all = Training::from(&demo::iris());
    let count = |row: usize| if row < 50 { 5 } else { row % 3 };
    let weights = (0..150).map(|row| count(row) as f64).collect();
    let copies: Vec<usize> = (0..150).flat_map(|row| vec![row; count(row)]).collect();
    let trains = [all.with_weights(weights), all.select(&copies)];
    let [a, b] = trains.map(|train| {
        let model = Svm::new().fit(&train.unwrap()).unwrap();
        model.predict(all.x()).unwrap()
    });
    assert_close(numbers(&a), numbers(&b), 1e-3, "iris");
}

#[test]
fn a_large_fit_has_the_same_bits_on_any_number_of_threads() {
    let train = Training::from(&Classification::new(4_200, 8).generate(2).unwrap());
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.unwrap().install(|| predict(Svm::new(), &train))
    });
    assert_eq!(one, three);
}

#[test]
fn regression_follows_the_units_of_the_target() {
    let x = Array2::from_shape_fn((40, 1), |(row, _)| row as f64 / 8.0);
    for unit in [1e-9, 1.0, 1e15] {
        let y: Vec<f64> = x.iter().map(|x| unit * x.sin()).collect();
        let data = Dataset::new(x.clone(), Target::values(y).unwrap()).unwrap();
        let svm = Svm::new().c(100.0 * unit).gamma(1.0).epsilon(0.01 * unit);
        let made = predict(svm, &Training::from(&data));
        let ours: Vec<f64> = numbers(&made).iter().map(|value| value / unit).collect();
        assert_close(&ours, x.sin().as_slice().unwrap(), 0.012, &svm.name());
    }
}

#[test]
fn a_lone_class_is_always_predicted() {
    let data = demo::breast_cancer();
    let all = Training::from(&data);
    let codes = all.classes().unwrap().0;
    for class in [0, 1] {
        let lone = weighted(&data, |row| f64::from(codes[row] == class));
        let made = predict(Svm::new(), &Training::from(&lone));
        assert!(made.labels().unwrap().iter().all(|&label| label == class));
    }
}

#[test]
fn a_fit_that_does_not_converge_says_so() {
    let x = array![[0.0], [1.0], [2.1], [3.3], [4.0]];
    let data = Dataset::new(x, Target::classes([0, 1, 0, 1, 0]).unwrap()).unwrap();
    let model = Svm::new()
        .kernel(Kernel::Linear)
        .c(1e15)
        .fit(&(&data).into());
    let notes = model.unwrap().notes();
    assert!(matches!(&notes[..], [Note::Warning(text)] if text.contains("lower c")));
}

#[test]
fn bad_settings_and_huge_numbers_are_refused() {
    let (svm, train) = (Svm::new(), Training::from(&demo::iris()));
    let poly = svm.kernel(Kernel::Polynomial);
    let refused = [
        (svm.c(0.0), "c must be finite and above 0, but is 0"),
        (svm.gamma(f64::NAN), "gamma must be finite and above 0"),
        (svm.epsilon(-1.0), "epsilon must be finite and at least 0"),
        (poly.degree(0), "degree must be from 1 to 100, but is 0"),
        (poly.gamma(10.0).degree(50), "lower gamma or degree"),
        (svm.c(1e300), "move c towards 1"),
    ];
    for (svm, words) in refused {
        let error = svm.fit(&train).err().unwrap().to_string();
        assert!(error.contains(words), "{error}");
    }
    for unit in [1e-300, 1e-20, 1e20, 1e300] {
        let x = Features::from_matrix(train.x().to_matrix() * unit).unwrap();
        let error = svm.fit(&train.with_features(x).unwrap()).err().unwrap();
        assert!(error.to_string().contains("standardise"), "{error}");
    }
    let far = Features::from_matrix(Array2::from_elem((1, 4), 1e200)).unwrap();
    assert!(poly.fit(&train).unwrap().predict(&far).is_err());

    let results = CrossValidation::default().run_all([svm.c(1e300), svm], &demo::iris());
    let fitted = |result: &mlval_core::Evaluation| result.folds()[0].is_ok();
    assert!(results.unwrap().iter().map(fitted).eq([false, true]));
}

#[test]
fn too_many_classes_are_refused_at_once() {
    let target = Target::classes((0..12_000).map(|row| row / 2)).unwrap();
    let data = Dataset::new(Array2::ones((12_000, 1)), target).unwrap();
    let error = Svm::new().fit(&(&data).into()).err().unwrap().to_string();
    assert!(error.contains("each pair of 6000 classes"), "{error}");
}
