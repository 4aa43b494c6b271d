mod brute_force;

use mlval_core::conformance::Suite;
use mlval_core::{CrossValidation, Features, Learner, Predictions, Training};
use mlval_data::generate::{Classification, Regression};
use mlval_data::{Dataset, Target, demo};
use mlval_metrics::metric::{Accuracy, R2};
use mlval_models::Tree;
use mlval_prep::prepared;
use mlval_split::{FromColumn, KFold};
use ndarray::{Array2, array};
use serde_json::Value;

fn column(cells: &[f64]) -> Array2<f64> {
    Array2::from_shape_fn((cells.len(), 1), |(row, _)| cells[row])
}

fn dataset(x: Array2<f64>, y: &[f64], classes: bool) -> Dataset {
    let target = match classes {
        true => Target::classes(y),
        false => Target::values(y.iter().copied()),
    };
    Dataset::new(x, target.unwrap()).unwrap()
}

fn predict(tree: Tree, data: &Dataset, x: &Array2<f64>, seed: u64) -> Predictions {
    let model = tree.fit(&Training::from(data).with_seed(seed)).unwrap();
    model
        .predict(&Features::from_matrix(x.clone()).unwrap())
        .unwrap()
}

/// Probabilities or numbers.
fn outputs(tree: Tree, data: &Dataset, x: &Array2<f64>) -> Vec<f64> {
    match predict(tree, data, x, 0) {
        Predictions::Values(values) => values,
        Predictions::Classes { scores, .. } => scores.unwrap().values,
    }
}

fn close(a: &[f64], b: &[f64]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| (a - b).abs() < 1e-9)
}

fn fixture() -> Value {
    serde_json::from_str(include_str!("../fixtures/tree.json")).unwrap()
}

fn tree_of(case: &Value) -> Tree {
    let tree = Tree::new().min_leaf(case["min_leaf"].as_u64().unwrap() as usize);
    case["depth"]
        .as_u64()
        .map_or(tree, |depth| tree.depth(depth as usize))
}

#[test]
fn keeps_the_laws() {
    let depths = |tree: Tree| {
        [
            tree.depth(4),
            tree,
            tree.depth(1),
            tree.depth(4),
            tree.depth(2),
        ]
    };
    let plain = depths(Tree::new());
    Suite::new(plain).weights_are_counts().run().unwrap();
    Suite::new(plain.map(prepared))
        .weights_are_counts()
        .run()
        .unwrap();
    // `min_leaf` counts rows, so there a weight is not a number of copies.
    let mixed = [1, 3, 10].map(|rows| depths(Tree::new().min_leaf(rows)));
    Suite::new(mixed.concat().into_iter().map(prepared))
        .run()
        .unwrap();
}

#[test]
fn names_and_checks_its_settings() {
    assert_eq!(Tree::default().name(), "tree");
    assert_eq!(
        Tree::new().depth(3).min_leaf(5).name(),
        "tree depth=3 min-leaf=5"
    );
    let iris = Training::from(&demo::iris());
    let error = |tree: Tree| tree.fit(&iris).err().unwrap().to_string();
    assert_eq!(
        error(Tree::new().depth(0)),
        "tree: depth must be at least 1, but is 0"
    );
    assert_eq!(
        error(Tree::new().min_leaf(0)),
        "tree: min-leaf must be at least 1, but is 0"
    );
    let unsplit = Tree::new().depth(usize::MAX).min_leaf(usize::MAX);
    assert_eq!(
        outputs(unsplit, &demo::iris(), &Array2::zeros((1, 4))),
        [1.0 / 3.0; 3]
    );
}

