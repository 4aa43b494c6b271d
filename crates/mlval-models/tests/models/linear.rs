use mlval_core::conformance::Suite;
use mlval_core::{CrossValidation, Features, FnLearner, Learner, Model, Note, Step, Training};
use mlval_data::generate::{Classification, Regression};
use mlval_data::{Dataset, Target, demo};
use mlval_models::{Linear, LinearModel};
use mlval_prep::{Scale, standardised};
use mlval_split::KFold;
use ndarray::{Array1, Array2, Axis, array, concatenate};
use serde_json::Value;

fn linear(alpha: f64, l1: f64) -> Linear {
    Linear::new().alpha(alpha).l1(l1)
}

fn scaled(train: &Training) -> Training {
    let x = Scale.fit(train).unwrap().apply(train.x()).unwrap();
    train.with_features(x).unwrap()
}

fn with_cells(data: &Dataset, cells: Array2<f64>) -> Training {
    let x = Features::from_matrix(cells).unwrap();
    Training::from(data).with_features(x).unwrap()
}

fn numbers(made: &mlval_core::Predictions) -> &[f64] {
    made.values()
        .unwrap_or_else(|| &made.scores().unwrap().values)
}

#[track_caller]
fn assert_close(ours: &[f64], wanted: &[f64], tolerance: f64, context: &str) {
    assert_eq!(ours.len(), wanted.len(), "{context}");
    for (a, b) in ours.iter().zip(wanted) {
        let close = (a - b).abs() <= tolerance * b.abs().max(1.0);
        assert!(close, "{a} is not {b}: {context}");
    }
}

/// Checks the conditions for a minimum, from the predictions and the definition of the penalty.
#[track_caller]
fn assert_optimal(model: &LinearModel, train: &Training, alpha: f64, l1: f64) {
    let context = format!("alpha={alpha} l1={l1} on {:?}", train.x().matrix().dim());
    assert_eq!(model.notes(), [], "{context}");
    let made = model.predict(train.x()).unwrap();
    let (made, outputs) = (numbers(&made), model.intercepts().len());
    let per_row = made.len() / train.rows();
    let errors = Array2::from_shape_fn((outputs, train.rows()), |(output, row)| {
        let answer = output + per_row - outputs;
        made[row * per_row + answer]
            - match train.target() {
                Target::Values(values) => values[row],
                Target::Classes { codes, .. } => f64::from(codes[row] as usize == answer),
            }
    });
    let tolerance = 1e-6 * train.rows() as f64;
    assert!(
        errors
            .sum_axis(Axis(1))
            .iter()
            .all(|sum| sum.abs() < tolerance),
        "{context}"
    );
    let slopes = errors.dot(&train.x().matrix());
    for (slope, &term) in slopes.iter().zip(model.coefficients()) {
        let excess = match term {
            0.0 => slope.abs() - alpha * l1,
            _ => (slope + alpha * (l1 * term.signum() + (1.0 - l1) * term)).abs(),
        };
        assert!(excess < tolerance, "{excess} at {term}: {context}");
    }
}

fn three_tasks(rows: usize, width: usize) -> [Dataset; 3] {
    let classes = |count| {
        Classification::new(rows, width)
            .informative(4)
            .classes(count)
    };
    [
        Regression::new(rows, width)
            .informative(4)
            .generate(1)
            .unwrap(),
        classes(2).generate(2).unwrap(),
        classes(3).generate(3).unwrap(),
    ]
}

#[test]
fn keeps_the_laws() {
    let ridges = (-6..8).map(|power| linear(2_f64.powi(power), 0.0));
    let sparse = [(0.1, 1.0), (5.0, 1.0), (1.0, 0.5), (9.0, 0.5), (5.0, 1.0)];
    let grid: Vec<Linear> = ridges.chain(sparse.map(|(a, l1)| linear(a, l1))).collect();
    let behind_steps = grid.iter().copied().map(standardised);
    for suite in [Suite::new(behind_steps), Suite::new(grid.clone())] {
        suite
            .shortcut_tolerance(1e-5)
            .weights_are_counts()
            .run()
            .unwrap();
    }
}

