//! The paths that only many rows or many classes take.

use std::collections::BTreeMap;

use mlval_metrics::{ConfusionMatrix, Metric, Sample, median_error, metric, roc_auc, weighted};

use crate::support::{Data, Random, catalogue, close};

#[test]
fn counting_pairs_equals_the_sweep() {
    let shapes: [fn(f64) -> f64; 8] = [
        |unit| unit,
        |unit| (unit - 0.5).powi(3),
        |unit| (unit * 100.0).round(),
        |unit| (unit * 30_000.0).round() - 15_000.0,
        |_| 0.5,
        |unit| (1.0 - 2.0 * unit).max(0.0),
        |unit| 1.0 + (unit * 1e4).round() * f64::EPSILON,
        |unit| (2000.0 * (unit - 0.5)).sinh(),
    ];
    let random = &mut Random(3);
    for (rows, share) in [(513, 1.0), (5_000, 0.01), (33_000, 1.9), (140_000, 1.0)] {
        let units: Vec<f64> = (0..rows).map(|_| random.unit()).collect();
        let truth: Vec<bool> = units
            .iter()
            .map(|unit| random.unit() < share * unit)
            .collect();
        for shape in shapes {
            let scores: Vec<f64> = units.iter().copied().map(shape).collect();
            // Weights, even of 1, take the sweep.
            assert_eq!(
                roc_auc(&truth, &scores).unwrap(),
                roc_auc(weighted(&truth, &vec![1.0; rows]), &scores).unwrap()
            );
        }
    }
}

#[test]
fn counting_labels_equals_a_plain_map() {
    let random = &mut Random(4);
    for classes in [2, 150] {
        let mut column = || {
            (0..140_000)
                .map(|_| random.below(classes) as i64 * 4096 - 9)
                .collect::<Vec<_>>()
        };
        let (truth, predicted) = (column(), column());
        let weights: Vec<f64> = truth.iter().map(|_| random.below(3) as f64).collect();
        let mut wanted = BTreeMap::<_, [f64; 2]>::new();
        for (row, weight) in weights.iter().enumerate() {
            let cell = wanted.entry((truth[row], predicted[row])).or_default();
            *cell = [cell[0] + 1.0, cell[1] + weight];
        }
        for (kind, truth) in [(&truth).into(), weighted(&truth, &weights)]
            .into_iter()
            .enumerate()
        {
            let matrix = ConfusionMatrix::new(truth, &predicted).unwrap();
            let (labels, counts) = (matrix.labels(), matrix.counts());
            assert_eq!(labels.len(), classes);
            for (at, &count) in counts.iter().flatten().enumerate() {
                let cell = wanted.get(&(labels[at / classes], labels[at % classes]));
                assert_eq!(count, cell.map_or(0.0, |cell| cell[kind]));
            }
        }
    }
}

#[test]
fn many_classes_need_no_square_table() {
    let codes: Vec<u32> = (0..100_000).collect();
    close(
        metric::F1.score(&Sample::classes(codes.len(), &codes, &codes)),
        1.0,
    );
    close(
        ConfusionMatrix::new(&codes, &codes)
            .unwrap()
            .score(&metric::Mcc),
        1.0,
    );
}

#[test]
fn leaving_rows_out_stays_exact() {
    let random = &mut Random(5);
    for classes in [0, 2] {
        let mut data = Data::random(random, classes, 3_000, 1_000_000);
        data.weights = Some((0..3_000).map(|_| (8.0 * random.unit()).exp()).collect());
        for metric in catalogue().iter().filter(|metric| data.suits(metric)) {
            let scores = metric.without_each_row(&data.sample()).unwrap();
            for row in (0..3_000).step_by(499) {
                let others: Vec<usize> = (0..3_000).filter(|&other| other != row).collect();
                close(
                    metric.score(&data.sample().select(&others).view()),
                    scores[row],
                );
            }
        }
    }
}

/// Some classes have one row or none, some rows outweigh the rest, and the second model gives one
/// answer on all rows but one.
#[test]
fn leaving_rows_out_of_many_classes_equals_scoring_the_rest() {
    const ROWS: usize = 240;
    let random = &mut Random(6);
    for (classes, spread) in [(8, 0.0), (8, 3.0), (60, 0.0), (60, 3.0), (90, 25.0)] {
        let truth =
            Vec::from_iter((0..ROWS).map(|_| (random.unit().powi(2) * classes as f64) as u32));
        let guess = |&class: &u32| match random.below(3) {
            0 => truth[random.below(ROWS)],
            _ => class,
        };
        let models = [
            truth.iter().map(guess).collect(),
            Vec::from_iter((0..ROWS).map(|row| u32::from(row == 7))),
        ];
        let weights = Vec::from_iter((0..ROWS).map(|_| (spread * random.unit()).exp()));
        for predicted in &models {
            let mut sample = Sample::classes(classes, &truth, predicted);
            sample.weights = (spread > 0.0).then_some(&weights);
            for metric in catalogue() {
                let Some(scores) = metric.without_each_row(&sample) else {
                    assert!(!metric.score(&sample).unwrap_err().is_undefined());
                    continue;
                };
                for (row, &score) in scores.iter().enumerate() {
                    let others = Vec::from_iter((0..ROWS).filter(|&other| other != row));
                    match metric.score(&sample.select(&others).view()) {
                        Ok(wanted) => assert!(
                            (score - wanted).abs() < 1e-9,
                            "{}: {score} {wanted}",
                            metric.info().name
                        ),
                        Err(_) => assert!(score.is_nan(), "{}: {score}", metric.info().name),
                    }
                }
            }
        }
    }
}

#[test]
fn a_selected_weighted_median_equals_that_of_repeated_rows() {
    let random = &mut Random(7);
    for rows in 30..400 {
        let levels = [5, 1_000_000][rows % 2];
        let errors = Vec::from_iter((0..rows).map(|_| random.below(levels) as f64));
        let weights = Vec::from_iter((0..rows).map(|_| random.below(3) as f64));
        let copies = |(&error, &weight): (&f64, &f64)| std::iter::repeat_n(error, weight as usize);
        let repeated = Vec::from_iter(errors.iter().zip(&weights).flat_map(copies));
        assert_eq!(
            median_error(weighted(&errors, &weights), &vec![0.0; rows]).unwrap(),
            median_error(&repeated, &vec![0.0; repeated.len()]).unwrap()
        );
    }
}
