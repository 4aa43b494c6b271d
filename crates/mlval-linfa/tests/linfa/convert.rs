use mlval_core::{CrossValidation, Training};
use mlval_data::{Target, Task};
use mlval_linfa::{LinfaTree, from_linfa, linfa};
use mlval_split::KFold;
use ndarray::{Array1, Array2, array};

#[test]
fn the_type_of_the_target_decides_the_task() {
    let x = array![[1.0_f32, 2.0, 3.0], [4.0, 5.0, 6.0]].reversed_axes();
    let numeric = from_linfa(&linfa::Dataset::new(x.clone(), array![1.0, 0.0, 1.0])).unwrap();
    assert_eq!(numeric.target(), &Target::Values(vec![1.0, 0.0, 1.0]));
    assert_eq!(
        **numeric.features(),
        array![[1.0, 4.0], [2.0, 5.0], [3.0, 6.0]]
    );
    assert_eq!(numeric.facts().weights, None);

    let named = linfa::Dataset::new(x.clone(), array!["b", "a", "c"]);
    let named = from_linfa(&named.view()).unwrap();
    assert_eq!(Training::from(&named).classes().unwrap().0, [1, 0, 2]);
    let counted = linfa::Dataset::new(x, array![7_usize, 3, 7]);
    assert_eq!(from_linfa(&counted).unwrap().task(), Task::Binary);
}

#[test]
fn an_inconsistent_set_is_an_error() {
    let x = array![[1.0], [2.0]];
    assert!(from_linfa(&linfa::Dataset::new(x.clone(), array![1.0])).is_err());
    let weighted = linfa::Dataset::new(x, array![1.0, 2.0]).with_weights(array![1.0]);
    assert!(from_linfa(&weighted).is_err());
}

/// linfa's own folds would leave three of these rows untested, and drop the weights.
#[test]
fn every_row_is_tested_and_keeps_its_weight() {
    let x = Array2::from_shape_fn((11, 1), |(row, _)| row as f64 + 1.0);
    let weights = x.column(0).mapv(|cell| cell as f32);
    let theirs = linfa::Dataset::new(x, Array1::from_iter((0..11).map(|row| row < 5)));
    let data = from_linfa(&theirs.with_weights(weights)).unwrap();

    let tree = mlval_core::FnLearner::new("tree", |train| {
        assert_eq!(train.weights().unwrap(), train.x().column(0));
        let model = mlval_core::Learner::fit(&LinfaTree::new(), train)?;
        Ok(move |x: &mlval_core::Features| model.predict(x))
    });
    let evaluation = CrossValidation::new(KFold::new(4))
        .run(&tree, &data)
        .unwrap();
    let folds = evaluation.folds().iter();
    let mut sizes: Vec<_> = folds
        .map(|fold| fold.as_ref().unwrap().predictions.rows())
        .collect();
    sizes.sort();
    assert_eq!(sizes, [2, 3, 3, 3]);
}
