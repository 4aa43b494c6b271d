use mlval_core::{CrossValidation, Features, FnLearner, PermutationTest, Predictions};
use mlval_data::{Dataset, Target};
use mlval_metrics::metric::{Accuracy, Mse};
use mlval_split::{Auto, derive_seed};
use ndarray::Array2;

use crate::stubs::{always, numbered};

const ROWS: usize = 60;

fn noise(seed: u64) -> impl Iterator<Item = f64> {
    (0..ROWS as u64).map(move |row| derive_seed(seed, row) as f64 / u64::MAX as f64 - 0.5)
}

/// Noise that each ten rows mostly share.
fn grouped_noise(seed: u64) -> Vec<f64> {
    let shared = Vec::from_iter(noise(!seed));
    (0..)
        .zip(noise(seed))
        .map(|(row, own)| shared[row / 10] + own / 10.0)
        .collect()
}

fn drifting_noise(seed: u64) -> Vec<f64> {
    let step = |level: &mut f64, change| {
        *level = 0.85 * *level + change;
        Some(*level)
    };
    noise(seed).scan(0.0, step).collect()
}

fn dataset(x: Vec<f64>, y: Vec<f64>) -> Dataset {
    let x = Array2::from_shape_vec((ROWS, 1), x).unwrap();
    Dataset::new(x, Target::values(y).unwrap()).unwrap()
}

fn in_groups(data: Dataset) -> Dataset {
    data.with_groups((0..ROWS).map(|row| row / 10)).unwrap()
}

fn in_time(data: Dataset) -> Dataset {
    data.with_times((0..ROWS).map(|row| row as f64).collect())
        .unwrap()
}

fn test(data: &Dataset, seed: u64) -> PermutationTest {
    let slope = FnLearner::new("slope", |train| {
        let (x, y) = (train.x().column(0), train.values()?);
        let times_x = |other: &[f64]| x.iter().zip(other).map(|(a, b)| a * b).sum::<f64>();
        let slope = times_x(y) / times_x(&x);
        Ok(move |x: &Features| {
            Ok(Predictions::Values(
                x.column(0).iter().map(|x| slope * x).collect(),
            ))
        })
    });
    let validation = CrossValidation::new(Auto::new(3)).seed(seed);
    validation
        .permutation_test(&[&slope], data, &Mse, 19)
        .unwrap()
        .remove(0)
        .unwrap()
}

/// The share of 300 data sets that are found better than chance at the 10% level.
fn rejected(data: impl Fn(u64, u64) -> Dataset) -> f64 {
    let rejects = |&seed: &u64| test(&data(2 * seed, 2 * seed + 1), seed).p <= 0.1;
    (0..300).filter(rejects).count() as f64 / 300.0
}

#[test]
fn noise_is_rejected_at_the_nominal_rate() {
    let plain = rejected(|a, b| dataset(noise(a).collect(), noise(b).collect()));
    let grouped = rejected(|a, b| in_groups(dataset(grouped_noise(a), grouped_noise(b))));
    let timed = rejected(|a, b| in_time(dataset(drifting_noise(a), drifting_noise(b))));
    for size in [plain, grouped, timed] {
        assert!((0.05..0.15).contains(&size), "{plain} {grouped} {timed}");
    }
    let blind_to_groups = rejected(|a, b| dataset(grouped_noise(a), grouped_noise(b)));
    assert!(blind_to_groups > 0.3, "{blind_to_groups}");
}

#[test]
fn a_signal_is_found_in_rows_groups_and_series() {
    let copy = |values: Vec<f64>| dataset(values.clone(), values);
    let one_target_per_group = |seed| {
        let shared = Vec::from_iter(noise(seed));
        let group = |row: usize| row.isqrt();
        let data = copy((0..ROWS).map(|row| shared[group(row)]).collect());
        data.with_groups((0..ROWS).map(group)).unwrap()
    };
    assert_eq!(rejected(|seed, _| copy(noise(seed).collect())), 1.0);
    assert!(rejected(|seed, _| in_groups(copy(grouped_noise(seed)))) > 0.9);
    assert!(rejected(|seed, _| one_target_per_group(seed)) > 0.9);
    assert!(rejected(|seed, _| in_time(copy(drifting_noise(seed)))) > 0.9);
}

#[test]
fn the_seed_fixes_the_result_on_any_number_of_threads() {
    let data = dataset(noise(0).collect(), noise(1).collect());
    let on = |threads, seed| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.unwrap().install(|| test(&data, seed))
    };
    assert_eq!(on(1, 7), on(3, 7));
    assert_ne!(on(1, 7).chance, on(1, 8).chance);
}

#[test]
fn ties_count_against_the_model_and_no_permutations_is_an_error() {
    let data = numbered(Target::classes((0..47).map(|row| row % 3 == 0)));
    let run =
        |count| CrossValidation::default().permutation_test(&[&always(0)], &data, &Accuracy, count);
    assert_eq!(run(30).unwrap()[0].as_ref().unwrap().p, 1.0);
    assert!(
        run(0)
            .unwrap_err()
            .to_string()
            .contains("permutations must be from 1")
    );
}
