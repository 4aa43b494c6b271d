use mlval_core::{Error, Resampler, Training};
use mlval_data::{Column, Dataset, RowFacts, Target, demo};
use mlval_prep::{BalanceWeights, Oversample, Smote, Undersample};
use mlval_split::{Auto, Splitter};
use ndarray::{Array2, array};

/// The first `rare` rows are of the class `rare`. A column past the `numeric` ones holds categories.
fn table(x: Array2<f64>, numeric: usize, rare: usize) -> Dataset {
    let column = |j| match j < numeric {
        true => Column::numeric(format!("x{j}")),
        false => Column::categorical(format!("x{j}"), ["a", "b", "c"]),
    };
    let labels = (0..x.nrows()).map(|row| if row < rare { "rare" } else { "usual" });
    let facts = RowFacts::new(Target::classes(labels).unwrap());
    let columns: Vec<Column> = (0..x.ncols()).map(column).collect();
    Dataset::from_parts(x, columns, facts).unwrap()
}

fn counting(rows: usize, rare: usize) -> Dataset {
    table(
        Array2::from_shape_fn((rows, 1), |(row, _)| row as f64),
        1,
        rare,
    )
}

fn new_rows(k: usize, data: &Dataset) -> Vec<Vec<f64>> {
    let resampled = Smote::new(k).resample(&data.into()).unwrap();
    let x = resampled.x().matrix();
    x.rows()
        .into_iter()
        .skip(data.rows())
        .map(|row| row.to_vec())
        .collect()
}

#[test]
fn too_few_rows_for_k_names_the_class_and_the_largest_usable_k() {
    let message = |rare| {
        let refused = Smote::new(5).resample(&(&counting(9, rare)).into());
        refused.err().unwrap().to_string()
    };
    assert_eq!(
        message(3),
        "smote k=5 needs more than k training rows of class `rare`, but has 3; the largest usable k is 2"
    );
    assert!(message(1).contains("use oversample"));
}

#[test]
fn zero_spread_keeps_the_categories() {
    let x = array![[5., 2.], [5., 2.], [1., 0.], [2., 0.], [3., 1.], [4., 1.]];
    assert_eq!(new_rows(1, &table(x, 1, 2)), [[5.0, 2.0]; 2]);
}

#[test]
fn whole_numbers_give_points_between_them() {
    let mut values = new_rows(1, &counting(8, 2)).concat();
    values.dedup();
    assert_eq!(values.len(), 4);
    assert!(values.iter().all(|&v| 0.0 < v && v < 1.0), "{values:?}");
}

#[test]
fn neighbours_are_found_on_standardised_columns_and_by_category() {
    // In its own unit the first column would pair row 0 with row 2. Standardised, it hardly counts.
    let near = |numeric: usize| {
        let cell = |(row, column): (usize, usize)| match (row, column) {
            (..4, 0) => [0.0, 100.0, 1.0, 101.0][row],
            (_, 0) => row as f64 * 1e3,
            _ => [0.0, 0.0, 2.0, 2.0][row % 4],
        };
        new_rows(1, &table(Array2::from_shape_fn((60, 2), cell), numeric, 4))
    };
    for rows in [near(2), near(1)] {
        assert!(rows.iter().all(|row| row[1] == 0.0 || row[1] == 2.0));
        assert!(rows.iter().any(|row| (20.0..80.0).contains(&row[0])));
    }
}

#[test]
fn a_new_row_takes_the_commonest_level_of_the_neighbours() {
    let x = Array2::from_shape_fn((40, 2), |(row, j)| [row as f64, f64::from(row != 2)][j]);
    assert!(new_rows(3, &table(x, 1, 4)).iter().all(|row| row[1] == 1.0));
}

fn samplers() -> [Box<dyn Resampler>; 3] {
    [
        Box::new(Oversample),
        Box::new(Undersample),
        Box::new(Smote::new(1)),
    ]
}

#[test]
fn every_class_gets_the_same_number_of_rows_that_count() {
    let wine = Training::from(&demo::wine());
    // This leaves 59, 60 and 48 rows.
    let weights = (0..178).map(|row| f64::from(!(59..70).contains(&row)));
    let train = wine.with_weights(weights.collect()).unwrap();
    for (sampler, expected) in samplers().iter().zip([60.0, 48.0, 60.0]) {
        let resampled = sampler.resample(&train).unwrap();
        let mut counts = [0.0; 3];
        for (&code, weight) in resampled
            .classes()
            .unwrap()
            .0
            .iter()
            .zip(resampled.weights().unwrap())
        {
            counts[code as usize] += weight;
        }
        assert_eq!(counts, [expected; 3], "{}", sampler.name());
        let other = sampler.resample(&train.with_seed(1)).unwrap();
        assert_ne!(other.x().matrix(), resampled.x().matrix());
    }
}

#[test]
fn weights_groups_and_times_come_from_the_parent() {
    let data = counting(50, 6).with_weights((1..=50).map(f64::from).collect());
    let data = data
        .unwrap()
        .with_groups((0..50).map(|row| row / 2))
        .unwrap();
    let data = data
        .with_times((100..150).map(f64::from).collect())
        .unwrap();
    for sampler in samplers() {
        let resampled = sampler.resample(&(&data).into()).unwrap();
        let cells = resampled.x().column(0);
        let parents: Vec<usize> = cells.iter().map(|x| x.round() as usize).collect();
        assert_eq!(**resampled.facts(), data.facts().select(&parents));
    }
}

#[test]
fn an_inner_split_keeps_copies_and_children_with_their_parent() {
    let plain = counting(60, 10);
    let timed = plain
        .clone()
        .with_times((0..60).map(|row| f64::from(row * 7 % 60)).collect());
    for data in [plain, timed.unwrap()] {
        for sampler in samplers() {
            let resampled = sampler.resample(&(&data).into()).unwrap();
            let parent: Vec<f64> = resampled.x().column(0).iter().map(|x| x.round()).collect();
            for split in Auto::new(5).split(&resampled.layout(), 0).unwrap().iter() {
                let trained = |&a: &usize| split.train.iter().any(|&b| parent[a] == parent[b]);
                assert!(!split.test.iter().any(trained), "{}", sampler.name());
            }
        }
    }
}

#[test]
fn balanced_weights_keep_the_total_and_the_ratios_within_a_class() {
    let data = counting(5, 2)
        .with_weights(vec![1.0, 3.0, 0.0, 9.0, 3.0])
        .unwrap();
    let balanced = BalanceWeights.resample(&(&data).into()).unwrap();
    assert_eq!(balanced.weights().unwrap(), [2.0, 6.0, 0.0, 6.0, 2.0]);
}

#[test]
fn a_numeric_target_is_refused() {
    let weights: Box<dyn Resampler> = Box::new(BalanceWeights);
    for sampler in samplers().into_iter().chain([weights]) {
        let refused = sampler.resample(&(&demo::diabetes()).into()).err();
        assert!(matches!(refused, Some(Error::Unsupported(m)) if m.contains("holds numbers")));
    }
}
