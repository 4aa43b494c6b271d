use mlval_core::conformance::Suite;
use mlval_core::{CrossValidation, Learner, Note, Predictions, Training};
use mlval_data::generate::{Classification, Regression};
use mlval_data::{Dataset, Target, demo};
use mlval_metrics::metric::{LogLoss, Rmse};
use mlval_models::Boost;
use mlval_prep::prepared;
use mlval_split::{FromColumn, derive_seed};
use ndarray::Array2;
use serde_json::Value;

/// For each training row, its predicted number or the probability of its class.
fn own(boost: Boost, train: &Training) -> Vec<f64> {
    let made = boost.fit(train).unwrap().predict(train.x()).unwrap();
    if let Predictions::Values(values) = made {
        return values;
    }
    let (codes, classes) = train.classes().unwrap();
    let rows = made.scores().unwrap().values.chunks(classes.len());
    rows.zip(codes).map(|(p, &c)| p[c as usize]).collect()
}

fn largest_gap(a: &[f64], b: &[f64]) -> f64 {
    assert_eq!(a.len(), b.len());
    let gap = |(a, b): (&f64, &f64)| (a - b).abs() / b.abs().max(1.0);
    a.iter().zip(b).map(gap).max_by(f64::total_cmp).unwrap()
}

fn regression(x: Array2<f64>, y: impl IntoIterator<Item = f64>) -> Training {
    Training::from(&Dataset::new(x, Target::values(y).unwrap()).unwrap())
}

fn cases(kind: &str) -> Vec<(Value, Dataset)> {
    let all: Value = serde_json::from_str(include_str!("../fixtures/boost.json")).unwrap();
    let with_data = |case: &Value| {
        let demo = demo::find(case["data"].as_str().unwrap()).unwrap();
        (case.clone(), demo.dataset())
    };
    all[kind]
        .as_array()
        .unwrap()
        .iter()
        .map(with_data)
        .collect()
}

#[test]
fn keeps_the_laws() {
    let grid = [
        (8, 3, 0.3),
        (2, 3, 0.3),
        (5, 6, 0.3),
        (8, 3, 0.3),
        (4, 3, 1.0),
    ]
    .map(|(rounds, depth, rate)| Boost::new().rounds(rounds).depth(depth).rate(rate));
    Suite::new(grid).run().unwrap();
    Suite::new(grid.map(prepared)).run().unwrap();
}

#[test]
fn predicts_what_xgboost_does_on_the_same_bins() {
    for (case, data) in cases("fits") {
        let rows: Vec<usize> = (0..data.rows().min(250)).collect();
        let mut train = Training::from(&data).select(&rows).unwrap();
        if case["weighted"] == true {
            let weights = rows.iter().map(|row| 0.5 + (row % 7) as f64 * 0.37);
            train = train.with_weights(weights.collect()).unwrap();
        }
        let boost = Boost::new()
            .rounds(case["rounds"].as_u64().unwrap() as usize)
            .depth(case["depth"].as_u64().unwrap() as usize)
            .rate(case["rate"].as_f64().unwrap());
        let ours: Vec<f64> = own(boost, &train).into_iter().step_by(10).collect();
        let theirs: Vec<f64> = serde_json::from_value(case["own"].clone()).unwrap();
        let gap = largest_gap(&ours, &theirs);
        assert!(gap < 1e-4, "{gap}: {ours:?} for {case}");
    }
}

#[test]
fn scores_as_well_as_xgboost() {
    for (case, data) in cases("scores") {
        let folds = FromColumn::new((0..data.rows() as u32).map(|row| row % 5).collect());
        let result = CrossValidation::new(folds)
            .run(&Boost::new(), &data)
            .unwrap();
        let loss = match data.target() {
            Target::Classes { .. } => result.score(&LogLoss).unwrap(),
            Target::Values(_) => result.score(&Rmse).unwrap(),
        };
        // Thresholds lie midway between values here, and on the upper value there.
        let theirs = case["loss"].as_f64().unwrap();
        assert!(loss < 1.03 * theirs + 0.01, "{loss} for {case}");
    }
}

#[test]
fn a_weight_counts_as_copies() {
    let all = Training::from(&Regression::new(400, 4).generate(1).unwrap());
    let copies = |row: usize| [1, 0, 3, 2][row % 4];
    let weights = (0..400).map(|row| copies(row) as f64).collect();
    let rows: Vec<usize> = (0..400).flat_map(|row| vec![row; copies(row)]).collect();
    let (boost, copied) = (Boost::new().rounds(10).depth(3), all.select(&rows).unwrap());
    let weighted = own(boost, &all.with_weights(weights).unwrap());
    let weighted: Vec<f64> = rows.iter().map(|&row| weighted[row]).collect();
    assert!(largest_gap(&weighted, &own(boost, &copied)) < 1e-5);
}

