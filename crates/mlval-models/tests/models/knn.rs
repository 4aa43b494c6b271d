use mlval_core::conformance::Suite;
use mlval_core::{CrossValidation, Features, Learner, Predictions, Training};
use mlval_data::generate::Regression;
use mlval_data::{Dataset, Target, demo};
use mlval_metrics::{Metric, metric};
use mlval_models::{Knn, Votes};
use mlval_prep::standardised;
use mlval_split::FromColumn;
use ndarray::Array2;
use serde_json::Value;

fn by_distance(k: usize) -> Knn {
    Knn::new(k).weights(Votes::Distance)
}

fn column(cells: &[f64]) -> Array2<f64> {
    Array2::from_shape_vec((cells.len(), 1), cells.to_vec()).unwrap()
}

fn numbers(x: &[f64], y: &[f64]) -> Dataset {
    Dataset::new(column(x), Target::values(y.to_vec()).unwrap()).unwrap()
}

fn predict(knn: Knn, data: &Dataset, at: f64) -> Predictions {
    let x = Features::from_matrix(column(&[at])).unwrap();
    knn.fit(&data.into()).unwrap().predict(&x).unwrap()
}

fn value(knn: Knn, data: &Dataset, at: f64) -> f64 {
    predict(knn, data, at).values().unwrap()[0]
}

fn in_turn(folds: u32, data: &Dataset) -> CrossValidation {
    CrossValidation::new(FromColumn::new(
        (0..data.rows() as u32).map(|row| row % folds).collect(),
    ))
}

#[test]
fn keeps_the_laws() {
    let grid = [
        Knn::new(20),
        by_distance(3),
        Knn::new(1),
        by_distance(20),
        Knn::new(20),
    ];
    Suite::new(grid).run().unwrap();
    Suite::new(grid.map(standardised)).run().unwrap();
}

#[test]
fn fold_scores_equal_scikit_learns() {
    let fixture: Value = serde_json::from_str(include_str!("../fixtures/knn.json")).unwrap();
    let cases = fixture["cases"].as_array().unwrap();
    assert_eq!(cases.len(), 30);
    for cases in cases.chunk_by(|a, b| a["data"] == b["data"]) {
        let data = demo::find(cases[0]["data"].as_str().unwrap())
            .unwrap()
            .dataset();
        let grid = cases.iter().map(|case| {
            let votes = if case["weights"] == "distance" {
                Votes::Distance
            } else {
                Votes::Uniform
            };
            standardised(Knn::new(case["k"].as_u64().unwrap() as usize).weights(votes))
        });
        let results = in_turn(5, &data).run_all(grid, &data).unwrap();
        for (case, result) in cases.iter().zip(results.iter()) {
            for (index, fold) in result.folds().iter().enumerate() {
                let made = &fold.as_ref().unwrap().predictions;
                let facts = data.facts().select(result.splits().test(index));
                let sample = made.beside(&facts).unwrap();
                let check = |name: &str, ours: f64| {
                    let theirs = case[name][index].as_f64().unwrap();
                    assert!(
                        (ours - theirs).abs() < 1e-9,
                        "{name} is {ours} on fold {index} of {case}"
                    );
                };
                match &facts.target {
                    Target::Values(_) => check("rmse", metric::Rmse.score(&sample).unwrap()),
                    Target::Classes { codes, classes } => {
                        check("accuracy", metric::Accuracy.score(&sample).unwrap());
                        let rows = made.scores().unwrap().values.chunks(classes.len());
                        let own = rows.zip(codes).map(|(row, &code)| row[code as usize]);
                        check("probability", own.sum::<f64>() / codes.len() as f64);
                    }
                }
            }
        }
    }
}

#[test]
fn large_fits_equal_a_plain_loop_on_any_number_of_threads() {
    for (rows, width) in [(3_000, 11), (30_000, 2)] {
        let data = Regression::new(rows, width)
            .informative(2)
            .generate(4)
            .unwrap();
        let (x, all) = (data.features(), Training::from(&data));
        let queries = x.slice(ndarray::s![..150, ..]).mapv(|cell| cell * 0.9);
        let mean_of_four = |query: ndarray::ArrayView1<f64>| {
            let squared = |row: &[f64]| row.iter().zip(query).map(|(a, b)| (a - b) * (a - b)).sum();
            let distances = x.as_slice().unwrap().chunks(width).map(squared);
            let mut pairs: Vec<(f64, &f64)> = distances.zip(all.values().unwrap()).collect();
            pairs.select_nth_unstable_by(4, |a, b| a.0.total_cmp(&b.0));
            pairs[..4].sort_by(|a, b| a.0.total_cmp(&b.0));
            pairs[..4].iter().map(|pair| pair.1).sum::<f64>() / 4.0
        };
        let expected = Predictions::Values(queries.outer_iter().map(mean_of_four).collect());
        let queries = Features::from_matrix(queries).unwrap();
        for threads in [1, 3] {
            let pool = rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap();
            let made = pool.install(|| Knn::new(4).fit(&all)?.predict(&queries));
            assert_eq!(made.unwrap(), expected);
        }
    }
}