#[test]
fn coefficients_equal_scikit_learns() {
    let fixture: Value = serde_json::from_str(include_str!("../fixtures/linear.json")).unwrap();
    let cases = fixture["cases"].as_array().unwrap();
    assert_eq!(cases.len(), 55);
    for case in cases {
        let number = |key: &str| case[key].as_f64().unwrap();
        let data = demo::find(case["data"].as_str().unwrap())
            .unwrap()
            .dataset();
        let rows: Vec<usize> = (0..data.rows()).step_by(number("step") as usize).collect();
        let mut train = Training::from(&data).select(&rows).unwrap();
        if case["weighted"] == true {
            let weights = (0..rows.len()).map(|row| (row % 4) as f64);
            train = train.with_weights(weights.collect()).unwrap();
        }
        if case["scaled"] == true {
            train = scaled(&train);
        }
        let model = linear(number("alpha"), number("l1"))
            .fit_model(&train)
            .unwrap();
        assert_eq!(model.notes(), [], "{case}");
        let intercepts = model.intercepts().insert_axis(Axis(1));
        let ours = Vec::from_iter(concatenate![Axis(1), model.coefficients(), intercepts]);
        let theirs: Vec<f64> = serde_json::from_value(case["terms"].clone()).unwrap();
        assert_close(&ours, &theirs, 2e-5, &case.to_string());
        assert!(
            ours.iter()
                .zip(&theirs)
                .all(|(a, b)| (*a == 0.0) == (*b == 0.0)),
            "{case}"
        );
    }
}

/// The wanted values are scikit-learn's, with C=1.
#[test]
fn a_probability_belongs_to_its_class_whichever_is_commoner() {
    for (labels, wanted) in [([0, 0, 0, 1, 1], 0.8156), ([0, 0, 1, 1, 1], 0.9371)] {
        let x = array![[0.0], [1.0], [2.0], [3.0], [4.0]];
        let train = Training::from(&Dataset::new(x, Target::classes(labels).unwrap()).unwrap());
        let made = Linear::new()
            .fit(&train)
            .unwrap()
            .predict(train.x())
            .unwrap();
        assert_close(&numbers(&made)[8..], &[1.0 - wanted, wanted], 1e-3, "x = 4");
    }
}

#[test]
fn wide_data_reaches_the_minimum() {
    for data in three_tasks(60, 1_500) {
        let train = Training::from(&data);
        for (alpha, l1) in [(1.0, 0.0), (0.05, 1.0), (2.0, 0.3)] {
            assert_optimal(
                &linear(alpha, l1).fit_model(&train).unwrap(),
                &train,
                alpha,
                l1,
            );
        }
    }
}

#[test]
fn collinear_and_constant_columns_reach_the_minimum() {
    for data in three_tasks(700, 6) {
        let x = data.features().view();
        let levels = Array2::from_shape_fn((700, 3), |(row, level)| f64::from(row % 3 == level));
        let constant = Array2::from_elem((700, 1), 0.1);
        let train = with_cells(&data, concatenate![Axis(1), x, x, levels, constant]);
        for (alpha, l1) in [
            (0.0, 0.0),
            (0.0, 1.0),
            (1e-9, 0.0),
            (1e-3, 1.0),
            (3.0, 1.0),
            (3.0, 0.5),
        ] {
            let model = linear(alpha, l1).fit_model(&train).unwrap();
            assert_optimal(&model, &train, alpha, l1);
            assert!(
                model
                    .coefficients()
                    .column(15)
                    .iter()
                    .all(|&term| term == 0.0)
            );
        }
    }
}