#[test]
fn scores_as_scikit_learn_does_over_many_seeds() {
    for case in fixture()["scores"].as_array().unwrap() {
        let data = demo::find(case["data"].as_str().unwrap())
            .unwrap()
            .dataset();
        let folds = FromColumn::new((0..data.rows() as u32).map(|row| row % 5).collect());
        let validation = CrossValidation::new(folds).training_scores(false);
        let score = |seed| {
            let evaluation = validation
                .clone()
                .seed(seed)
                .run(&tree_of(case), &data)
                .unwrap();
            match data.target() {
                Target::Classes { .. } => evaluation.score(&Accuracy).unwrap(),
                Target::Values(_) => evaluation.score(&R2).unwrap(),
            }
        };
        let seeds = case["seeds"].as_u64().unwrap();
        let mean = (0..seeds).map(score).sum::<f64>() / seeds as f64;
        assert!(
            (mean - case["score"].as_f64().unwrap()).abs() < 0.005,
            "{mean} for {case}"
        );
    }
}

#[test]
fn predicts_what_scikit_learn_does_where_nothing_ties() {
    let untied = &fixture()["untied"];
    let numbers = |list: &Value| serde_json::from_value::<Vec<f64>>(list.clone()).unwrap();
    let matrix = |cells: Vec<f64>| Array2::from_shape_vec((cells.len() / 4, 4), cells).unwrap();
    let [train, test] = ["train", "test"].map(|part| matrix(numbers(&untied[part])));
    let cases = untied["cases"].as_array().unwrap();
    assert!(cases.len() >= 15);
    for case in cases {
        let task = case["task"].as_str().unwrap();
        let y = numbers(&untied["targets"][task]);
        let mut data = dataset(train.clone(), &y, task != "regression");
        if case["weighted"] == true {
            data = data.with_weights(numbers(&untied["weights"])).unwrap();
        }
        let made = outputs(tree_of(case), &data, &test);
        assert!(
            close(&made, &numbers(&case["outputs"])),
            "{made:?} for {case}"
        );
    }
}

#[test]
fn large_fits_agree_across_threads_and_cuts() {
    let sets = [
        Classification::new(6_000, 12).flip(0.1).generate(1),
        Classification::new(6_000, 12)
            .informative(6)
            .classes(5)
            .generate(2),
        Regression::new(6_000, 12).generate(3),
    ];
    for data in sets.map(Result::unwrap) {
        let mut x = Array2::clone(data.features());
        x.slice_mut(ndarray::s![.., ..;3])
            .mapv_inplace(|v| if v.abs() < 1.5 { 0.0 } else { v });
        let data = Dataset::new(x.clone(), data.target().clone()).unwrap();
        let run = |threads, trees: &[Tree]| {
            let pool = rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap();
            let validation = CrossValidation::new(KFold::new(3));
            let results = pool
                .install(|| validation.run_all(trees.to_vec(), &data))
                .unwrap();
            results
                .iter()
                .map(|result| result.predictions().unwrap())
                .collect::<Vec<_>>()
        };
        let trees = [Tree::new(), Tree::new().depth(2), Tree::new().depth(7)];
        assert!(run(4, &trees) == trees.map(|tree| run(1, &[tree]).remove(0)));

        let recalled = predict(Tree::new(), &data, &x, 0);
        match data.target() {
            Target::Classes { codes, .. } => assert!(recalled.labels() == Some(codes)),
            Target::Values(values) => assert!(recalled.values() == Some(values)),
        }
    }
}

#[test]
fn a_tied_leaf_gives_the_same_label_every_time() {
    let data = dataset(column(&[0.0, 0.0, 5.0, 5.0]), &[0.0, 1.0, 2.0, 2.0], true);
    for seed in 0..200 {
        let made = predict(Tree::new(), &data, &array![[0.0]], seed);
        assert_eq!(made.labels().unwrap(), [0]);
        assert_eq!(made.scores().unwrap().values, [0.5, 0.5, 0.0]);
    }
}

#[test]
fn tied_columns_win_equally_often() {
    let data = dataset(array![[0.0, 0.0, 0.0], [1.0, 1.0, 1.0]], &[0.0, 1.0], true);
    let mut wins = [0; 3];
    for seed in 0..900 {
        let made = predict(Tree::new(), &data, &Array2::eye(3), seed);
        wins.iter_mut()
            .zip(made.labels().unwrap())
            .for_each(|(wins, label)| *wins += label);
    }
    assert!(
        wins.iter().all(|wins| (250..350).contains(wins)),
        "{wins:?}"
    );
}

