//! Seeded simulations whose truth is known. Each checks the width too, since a huge interval covers.

use mlval_metrics::{Metric, Sample, metric};
use mlval_split::derive_seed;
use mlval_stats::*;

use crate::support::{Binary, Folds, Random, named};

const RUNS: u64 = 300;
const MEAN_ABSOLUTE_NORMAL: f64 = 0.797_884_560_8;

fn simulate<T>(run: impl Fn(&mut Random) -> T) -> Vec<T> {
    (0..RUNS)
        .map(|index| run(&mut Random(derive_seed(7, index))))
        .collect()
}

fn share<T>(runs: &[T], holds: impl Fn(&T) -> bool) -> f64 {
    runs.iter().filter(|run| holds(run)).count() as f64 / runs.len() as f64
}

/// Each run gives an interval and the truth.
#[track_caller]
fn assert_covers(name: &str, runs: &[(Interval, f64)], widest: f64) {
    let covered = share(runs, |(interval, truth)| interval.contains(*truth));
    let width = runs
        .iter()
        .map(|(interval, _)| interval.width())
        .sum::<f64>()
        / runs.len() as f64;
    assert!(
        covered >= 0.92 && width <= widest,
        "{name}: covers {covered}, width {width}"
    );
}

/// Standard normal errors, half of whose variance is shared by each ten rows.
fn grouped_errors(random: &mut Random, groups: u32) -> (Vec<f64>, Vec<u32>) {
    let effects = random.normals(groups as usize);
    let groups = Vec::from_iter((0..groups * 10).map(|row| row % groups));
    let error = |&group: &u32| (effects[group as usize] + random.normal()) / 2_f64.sqrt();
    (groups.iter().map(error).collect(), groups)
}

#[test]
fn test_set_intervals_cover_with_few_positives() {
    for (name, positives, gap, widest) in [
        ("roc-auc", 4, 1.5, 0.8),
        ("roc-auc", 12, 3.0, 0.3),
        ("roc-auc", 40, 0.5, 0.25),
        ("f1", 6, 4.0, 0.6),
        ("mcc", 12, 2.0, 0.45),
        ("log-loss", 40, 2.0, 0.2),
    ] {
        let metric = named(name);
        let population = Binary::draw(&mut Random(0), positives * 2000, 200_000, gap);
        let truth = metric.score(&population.sample()).unwrap();
        let runs = simulate(|random| {
            let data = Binary::draw(random, positives, 100, gap);
            (
                test_set_interval(&metric, &data.sample(), None, 0).unwrap(),
                truth,
            )
        });
        assert_covers(name, &runs, widest);
    }
}

#[test]
fn test_set_intervals_cover_with_groups_and_weights() {
    let mae = simulate(|random| {
        let (errors, groups) = grouped_errors(random, 15);
        let interval = test_set_interval(
            &metric::Mae,
            &Sample::values(&[0.0; 150], &errors),
            Some(&groups),
            0,
        );
        (interval.unwrap(), MEAN_ABSOLUTE_NORMAL)
    });
    assert_covers("grouped mae", &mae, 0.45);
    let accuracy = simulate(|random| {
        let (errors, groups) = grouped_errors(random, 15);
        let weights = Vec::from_iter((0..150).map(|_| random.normal().exp()));
        let predicted = Vec::from_iter(errors.iter().map(|&error| u32::from(error > 1.281_551_6)));
        let sample = Sample::classes(2, &[0; 150], &predicted).with_weights(&weights);
        (
            test_set_interval(&metric::Accuracy, &sample, Some(&groups), 0).unwrap(),
            0.9,
        )
    });
    assert_covers("grouped, weighted accuracy", &accuracy, 0.3);
}

#[test]
fn the_cross_validated_interval_covers_a_fitted_slope() {
    let runs = simulate(|random| {
        let x = random.normals(60);
        let y: Vec<f64> = x.iter().map(|x| x + random.normal()).collect();
        let slope_without = |fold: usize| {
            let train = || (0..60).filter(|row| row % 10 != fold);
            train().map(|row| x[row] * y[row]).sum::<f64>()
                / train().map(|row| x[row] * x[row]).sum::<f64>()
        };
        let predicted = Vec::from_iter((0..60).map(|row| slope_without(row % 10) * x[row]));
        let folds = Folds::new(&metric::Rmse, Sample::values(&y, &predicted), 10);
        let truth = (slope_without(10) - 1.0).hypot(1.0);
        (
            cross_validated_interval(&metric::Rmse, &folds.oof()).unwrap(),
            truth,
        )
    });
    assert_covers("slope", &runs, 0.6);
}

#[test]
fn a_series_needs_its_times_to_be_covered() {
    let times = Vec::from_iter((0..900).map(f64::from));
    let run = |times: Option<&[f64]>| {
        simulate(|random| {
            let mut error = random.normal();
            let errors = Vec::from_iter((0..900).map(|_| {
                error = 0.9 * error + 0.19_f64.sqrt() * random.normal();
                error
            }));
            let folds = Folds::new(&metric::Mae, Sample::values(&[0.0; 900], &errors), 5);
            let interval = cross_validated_interval(
                &metric::Mae,
                &OutOfFold {
                    times,
                    ..folds.oof()
                },
            );
            (interval.unwrap(), MEAN_ABSOLUTE_NORMAL)
        })
    };
    assert_covers("series", &run(Some(&times)), 0.35);
    assert!(share(&run(None), |(interval, truth)| interval.contains(*truth)) < 0.8);
}

#[test]
fn tests_seldom_part_equal_models_and_often_part_unequal_ones() {
    for metric in [
        &metric::Accuracy as &dyn Metric,
        &metric::F1,
        &metric::RocAuc,
    ] {
        let run = |gap| {
            simulate(|random| {
                let [a, b] = [gap, 1.0].map(|gap| Binary::draw(random, 40, 100, gap));
                let fixed = test_set_difference(metric, &a.sample(), &b.sample(), None, 0).unwrap();
                let [a, b] = [&a, &b].map(|data| Folds::new(metric, data.sample(), 10));
                [
                    fixed.p,
                    cross_validated_difference(metric, &a.oof(), &b.oof(), 1.0 / 9.0)
                        .unwrap()
                        .p,
                ]
            })
        };
        let (equal, unequal) = (run(1.0), run(3.5));
        for test in 0..2 {
            assert!(share(&equal, |p| p[test] < 0.05) <= 0.075);
            assert!(share(&unequal, |p| p[test] < 0.05) >= 0.8);
        }
    }
}