#[test]
fn least_squares_shares_a_slope_between_copies_and_ignores_units() {
    let data = demo::diabetes();
    let x = data.features().view();
    let slopes = |cells| {
        let model = linear(0.0, 0.0).fit_model(&with_cells(&data, cells));
        model.unwrap().coefficients().row(0).to_owned()
    };
    let plain = slopes(x.to_owned());
    let halves = concatenate![Axis(0), &plain / 2.0, &plain / 2.0].to_vec();
    assert_close(
        &slopes(concatenate![Axis(1), x, x]).to_vec(),
        &halves,
        1e-8,
        "copies",
    );
    let units = Array1::from_shape_fn(10, |column| 1e3_f64.powi(column as i32 - 5));
    assert_close(
        &(slopes(&x * &units) * units).to_vec(),
        &plain.to_vec(),
        1e-8,
        "units",
    );
}

#[test]
fn shared_moments_give_the_plain_fit() {
    let data = Regression::new(9_000, 30).generate(4).unwrap();
    let grid: Vec<_> = (0..15)
        .map(|i| standardised(linear(4_f64.powi(i), 0.0)))
        .collect();
    let results = CrossValidation::new(KFold::new(3))
        .run_all(grid.clone(), &data)
        .unwrap();
    for (learner, result) in grid.iter().zip(results.iter()).step_by(3) {
        let split = result.splits().get(1).unwrap();
        let [train, test] = [split.train, split.test].map(|rows| data.select(&rows).unwrap());
        let alone = learner
            .fit(&(&train).into())
            .unwrap()
            .predict(&(&test).into())
            .unwrap();
        let shared = &result.folds()[1].as_ref().unwrap().predictions;
        assert_close(numbers(shared), numbers(&alone), 1e-10, &learner.name());
    }
}

#[test]
fn a_ridge_grid_equals_its_lone_fits_on_wide_and_collinear_data() {
    let alphas = [0.0, 1e-12, 1e-3, 0.1, 1.0, 30.0, 1e4, 1e12];
    for (rows, width) in [(40, 1), (200, 30), (30, 200)] {
        let data = Regression::new(rows, width)
            .informative(1)
            .generate(5)
            .unwrap();
        let x = data.features().view();
        for cells in [x.to_owned(), concatenate![Axis(1), x, x]] {
            // Each row comes twice, with different targets and weights.
            let cells = concatenate![Axis(0), cells, cells];
            let y = Target::values((0..2 * rows).map(|row| cells[[row, 0]] + (row % 7) as f64));
            let weights = (0..2 * rows).map(|row| (1 + row % 11) as f64).collect();
            let data = Dataset::new(cells, y.unwrap())
                .unwrap()
                .with_weights(weights)
                .unwrap();
            let (train, grid) = (
                Training::from(&data),
                alphas.map(|alpha| linear(alpha, 0.0)),
            );
            let members = Vec::from_iter(grid.iter().map(|member| member as &dyn Learner));
            let new = Features::from_matrix(data.features().mapv(f64::sin)).unwrap();
            let together = mlval_core::fit_together(&members, &train)
                .unwrap()
                .predict(&new);
            for (member, shared) in grid.iter().zip(together.unwrap()) {
                let alone = member.fit(&train).unwrap().predict(&new).unwrap();
                let context = format!("{} on {rows} by {width}", member.name());
                assert_close(numbers(&shared.unwrap()), numbers(&alone), 1e-7, &context);
            }
        }
    }
}

#[test]
fn on_wide_data_a_weight_counts_as_copies_of_its_row() {
    let train = Training::from(&Regression::new(20, 90).generate(6).unwrap());
    let weighted = train.with_weights((0..20).map(|row| f64::from(row % 3)).collect());
    let copies = Vec::from_iter((0..20).flat_map(|row| vec![row; row % 3]));
    let (weighted, copied) = (weighted.unwrap(), train.select(&copies).unwrap());
    for alpha in [0.0, 5.0] {
        let fit = |train| linear(alpha, 0.0).fit_model(train).unwrap();
        assert_optimal(&fit(&weighted), &copied, alpha, 0.0);
        let slopes = |train| fit(train).coefficients().row(0).to_vec();
        assert_close(&slopes(&weighted), &slopes(&copied), 1e-9, "weights");
    }
}

