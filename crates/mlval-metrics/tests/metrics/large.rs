//! The paths that only many rows or many classes take.

use std::collections::BTreeMap;

use mlval_metrics::{ConfusionMatrix, Metric, Sample, metric, roc_auc, weighted};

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
