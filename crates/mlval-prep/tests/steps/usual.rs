use mlval_core::{Features, Step, Training};
use mlval_data::{Column, Dataset, RowFacts, Target};
use mlval_prep::{Encode, Impute, Scale};
use ndarray::{Array2, array};

const GAP: f64 = f64::NAN;

fn rows(x: Array2<f64>, columns: Vec<Column>) -> Training {
    let target = Target::values((0..x.nrows()).map(|row| row as f64)).unwrap();
    Training::from(&Dataset::from_parts(x, columns, RowFacts::new(target)).unwrap())
}

fn applied(step: impl Step, train: &Training, x: &Features) -> Features {
    step.fit(train).unwrap().apply(x).unwrap()
}

#[test]
fn gaps_take_the_weighted_training_mean() {
    let all = rows(
        array![[1.0], [5.0], [GAP], [100.0], [GAP]],
        vec![Column::numeric("x")],
    );
    let train = all
        .select(&[0, 1, 2])
        .unwrap()
        .with_weights(vec![3.0, 1.0, 9.0])
        .unwrap();
    assert_eq!(
        applied(Impute, &train, all.x()).column(0),
        [1.0, 5.0, 2.0, 100.0, 2.0]
    );
    let only_gaps = all.select(&[2, 4]).unwrap();
    assert_eq!(
        applied(Impute, &only_gaps, only_gaps.x()).column(0),
        [0.0, 0.0]
    );
}

#[test]
fn scaling_uses_the_population_deviation_and_spares_constants() {
    let columns = vec![Column::numeric("x"), Column::numeric("same")];
    let all = rows(array![[1.0, 0.1], [5.0, 0.1], [7.0, 1.1]], columns);
    let scaled = applied(Scale, &all.select(&[0, 1]).unwrap(), all.x());
    assert_eq!(scaled.matrix(), array![[-1.0, 0.0], [1.0, 0.0], [2.0, 1.0]]);
}

#[test]
fn only_training_levels_get_columns_and_a_gap_is_a_level() {
    let colour = Column::categorical("colour", ["blue", "green", "red"]);
    let all = rows(array![[0.0], [2.0], [GAP], [1.0]], vec![colour]);
    let filled = all.with_features(applied(Impute, &all, all.x())).unwrap();
    let encoded = applied(Encode, &filled.select(&[0, 1, 2]).unwrap(), filled.x());
    let names: Vec<&str> = encoded.columns().iter().map(|c| c.name.as_str()).collect();
    assert_eq!(names, ["colour=blue", "colour=red", "colour=(missing)"]);
    assert_eq!(
        encoded.matrix(),
        array![[1., 0., 0.], [0., 1., 0.], [0., 0., 1.], [0., 0., 0.]]
    );
}

#[test]
fn thousands_of_levels_become_few_columns() {
    let postcode = Column::categorical("postcode", (0..5000).map(|level| format!("p{level:04}")));
    let x = Array2::from_shape_fn((6000, 1), |(row, _)| row.min(4999) as f64);
    let all = rows(x, vec![postcode]);
    let encoded = applied(Encode, &all, all.x());
    assert_eq!(encoded.width(), Encode::MOST_LEVELS);
    assert_eq!(encoded.columns().last().unwrap().name, "postcode=p4999");
    let places = encoded.column(1);
    assert_eq!((places[0], places[70], places[5999]), (0.0, 70.0, 4999.0));
    let rows = encoded.matrix();
    assert!(rows.rows().into_iter().all(|row| row.sum() - row[1] == 1.0));
}
