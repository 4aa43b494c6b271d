use mlval_core::conformance::Suite;
use mlval_core::{CrossValidation, Features, Learner, Model, Predictions, Training};
use mlval_data::generate::Classification;
use mlval_data::{Dataset, Target, demo};
use mlval_metrics::metric::Accuracy;
use mlval_models::{Forest, MaxFeatures, OutOfBag};
use mlval_prep::prepared;
use mlval_split::{KFold, derive_seed};
use ndarray::{Array2, array};
use serde_json::Value;

/// Probabilities or numbers.
fn outputs(made: &Predictions) -> &[f64] {
    made.values()
        .unwrap_or_else(|| &made.scores().unwrap().values)
}

fn regression(x: Array2<f64>, y: impl IntoIterator<Item = f64>) -> Training {
    Training::from(&Dataset::new(x, Target::values(y).unwrap()).unwrap())
}

fn predict(forest: Forest, train: &Training, x: &Features) -> Predictions {
    forest.fit(train).unwrap().predict(x).unwrap()
}

/// Continuous, two-valued, mostly zero and few-valued columns.
fn mixed_columns(rows: usize) -> Array2<f64> {
    Array2::from_shape_fn((rows, 4), |(row, column)| {
        let lot = derive_seed(column as u64, row as u64) % 100_000;
        match column {
            0 => lot as f64 / 7.0,
            1 => f64::from(lot < 80_000),
            2 if lot < 70_000 => 0.0,
            _ => (lot % 9) as f64 - 4.0,
        }
    })
}

#[test]
fn keeps_the_laws() {
    let family = |forest: Forest| {
        let shapes = [(7, 3), (3, 50), (12, 1), (7, 3), (2, 3)];
        shapes.map(|(trees, depth)| forest.trees(trees).depth(depth))
    };
    Suite::new(family(Forest::new())).run().unwrap();
    let others = [
        Forest::new().features(1),
        Forest::new().features(0.7).min_leaf(4),
    ];
    let mixed = others
        .map(family)
        .concat()
        .into_iter()
        .chain([Forest::new().trees(5)]);
    Suite::new(mixed.map(prepared)).run().unwrap();
}

#[test]
fn names_and_checks_its_settings() {
    assert_eq!(Forest::default().name(), "forest");
    let all_set = Forest::new()
        .trees(5)
        .depth(3)
        .features(MaxFeatures::Sqrt)
        .min_leaf(2);
    assert_eq!(
        all_set.name(),
        "forest trees=5 depth=3 features=sqrt min-leaf=2"
    );
    assert_eq!(Forest::new().features(1.0).name(), "forest features=all");
    let iris = Training::from(&demo::iris());
    let error = |forest: Forest| forest.grow(&iris).err().unwrap().to_string();
    assert_eq!(
        error(all_set.trees(0)),
        "forest: trees must be at least 1, but is 0"
    );
    assert!(error(all_set.depth(0)).contains("depth must be"));
    assert!(error(all_set.min_leaf(0)).contains("min-leaf must be"));
    assert!(error(all_set.features(0)).contains("features must be"));
    for share in [0.0, -0.5, 1.5, f64::NAN] {
        assert!(error(all_set.features(share)).contains("features must be"));
    }
    let with = |features: MaxFeatures| predict(all_set.features(features), &iris, iris.x());
    assert_eq!(with(usize::MAX.into()), with(MaxFeatures::All));
    assert_eq!(with(0.7.into()), with(MaxFeatures::Sqrt));
    assert_eq!(with(0.01.into()), with(1.into()));
    assert_ne!(with(1.into()), with(2.into()));
}

#[test]
fn refuses_a_huge_forest_without_failing_its_family() {
    let grid = [usize::MAX, 10].map(|trees| Forest::new().trees(trees));
    let results = CrossValidation::default().run_all(grid, &demo::iris());
    let scores = results.unwrap().scores(&Accuracy);
    let refusal = scores[0].clone().unwrap_err().to_string();
    assert!(
        refusal.contains("the limit is 8 GiB; lower trees"),
        "{refusal}"
    );
    assert!(scores[1].clone().unwrap() > 0.9);
}