#[test]
fn a_tree_as_deep_as_its_rows_needs_no_stack() {
    let x: Vec<f64> = (0..4_000).map(f64::from).collect();
    let y: Vec<f64> = x.iter().map(|x| x % 2.0).collect();
    let (data, x) = (dataset(column(&x), &y, false), column(&x));
    let pool = rayon::ThreadPoolBuilder::new()
        .stack_size(128 << 10)
        .build()
        .unwrap();
    assert!(pool.install(|| outputs(Tree::new(), &data, &x)) == y);
    assert!(outputs(Tree::new().depth(3_990), &data, &x) != y);
}

#[test]
fn parts_any_two_different_values() {
    let (one, tiny) = (1.0_f64, 5e-324);
    let x = [
        f64::MIN,
        -1e308,
        -tiny,
        0.0,
        tiny,
        2.0 * tiny,
        one,
        one.next_up(),
    ];
    let x = [
        &x[..],
        &[one.next_up().next_up(), f64::MAX.next_down(), f64::MAX],
    ]
    .concat();
    let y: Vec<f64> = (0..11).map(f64::from).collect();
    assert_eq!(
        outputs(Tree::new(), &dataset(column(&x), &y, false), &column(&x)),
        y
    );

    let zeros = column(&[-0.0, 0.0, 1.0, 2.0]);
    let data = dataset(zeros.clone(), &y[..4], false);
    assert_eq!(outputs(Tree::new(), &data, &zeros), [0.5, 0.5, 2.0, 3.0]);
}

#[test]
fn the_scale_and_offset_of_targets_and_weights_change_no_split() {
    let data = demo::diabetes();
    let (x, train) = (Array2::clone(data.features()), Training::from(&data));
    let tree = Tree::new().depth(4);
    let plain = outputs(tree, &data, &x);
    for (scale, offset) in [(4e305, 0.0), (1e-310, 0.0), (1.0, 1e14), (-1e-200, 1e-190)] {
        let y: Vec<f64> = train
            .values()
            .unwrap()
            .iter()
            .map(|y| y * scale + offset)
            .collect();
        let made = outputs(tree, &dataset(x.clone(), &y, false), &x);
        let agree = |(made, plain): (&f64, &f64)| ((made - offset) / scale - plain).abs() < 0.02;
        assert!(made.iter().zip(&plain).all(agree), "{scale} and {offset}");
    }
    for data in [data, demo::wine(), demo::breast_cancer()] {
        let x = Array2::clone(data.features());
        for weight in [1e-310, 0.1, 1e300] {
            let weighted = data
                .clone()
                .with_weights(vec![weight; data.rows()])
                .unwrap();
            assert!(
                close(&outputs(tree, &weighted, &x), &outputs(tree, &data, &x)),
                "{weight}"
            );
        }
    }
}

#[test]
fn one_huge_target_or_weight_does_not_hide_the_rest() {
    let x = column(&[0.0, 1.0, 2.0, 3.0, 4.0, 5.0]);
    let y = [1e-300, 1e-300, 1e-300, 3e-300, 3e-300, -1e300];
    assert_eq!(
        outputs(Tree::new().depth(2), &dataset(x.clone(), &y, false), &x),
        y
    );

    for classes in [false, true] {
        let data = dataset(x.clone(), &[0.0, 1.0, 2.0, 0.0, 1.0, 2.0], classes);
        let weights = vec![1e-200, 1.0, 1e200, 1e-30, 1e190, 1e-300];
        let made = outputs(
            Tree::new(),
            &data.clone().with_weights(weights).unwrap(),
            &x,
        );
        assert_eq!(made, outputs(Tree::new(), &data, &x));
    }
}