#[test]
fn the_earlier_row_is_nearer_and_the_first_class_wins_a_tied_vote() {
    let data = Dataset::new(
        column(&[1.0, -1.0, 5.0]),
        Target::classes(["b", "a", "c"]).unwrap(),
    )
    .unwrap();
    assert_eq!(predict(Knn::new(1), &data, 0.0).labels().unwrap(), [1]);
    for knn in [Knn::new(2), by_distance(2)] {
        let made = predict(knn, &data, 0.0);
        assert_eq!(made.labels().unwrap(), [0]);
        assert_eq!(made.scores().unwrap().values, [0.5, 0.5, 0.0]);
    }
}

#[test]
fn only_neighbours_at_distance_zero_count_where_there_are_any() {
    let data = numbers(&[0.0, 1e-9, 0.0], &[2.0, 100.0, 6.0]);
    assert_eq!(value(by_distance(3), &data, 0.0), 4.0);
    assert_eq!(value(Knn::new(3), &data, 0.0), 36.0);
}

#[test]
fn weights_multiply_votes_and_weightless_rows_take_no_place() {
    let data = numbers(&[0.0, 1.0, 3.0, 9.0], &[100.0, 2.0, 6.0, 50.0]);
    let data = data.with_weights(vec![0.0, 1.0, 3.0, 1.0]).unwrap();
    assert_eq!(value(Knn::new(2), &data, 0.0), 5.0);
    assert_eq!(value(by_distance(2), &data, 0.0), 4.0);
    assert_eq!(
        Knn::new(4).fit(&(&data).into()).err().unwrap().to_string(),
        "k is 4, which is more than the training rows of a weight above 0; the largest usable k is 3"
    );
}

#[test]
fn the_unit_of_the_features_does_not_matter() {
    for unit in [1e-310, 1e-200, 1.0, 1e200, 1e307] {
        let data = numbers(
            &[-9.0, 4.0, 9.0, 0.0].map(|x| x * unit),
            &[50.0, 8.0, 70.0, 4.0],
        );
        assert!(
            (value(by_distance(2), &data, unit) - 5.0).abs() < 1e-9,
            "{unit}"
        );
    }
}

#[test]
fn too_large_a_k_fails_that_candidate_alone() {
    let data = numbers(&[0.0, 1.0, 2.0, 3.0, 4.0, 5.0], &[1.5; 6]);
    let results = in_turn(3, &data)
        .run_all([5, 4, usize::MAX].map(Knn::new), &data)
        .unwrap();
    assert_eq!(
        results[0].failure().unwrap().to_string(),
        "knn k=5 failed on fold 1 of 3: k is 5, which is more than the training rows; the largest usable k is 4"
    );
    assert_eq!(results[1].score(&metric::Rmse).unwrap(), 0.0);
    assert!(results[2].failure().is_some());
}

#[test]
fn settings_are_named_and_checked() {
    assert_eq!(Knn::default().name(), "knn k=5");
    assert_eq!(by_distance(5).name(), "knn k=5 weights=distance");
    let error = Knn::new(0).check().unwrap_err();
    assert_eq!(error.to_string(), "knn: k must be at least 1, but is 0");
}

#[test]
fn many_queries_of_a_large_tree_keep_their_order() {
    let data = Regression::new(150_000, 4).generate(1).unwrap();
    let train = Training::from(&data);
    let asked: Vec<usize> = (0..data.rows()).step_by(11).collect();
    let model = Knn::new(1).fit(&train).unwrap();
    let made = model.predict(&train.x().select(&asked).unwrap()).unwrap();
    let own = asked.iter().map(|&row| train.values().unwrap()[row]);
    assert!(own.eq(made.values().unwrap().iter().copied()));
}