fn squared_error(unseen: &OutOfBag) -> f64 {
    let made = outputs(&unseen.predictions);
    let error = |row: usize| match &unseen.facts.target {
        Target::Values(truth) => made[row] - truth[row],
        Target::Classes { codes, classes } => 1.0 - made[row * classes.len() + codes[row] as usize],
    };
    let rows = unseen.rows.len();
    (0..rows).map(|row| error(row).powi(2)).sum::<f64>() / rows as f64
}

#[test]
fn errs_out_of_bag_as_scikit_learn_does_over_many_seeds() {
    let fixture: Value = serde_json::from_str(include_str!("../fixtures/forest.json")).unwrap();
    let count = |value: &Value| value.as_u64().map(|count| count as usize);
    let seeds = fixture["seeds"].as_u64().unwrap();
    for case in fixture["cases"].as_array().unwrap() {
        let data = demo::find(case["data"].as_str().unwrap()).unwrap();
        let mut train = Training::from(&data.dataset());
        if case["data"] == "iris" {
            let millimetres = train.x().matrix().mapv(|cell| (cell * 10.0).round());
            train = train
                .with_features(Features::from_matrix(millimetres).unwrap())
                .unwrap();
        }
        if case["weighted"] == true {
            let weights = (0..train.rows()).map(|row| (1 + row % 3) as f64);
            train = train.with_weights(weights.collect()).unwrap();
        }
        let forest = Forest::new()
            .trees(count(&fixture["trees"]).unwrap())
            .depth(count(&case["max_depth"]).unwrap_or(usize::MAX))
            .min_leaf(count(&case["min_samples_leaf"]).unwrap_or(1));
        let forest = count(&case["max_features"]).map_or(forest, |count| forest.features(count));
        let unseen = |seed| forest.grow(&train.with_seed(seed))?.out_of_bag();
        let errors = (0..seeds).map(|seed| squared_error(&unseen(seed).unwrap()));
        let error = errors.sum::<f64>() / seeds as f64;
        let standard_error = case["sd"].as_f64().unwrap() * (2.0 / seeds as f64).sqrt();
        let gap = (error - case["error"].as_f64().unwrap()).abs();
        assert!(gap < 3.5 * standard_error, "{error} for {case}");
    }
}

#[test]
fn a_tree_recalls_exactly_the_rows_that_are_not_out_of_bag() {
    // The larger set has more distinct values than 16 bits can rank.
    for rows in [500, 70_000] {
        let mut x = mixed_columns(rows);
        x.column_mut(0).assign(
            &(0..rows)
                .map(|row| (row * 7919 % rows) as f64)
                .collect::<ndarray::Array1<_>>(),
        );
        let train = regression(x, (0..rows).map(|row| row as f64));
        let tree = Forest::new().trees(1).features(1).grow(&train).unwrap();
        let (made, unseen) = (tree.predict(train.x()).unwrap(), tree.out_of_bag().unwrap());
        let made = outputs(&made);
        let missed: Vec<_> = (0..rows).filter(|&row| made[row] != row as f64).collect();
        assert_eq!(unseen.rows, missed);
        assert!((missed.len() as f64 / rows as f64 - 0.368).abs() < 0.05);
        let expected: Vec<_> = missed.iter().map(|&row| made[row]).collect();
        assert_eq!(outputs(&unseen.predictions), expected);
    }
}

#[test]
fn finds_the_one_split_that_matters_in_any_kind_of_column() {
    let x = mixed_columns(1000);
    for (column, threshold) in [(1, 0.5), (2, -1.5), (2, -0.5), (2, 0.5), (2, 2.5), (3, 1.5)] {
        let y: Vec<_> = x
            .column(column)
            .iter()
            .map(|&cell| f64::from(cell > threshold))
            .collect();
        let near = Array2::from_shape_fn((2, 4), |(row, _)| threshold + row as f64 * 1e-9);
        let (train, near) = (
            regression(x.clone(), y),
            Features::from_matrix(near).unwrap(),
        );
        let made = predict(Forest::new().trees(5).depth(1), &train, &near);
        assert_eq!(outputs(&made), [0.0, 1.0], "column {column} at {threshold}");
    }
}