/// Adds a tree's steps to `scores`, after trying every threshold on every row.
fn plain_tree(x: &Array2<f64>, residuals: &[f64], rows: &[usize], depth: u8, scores: &mut [f64]) {
    let sum = |rows: &[usize]| rows.iter().map(|&row| residuals[row]).sum::<f64>();
    let gain = |rows: &[usize]| sum(rows).powi(2) / (rows.len() + 1) as f64;
    let cuts = x.columns().into_iter().flat_map(|column| {
        let part = move |top| {
            rows.iter()
                .partition::<Vec<usize>, _>(|&&row| column[row] <= top)
        };
        [0.0, 1.0, 2.0].map(part)
    });
    let gains = cuts.map(|(left, right)| (gain(&left) + gain(&right), [left, right]));
    let (best, sides) = gains.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    if depth > 0 && best > gain(rows) {
        for side in sides {
            plain_tree(x, residuals, &side, depth - 1, scores);
        }
    } else {
        let step = 0.5 * sum(rows) / (rows.len() + 1) as f64;
        rows.iter().for_each(|&row| scores[row] += step);
    }
}

#[test]
fn equals_plain_boosting_on_sparse_and_dense_columns() {
    // Enough one-hot columns to overflow a lane, enough dense ones for several passes, and enough
    // rows to be added up in halves.
    for (rows, levels, dense) in [(300, 5, 0), (900, 140, 3), (300, 7, 45), (33_000, 3, 1)] {
        let draw = |stream: usize, row: usize| derive_seed(stream as u64, row as u64) as usize >> 8;
        let cell = |(row, column): (usize, usize)| match column {
            _ if column >= levels => draw(column, row) % 4,
            // The commonest bin may be the last, or one in the middle.
            1 => usize::from(draw(0, row) % levels != 1),
            2 if draw(0, row) % levels == 2 => row % 2 * 2,
            2 => 1,
            _ => usize::from(draw(0, row) % levels == column),
        };
        let x = Array2::from_shape_fn((rows, levels + dense), |at| cell(at) as f64);
        let effects =
            ndarray::Array1::from_shape_fn(x.ncols(), |j| (draw(999, j) % 97) as f64 / 20.0);
        let noise = |(row, signal)| signal + (draw(998, row) % 1009) as f64 / 1009.0;
        let y: Vec<f64> = x.dot(&effects).into_iter().enumerate().map(noise).collect();
        let mut scores = vec![y.iter().sum::<f64>() / rows as f64; rows];
        for _ in 0..3 {
            let residuals: Vec<f64> = y.iter().zip(&scores).map(|(y, s)| y - s).collect();
            plain_tree(&x, &residuals, &Vec::from_iter(0..rows), 3, &mut scores);
        }
        let ours = own(Boost::new().rounds(3).depth(3).rate(0.5), &regression(x, y));
        let gap = largest_gap(&ours, &scores);
        assert!(gap < 1e-4, "{gap} on {rows} rows of {levels} levels");
    }
}

#[test]
fn threads_change_nothing_on_large_data() {
    for (rows, columns, classes) in [(34_000, 6, 2), (3_000, 45, 5)] {
        let recipe = Classification::new(rows, columns).informative(5);
        let train = Training::from(&recipe.classes(classes).generate(0).unwrap());
        let on_threads = |threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
            pool.unwrap()
                .install(|| own(Boost::new().rounds(3), &train))
        };
        assert!(on_threads(1) == on_threads(3));
    }
}

#[test]
fn targets_may_have_any_size_and_offset() {
    let data = demo::diabetes();
    let (plain, boost) = (Training::from(&data), Boost::new().rounds(10).depth(2));
    for (factor, offset) in [(1e300, 0.0), (1e-300, 0.0), (1.0, 1e11)] {
        let y = plain.values().unwrap().iter().map(|y| y * factor + offset);
        let moved = own(boost, &regression(Array2::clone(data.features()), y));
        let back: Vec<f64> = moved.iter().map(|y| (y - offset) / factor).collect();
        assert!(largest_gap(&back, &own(boost, &plain)) < 1e-5, "{factor}");
    }
}

#[test]
fn warns_when_the_weights_are_too_light_to_split() {
    let iris = Training::from(&demo::iris());
    assert_eq!(Boost::new().fit(&iris).unwrap().notes(), []);
    let light = iris.with_weights(vec![1.0 / 150.0; 150]).unwrap();
    let notes = Boost::new().fit(&light).unwrap().notes();
    assert!(matches!(&notes[..], [Note::Warning(text)] if text.contains("scale the weights")));
    assert!(largest_gap(&own(Boost::new(), &light), &[1.0 / 3.0; 150]) < 1e-6);
}

#[test]
fn names_and_checks_its_settings() {
    let (boost, iris) = (Boost::default(), Training::from(&demo::iris()));
    assert_eq!(boost.name(), "boost");
    let heavy = iris.with_weights(vec![1e308; 150]).unwrap();
    for (boost, train, message) in [
        (
            boost.rounds(0),
            &iris,
            "rounds must be at least 1, but is 0",
        ),
        (
            boost.depth(0),
            &iris,
            "depth must be from 1 to 64, but is 0",
        ),
        (boost.depth(65), &iris, "but is 65"),
        (boost.rate(0.0), &iris, "above 0 and at most 1, but is 0"),
        (boost.rate(f64::NAN), &iris, "but is NaN"),
        (boost.rounds(usize::MAX), &iris, "the limit is 8 GiB"),
        (boost, &heavy, "weights must add up to at most 1e18"),
    ] {
        let error = boost.fit(train).err().unwrap().to_string();
        assert!(error.contains(message), "{error}");
    }
}