#[test]
fn a_start_from_a_misleading_sample_still_reaches_the_minimum() {
    for data in &three_tasks(6_000, 5)[1..] {
        // Among the first rows, which every sample has, a rare column gives the class away.
        let codes = Training::from(data).classes().unwrap().0.to_vec();
        let rare = Array2::from_shape_fn((6_000, 1), |(row, _)| match row {
            0..40 => f64::from(codes[row] == 0),
            300..700 => f64::from(codes[row] != 0),
            _ => 0.0,
        });
        let train = with_cells(data, concatenate![Axis(1), data.features().view(), rare]);
        for (alpha, l1) in [(0.0, 0.0), (1e-3, 1.0), (1.0, 0.0), (30.0, 0.5)] {
            assert_optimal(
                &linear(alpha, l1).fit_model(&train).unwrap(),
                &train,
                alpha,
                l1,
            );
        }
    }
}

#[test]
fn sums_in_parts_do_not_depend_on_the_threads() {
    for data in three_tasks(12_000, 30) {
        let fit = |threads| {
            let pool = rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap();
            pool.install(|| Linear::new().fit_model(&(&data).into()).unwrap())
        };
        let model = fit(1);
        assert_eq!(model.coefficients(), fit(3).coefficients());
        assert_optimal(&model, &(&data).into(), 1.0, 0.0);
    }
}

#[test]
fn separated_classes_without_a_penalty_are_flagged() {
    for data in [demo::wine(), demo::breast_cancer()] {
        let train = scaled(
            &Training::from(&data)
                .select(&Vec::from_iter(0..170))
                .unwrap(),
        );
        let model = linear(0.0, 0.0).fit(&train).unwrap();
        let notes = model.notes();
        assert!(
            matches!(&notes[..], [Note::Warning(text)] if text.contains("separate")),
            "{notes:?}"
        );
        let made = model.predict(train.x()).unwrap();
        assert_eq!(made.labels().unwrap(), train.classes().unwrap().0);
    }
}

#[test]
fn extreme_penalties_leave_the_intercept_free() {
    let train = Training::from(&demo::wine());
    for l1 in [0.0, 0.5, 1.0] {
        let model = linear(1e300, l1).fit_model(&train).unwrap();
        let shares = [59.0, 71.0, 48.0].map(|count| count / 178.0);
        assert_close(
            &numbers(&model.predict(train.x()).unwrap())[..3],
            &shares,
            1e-9,
            "",
        );
    }
}

#[test]
fn a_lone_class_is_certain() {
    let all = Training::from(&demo::iris());
    let model = Linear::new()
        .fit_model(&all.select(&[50, 51, 52, 53, 54]).unwrap())
        .unwrap();
    assert_eq!(model.classes(), [1]);
    assert_eq!(
        numbers(&model.predict(all.x()).unwrap())[..3],
        [0.0, 1.0, 0.0]
    );
}

#[test]
fn settings_are_named_and_checked() {
    assert_eq!(Linear::new().name(), "linear alpha=1");
    assert_eq!(linear(0.5, 1.0).name(), "linear alpha=0.5 l1=1");
    let error = linear(1.0, 2.0).check().unwrap_err();
    assert_eq!(
        error.to_string(),
        "linear: l1 must be from 0 to 1, but is 2"
    );
    for alpha in [-1.0, f64::NAN, f64::INFINITY] {
        assert!(linear(alpha, 0.0).fit(&(&demo::iris()).into()).is_err());
    }
}

#[test]
fn announcing_moments_changes_no_other_candidate() {
    let data = Regression::new(9_000, 30).generate(4).unwrap();
    let plain = || {
        standardised(FnLearner::new("plain", |train| {
            let model = Linear::new().fit_model(train)?;
            Ok(move |x: &Features| model.predict(x))
        }))
    };
    let validation = CrossValidation::new(KFold::new(3));
    let alone = validation.run(&plain(), &data).unwrap();
    let together = (validation.run_all([plain(), standardised(Linear::new())], &data)).unwrap();
    assert!(alone.folds() == together[0].folds());
    assert!(alone.folds() == together[1].folds());
}