#[test]
fn keeps_min_leaf_rows_in_each_leaf() {
    let y = (0..2000).map(|row| (derive_seed(9, row) >> 12) as f64);
    let train = regression(mixed_columns(2000), y);
    let tree = Forest::new().trees(1).min_leaf(7).grow(&train).unwrap();
    let (made, unseen) = (tree.predict(train.x()).unwrap(), tree.out_of_bag().unwrap());
    let drawn = (0..2000).filter(|row| !unseen.rows.contains(row));
    let mut leaves: Vec<_> = drawn.map(|row| outputs(&made)[row].to_bits()).collect();
    leaves.sort_unstable();
    assert_eq!(
        leaves.chunk_by(|a, b| a == b).map(<[_]>::len).min(),
        Some(7)
    );
}

#[test]
fn rows_of_no_weight_take_no_part() {
    let mut x = mixed_columns(900);
    let weights: Vec<_> = (0..900)
        .map(|row| [0.0, 2.0, 0.0, 0.0, 0.5][row % 5])
        .collect();
    let (kept, idle): (Vec<_>, Vec<_>) = (0..900).partition(|&row| weights[row] > 0.0);
    idle.iter().for_each(|&row| x[[row, 0]] = 5000.5);
    let all = regression(x, (0..900).map(|row| f64::from(row % 17)));
    let all = all.with_weights(weights).unwrap();
    let grow = |train: &Training| Forest::new().trees(40).grow(train).unwrap();
    let (with, without) = (grow(&all), grow(&all.select(&kept).unwrap()));
    assert_eq!(with.predict(all.x()), without.predict(all.x()));
    let (with, without) = (with.out_of_bag().unwrap(), without.out_of_bag().unwrap());
    assert_eq!((with.rows, with.predictions), (kept, without.predictions));
}

#[test]
fn averages_the_largest_and_smallest_targets() {
    for size in [f64::MAX, 1e-300] {
        let x = Array2::from_shape_fn((60, 1), |(row, _)| (row % 2) as f64);
        let train = regression(x, (0..60).map(|row| [-size, size][row % 2]));
        let made = predict(Forest::new(), &train, train.x());
        assert!((outputs(&made)[0] / size + 1.0).abs() < 1e-12);
        assert!((outputs(&made)[1] / size - 1.0).abs() < 1e-12);
    }
}

#[test]
fn has_no_out_of_bag_score_where_it_would_mislead() {
    let refusal = |train: Training| {
        let forest = Forest::new().trees(3).grow(&train).unwrap();
        forest.out_of_bag().unwrap_err().to_string()
    };
    let grouped = demo::iris().with_groups((0..150).map(|row| row / 5));
    assert!(refusal((&grouped.unwrap()).into()).contains("cross-validate instead"));
    let timed = demo::iris().with_times((0..150).map(f64::from).collect());
    assert!(refusal((&timed.unwrap()).into()).contains("cross-validate instead"));
    let two_rows = regression(array![[0.0], [1.0]], [0.0, 1.0]);
    assert!(refusal(two_rows.select(&[0]).unwrap()).contains("none is out of bag"));
}

#[test]
fn a_large_family_equals_its_members_on_any_pool() {
    let data = Classification::new(3000, 12)
        .classes(7)
        .generate(1)
        .unwrap();
    let grid =
        [(9, 4), (4, 30), (6, 9)].map(|(trees, depth)| Forest::new().trees(trees).depth(depth));
    let validation = CrossValidation::new(KFold::new(2));
    let together = validation.run_all(grid, &data).unwrap();
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build()
        .unwrap();
    for (forest, shared) in grid.iter().zip(together.iter()) {
        let alone = pool.install(|| validation.run(forest, &data)).unwrap();
        assert_eq!(alone.predictions().unwrap(), shared.predictions().unwrap());
    }
}
