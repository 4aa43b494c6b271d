use mlval_core::{Error, Learner, Training};
use mlval_linfa::Linfa;
use ndarray::{Array1, Array2};

use crate::support::*;

#[test]
fn a_logistic_probability_keeps_its_class_whichever_is_commoner() {
    for (labels, expected) in [([0, 0, 0, 1, 1], 0.8156), ([0, 0, 1, 1, 1], 0.9371)] {
        let data = classes(column(&[0.0, 1.0, 2.0, 3.0, 4.0]), labels);
        let made = predict(&logistic(), &data, column(&[4.0]));
        assert_close(numbers(&made), &[1.0 - expected, expected], 1e-3);
    }
}

#[test]
fn labels_and_columns_skip_the_classes_that_training_lacks() {
    let all = Training::from(&classes(column(&[-9.0, 0.0, 9.0]), [0, 1, 2]));
    for (rows, labels) in [(&[2, 1][..], [1, 1, 2]), (&[2], [2, 2, 2])] {
        for learner in [softmax(), softmax_labels()] {
            let made = learner
                .fit(&all.select(rows).unwrap())
                .unwrap()
                .predict(all.x())
                .unwrap();
            assert_eq!(made.labels().unwrap(), labels);
        }
    }
}

#[test]
fn the_wrong_task_is_unsupported() {
    let x = column(&[0.0, 1.0, 2.0]);
    let (three, numeric) = (classes(x.clone(), [0, 1, 2]), values(x, [0.5, 1.0, 2.0]));
    for (learner, data) in [
        (logistic(), &three),
        (elastic_net(), &three),
        (softmax(), &numeric),
    ] {
        assert!(matches!(failure(&learner, data), Error::Unsupported(_)));
    }
}

#[test]
fn a_faulty_estimator_gives_an_error() {
    let train = Training::from(&classes(column(&[0.0, 1.0]), [0, 1]));
    let fits = |_: &_| Ok::<(), String>(());
    let even = |_: &(), _: ndarray::ArrayView2<f64>| Array2::from_elem((2, 2), 0.5);
    let cases = [
        (Linfa::multiclass("", |_| Err("singular"), even), "singular"),
        (
            Linfa::multiclass("", |_| -> Result<(), String> { panic!("fit") }, even),
            "linfa panicked: fit",
        ),
        (
            Linfa::multiclass("", fits, |_, _| panic!("predict")),
            "linfa panicked: predict",
        ),
        (
            Linfa::multiclass("", fits, |_, _| Array2::ones((2, 1))),
            "2 labels, but gave 1",
        ),
        (
            Linfa::multiclass("", fits, |_, _| Array2::ones((2, 2))),
            "add up to 1",
        ),
        (
            Linfa::binary("", fits, |_, _| (2, Array1::ones(2))),
            "gave the label 2",
        ),
    ];
    for (learner, message) in cases {
        let error = learner
            .fit(&train)
            .and_then(|model| model.predict(train.x()))
            .unwrap_err();
        assert!(
            matches!(&error, Error::Fit(text) if text.contains(message)),
            "{error}"
        );
    }
}
