use mlval_metrics::{Metric, Sample, metric};
use mlval_stats::Bootstrap;

use crate::support::{Binary, Random, assert_close};

#[test]
fn a_seed_fixes_the_replicates_on_any_number_of_threads() {
    let data = Binary::draw(&mut Random(0), 30, 101, 1.0);
    let run = |threads, seed| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| {
            Bootstrap::new(seed)
                .scores(&metric::RocAuc, &data.sample())
                .unwrap()
        })
    };
    assert_eq!(run(1, 0), run(5, 0));
    assert_ne!(run(1, 0), run(1, 1));
}

#[test]
fn the_replicates_of_a_mean_have_its_known_moments() {
    let sample = Sample::values(&[0.0; 5], &[1.0, 2.0, 3.0, 4.0, 10.0]);
    let scores = Bootstrap::new(0)
        .replicates(40_000)
        .scores(&metric::Mae, &sample)
        .unwrap();
    let mean = |of: fn(f64) -> f64| scores.iter().map(|&score| of(score)).sum::<f64>() / 40_000.0;
    assert_close(
        &[mean(|x| x), mean(|x| (x - 4.0).powi(2))],
        &[4.0, 10.0 / 5.0],
        0.04,
    );
}

#[test]
fn groups_are_drawn_whole() {
    let sample = Sample::values(&[0.0; 4], &[0.0, 10.0, 2.0, 20.0]);
    let mut scores = Bootstrap::new(0)
        .groups(&[9, u32::MAX, 9, u32::MAX])
        .scores(&metric::Mae, &sample)
        .unwrap();
    scores.sort_by(f64::total_cmp);
    scores.dedup();
    assert_eq!(scores, [1.0, 8.0, 15.0]);
}

#[test]
fn every_replicate_keeps_both_classes() {
    let sample = Sample::classes(2, &[1, 0, 0, 0], &[0; 4]);
    let scores = Bootstrap::new(0)
        .scores(&metric::Accuracy, &sample)
        .unwrap();
    assert!(scores.iter().all(|&score| 0.0 < score && score < 1.0));
}

#[test]
fn paired_models_share_their_draws() {
    let [a, b] = [1, 2].map(|seed| Binary::draw(&mut Random(seed), 20, 50, 1.0));
    let (metric, bootstrap): (&dyn Metric, _) = (&metric::RocAuc, Bootstrap::new(3).replicates(50));
    let [first, second] = [&a, &b].map(|data| bootstrap.scores(metric, &data.sample()).unwrap());
    let expected: Vec<f64> = first.iter().zip(second).map(|(a, b)| a - b).collect();
    assert_eq!(
        bootstrap
            .differences(metric, &a.sample(), &b.sample())
            .unwrap(),
        expected
    );
}
