use mlval_core::{Error, Features, Learner};
use mlval_linfa::LinfaKnn;
use mlval_split::derive_seed;
use ndarray::Array2;

use crate::support::*;

#[test]
fn neighbours_follow_distance_then_row() {
    for seed in 0..20 {
        let cell =
            |(i, j): (usize, usize)| (derive_seed(seed, (i * 3 + j) as u64) % 4) as f64 * 0.1;
        let x = Array2::from_shape_fn((100, 3), cell);
        // Each row is its own class, so the probabilities show who the neighbours are.
        let data = classes(x.clone(), 0..100);
        for k in [1, 2, 7, 99, 100] {
            let made = refit(&LinfaKnn::new(k), &data);
            for (query, shares) in x.rows().into_iter().zip(numbers(&made).chunks(100)) {
                let distance = |row: usize| (&x.row(row) - &query).pow2().iter().sum::<f64>();
                let mut rows: Vec<usize> = (0..100).collect();
                rows.sort_by_cached_key(|&row| distance(row).to_bits());
                assert!(rows[..k].iter().all(|&row| shares[row] == 1.0 / k as f64));
            }
        }
    }
}

#[test]
fn a_tied_vote_goes_to_the_first_class() {
    let data = classes(column(&[0.0, 1.0]), [1, 0]);
    assert_eq!(refit(&LinfaKnn::new(2), &data).labels().unwrap(), [0, 0]);
}

#[test]
fn more_neighbours_than_rows_is_a_failed_fit() {
    let data = classes(column(&[0.0, 1.0]), [1, 0]);
    let message = "k must be at most 2, the number of training rows, but is 3";
    assert_eq!(failure(&LinfaKnn::new(3), &data), Error::fit(message));
}

#[test]
fn sorted_rows_and_duplicates_fit_on_a_small_stack() {
    let run = || {
        let rows = || (0..100_000).map(f64::from);
        let at = |x: Vec<f64>| {
            predict(
                &LinfaKnn::new(3),
                &values(column(&x), rows()),
                column(&[70.0]),
            )
        };
        assert_close(numbers(&at(rows().collect())), &[70.0], 1e-12);
        assert_close(numbers(&at(vec![1.0; 100_000])), &[1.0], 1e-12);
    };
    let small = std::thread::Builder::new().stack_size(128 << 10);
    small.spawn(run).unwrap().join().unwrap();
}

#[test]
fn a_query_too_far_to_measure_is_an_error() {
    let data = classes(column(&[0.0, 1.0]), [1, 0]);
    let model = LinfaKnn::new(1).fit(&(&data).into()).unwrap();
    let error = model
        .predict(&Features::from_matrix(column(&[1e200])).unwrap())
        .unwrap_err();
    assert!(error.to_string().contains("but is 1e200"));
}
