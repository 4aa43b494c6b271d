use mlval_core::{Error, Features, Step, Training};
use mlval_data::{Column, Dataset, RowFacts, Target, demo};
use mlval_prep::{Encode, Poly, Scale, Select};
use ndarray::{Array2, array};
use serde_json::{Value, from_value};

fn fixture() -> Value {
    serde_json::from_str(include_str!("../fixtures/columns.json")).unwrap()
}

fn rows(x: Array2<f64>) -> Training {
    let target = Target::values((0..x.nrows()).map(|row| row as f64)).unwrap();
    let data = Dataset::new(x.clone(), target).unwrap();
    let named = Features::from_matrix(x).unwrap();
    Training::from(&data).with_features(named).unwrap()
}

fn applied(step: impl Step, train: &Training) -> Result<Features, Error> {
    step.fit(train)?.apply(train.x())
}

fn names(x: &Features) -> Vec<String> {
    x.columns().iter().map(|c| c.name.clone()).collect()
}

#[test]
fn poly_equals_scikit_learn() {
    let fixture = fixture();
    let table = |key: &str| {
        from_value::<Vec<Vec<f64>>>(fixture[key].clone())
            .unwrap()
            .concat()
    };
    let train = rows(Array2::from_shape_vec((3, 3), table("rows")).unwrap());
    let cubic = applied(Poly::new(3), &train).unwrap();
    assert_eq!(cubic.matrix().as_slice().unwrap(), table("cubic"));
    let spaced = names(&cubic).into_iter().map(|name| name.replace('*', " "));
    assert_eq!(spaced.collect::<Value>(), fixture["names"]);
}

#[test]
fn two_valued_columns_get_no_powers_even_after_scaling() {
    let train = rows(array![[0.0, 1.0], [1.0, 2.0], [1.0, 4.0]]);
    let scaled = train
        .with_features(applied(Scale, &train).unwrap())
        .unwrap();
    for train in [train, scaled] {
        let cubic = applied(Poly::new(3), &train).unwrap();
        assert_eq!(
            names(&cubic),
            ["x1", "x2", "x1*x2", "x2^2", "x1*x2^2", "x2^3"]
        );
    }
    let flags = rows(array![[0.0, 1.0], [1.0, 0.0]]);
    assert_eq!(applied(Poly::new(usize::MAX), &flags).unwrap().width(), 3);
}

#[test]
fn an_oversized_expansion_is_refused_with_its_size() {
    let refusal = |step, train: &Training| match applied(step, train) {
        Err(Error::TooLarge(message)) => message,
        _ => panic!("it was not refused"),
    };
    let all = Training::from(&demo::breast_cancer());
    assert_eq!(
        refusal(Poly::new(5), &all),
        "poly degree=5 would make 569 rows of 324631 columns, which is 1.4 GiB, but it may add \
         at most 1.0 GiB; lower the degree, or select fewer columns first"
    );
    assert!(refusal(Poly::new(usize::MAX), &all).contains("over 1e300 columns"));
    let few = all.select(&(0..9).collect::<Vec<_>>()).unwrap();
    assert!(refusal(Poly::new(5), &few).contains("324631 columns, but may make at most 100000"));
}

#[test]
fn an_oversized_encoding_is_refused_with_its_size() {
    let column = |j| Column::categorical(format!("c{j}"), (0..64).map(|l| format!("{l:02}")));
    let x = Array2::from_shape_fn((64, 100), |(row, _)| row as f64);
    let facts = RowFacts::new(Target::values((0..64).map(f64::from)).unwrap());
    let data = Dataset::from_parts(x, (0..100).map(column).collect::<Vec<_>>(), facts);
    let train = Training::from(&data.unwrap());
    let many = train.x().select(&vec![0; 90_000]).unwrap();
    let Err(Error::TooLarge(message)) = Encode.fit(&train).unwrap().apply(&many) else {
        panic!("it was not refused");
    };
    assert!(
        message.contains(
            "90000 rows of 6400 columns, which is 4.3 GiB, but it may add at most 4.0 GiB"
        ),
        "{message}"
    );
}

#[test]
fn select_keeps_the_columns_that_scikit_learn_does() {
    let fixture = fixture();
    let weights: Vec<f64> = from_value(fixture["weights"].clone()).unwrap();
    for name in ["breast-cancer", "wine", "diabetes"] {
        let plain = Training::from(&demo::find(name).unwrap().dataset());
        let cycled = weights.iter().copied().cycle().take(plain.rows());
        let weighted = plain.with_weights(cycled.collect()).unwrap();
        for (kind, train) in [("plain", plain), ("weighted", weighted)] {
            let order: Vec<usize> = from_value(fixture[name][kind].clone()).unwrap();
            for k in 1..=order.len() + 1 {
                let mut best: Vec<usize> = order.iter().copied().take(k).collect();
                best.sort_unstable();
                let expected = train.x().matrix().select(ndarray::Axis(1), &best);
                let selected = applied(Select::new(k), &train).unwrap();
                assert!(selected.matrix() == expected, "{name} {kind} k={k}");
            }
        }
    }
}

#[test]
fn select_puts_a_perfect_column_first_and_a_constant_one_last() {
    let train = rows(array![[7.0, 1.0, 0.0], [7.0, 5.0, 2.0], [7.0, 1.0, 4.0]]);
    let kept = |k| names(&applied(Select::new(k), &train).unwrap());
    assert_eq!(kept(1), ["x3"]);
    assert_eq!(kept(2), ["x2", "x3"]);
}
