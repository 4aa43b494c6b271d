//! What holds for every metric in the registry.

use mlval_metrics::{Direction, Info, Metric, Needs, Outcomes, Result, Sample, Shape, metric};

use crate::support::{Data, Random, catalogue, named, undefined};

/// Runs a law over every metric, on small and larger samples, tied and not, under each kind of
/// weights: none, whole, decimal, and spread over twenty orders of magnitude.
fn for_all(law: impl Fn(&dyn Metric, &Data, &mut Random)) {
    let random = &mut Random(1);
    let metrics = catalogue();
    for classes in [0, 2, 3, 5] {
        for (rows, levels) in [
            (1, 3),
            (2, 2),
            (3, 2),
            (4, 3),
            (7, 3),
            (12, 1000),
            (45, 4),
            (70, 1000),
        ] {
            for kind in 0..4 {
                let mut data = Data::random(random, classes, rows, levels);
                let mut weight = |row| match kind {
                    1 => random.below(4) as f64,
                    2 => random.below(4) as f64 / 10.0,
                    _ if row == rows / 2 => 1e20,
                    _ => 0.1 + random.unit(),
                };
                data.weights = (kind > 0).then(|| (0..rows).map(&mut weight).collect());
                metrics
                    .iter()
                    .filter(|metric| data.suits(metric))
                    .for_each(|metric| law(metric, &data, random));
            }
        }
    }
}

/// NaN for an undefined score; bad input fails the test.
#[track_caller]
fn value(score: Result<f64>) -> f64 {
    assert!(
        score
            .as_ref()
            .map_or_else(|error| error.is_undefined(), |score| score.is_finite()),
        "{score:?}"
    );
    score.unwrap_or(f64::NAN)
}

#[track_caller]
fn same(metric: &dyn Metric, data: &Data, got: f64, wanted: f64) {
    let agree =
        (got - wanted).abs() <= 1e-11 * wanted.abs().max(1.0) || (got.is_nan() && wanted.is_nan());
    assert!(
        agree,
        "{}: {got} is not {wanted} on {data:?}",
        metric.info().name
    );
}

fn repeated(counts: impl IntoIterator<Item = usize>) -> Vec<usize> {
    counts
        .into_iter()
        .enumerate()
        .flat_map(|(row, count)| vec![row; count])
        .collect()
}

fn score_of_rows(metric: &dyn Metric, sample: Sample<'_>, rows: &[usize]) -> f64 {
    if rows.is_empty() {
        f64::NAN
    } else {
        value(metric.score(&sample.select(rows).view()))
    }
}

#[test]
fn scores_lie_in_their_range() {
    for_all(|metric, data, _| {
        let (score, info) = (value(metric.score(&data.sample())), metric.info());
        assert!(
            score.is_nan() || (info.range.0..=info.range.1).contains(&score),
            "{}: {score}",
            info.name
        );
    });
}

#[test]
fn row_order_does_not_matter() {
    for_all(|metric, data, random| {
        let sample = data.sample();
        same(
            metric,
            data,
            score_of_rows(metric, sample, &random.order(sample.len())),
            value(metric.score(&sample)),
        );
    });
}

#[test]
fn renaming_the_classes_does_not_matter() {
    for_all(|metric, data, random| {
        // A cost matrix is tied to the order of the classes.
        if data.classes == 0 || metric.info().name.contains("matrix") {
            return;
        }
        let names = random.order(data.classes);
        let mut renamed = Data {
            positive: names[data.positive],
            ..data.clone()
        };
        renamed
            .codes
            .iter_mut()
            .flatten()
            .for_each(|code| *code = names[*code as usize] as u32);
        for (at, &score) in data.scores.iter().enumerate() {
            renamed.scores[at - at % data.classes + names[at % data.classes]] = score;
        }
        same(
            metric,
            data,
            value(metric.score(&renamed.sample())),
            value(metric.score(&data.sample())),
        );
    });
}

#[test]
fn a_class_with_no_rows_does_not_matter() {
    for_all(|metric, data, _| {
        if data.classes < 3 || metric.info().name.contains("matrix") {
            return;
        }
        let scores = data
            .scores
            .chunks(data.classes)
            .flat_map(|row| [row, &[0.0]].concat())
            .collect();
        let wider = Data {
            classes: data.classes + 1,
            scores,
            ..data.clone()
        };
        same(
            metric,
            data,
            value(metric.score(&wider.sample())),
            value(metric.score(&data.sample())),
        );
    });
}

#[test]
fn whole_weights_are_repeated_rows() {
    for_all(|metric, data, random| {
        let sample = Sample {
            weights: None,
            ..data.sample()
        };
        let counts: Vec<usize> = (0..sample.len()).map(|_| random.below(4)).collect();
        let wanted = score_of_rows(metric, sample, &repeated(counts.clone()));
        for scale in [1.0, 0.1] {
            let weights: Vec<f64> = counts.iter().map(|&count| count as f64 * scale).collect();
            same(
                metric,
                data,
                value(metric.score(&sample.with_weights(&weights))),
                wanted,
            );
        }
    });
}

#[test]
fn leaving_each_row_out_equals_the_plain_loop() {
    for_all(|metric, data, _| {
        let sample = data.sample();
        let scores = metric
            .without_each_row(&sample)
            .expect("every built-in metric has the shortcut");
        assert_eq!(scores.len(), sample.len());
        for (row, score) in scores.into_iter().enumerate() {
            let others: Vec<usize> = (0..sample.len()).filter(|&other| other != row).collect();
            same(metric, data, score, score_of_rows(metric, sample, &others));
        }
    });
}

#[test]
fn deleting_each_group_equals_scoring_the_other_rows() {
    let sample = Sample::values(&[0.0, 0.0], &[1.0, 2.0]);
    let without = mlval_metrics::metric::Mae.without_each_group(&sample, &[1, 0], 2);
    assert_eq!(without, Some(vec![1.0, 2.0]));
    for_all(|metric, data, random| {
        let sample = data.sample();
        let of_row = Vec::from_iter((0..sample.len()).map(|_| random.below(4) as u32));
        let scores = metric.without_each_group(&sample, &of_row, 4);
        for (group, score) in (0..).zip(scores.unwrap_or_default()) {
            let others = Vec::from_iter((0..sample.len()).filter(|&row| of_row[row] != group));
            same(metric, data, score, score_of_rows(metric, sample, &others));
        }
    });
}

#[test]
fn resampling_equals_repeating_rows() {
    for_all(|metric, data, random| {
        let sample = data.sample();
        let resampler = metric.resampler(&sample).unwrap();
        for limit in [1, 2, 4] {
            let counts: Vec<u32> = (0..sample.len())
                .map(|_| random.below(limit) as u32)
                .collect();
            let rows = repeated(counts.iter().map(|&count| count as usize));
            same(
                metric,
                data,
                value(resampler(&counts)),
                score_of_rows(metric, sample, &rows),
            );
        }
        assert!(
            !resampler(&vec![1; sample.len() + 1])
                .unwrap_err()
                .is_undefined()
        );
    });
}

#[test]
fn trials_add_up_to_the_score() {
    for_all(|metric, data, _| {
        let (sample, info) = (
            Sample {
                weights: None,
                ..data.sample()
            },
            metric.info(),
        );
        let Some(trials) = metric.trials(&sample) else {
            assert!(
                info.shape != Shape::Proportion || data.classes > 2 || info.needs != Needs::Labels
            );
            return;
        };
        assert_eq!(info.shape, Shape::Proportion, "{}", info.name);
        let hits = trials.iter().flatten().filter(|&&hit| hit).count();
        same(
            metric,
            data,
            hits as f64 / trials.iter().flatten().count() as f64,
            value(metric.score(&sample)),
        );
    });
}

#[test]
fn the_direction_favours_the_better_predictions() {
    let classes = |predicted: [u32; 8]| Data {
        classes: 2,
        positive: 1,
        codes: [vec![0, 0, 0, 0, 1, 1, 1, 1], predicted.to_vec()],
        scores: predicted
            .iter()
            .flat_map(|&code| if code == 1 { [0.2, 0.8] } else { [0.8, 0.2] })
            .collect(),
        ..Data::default()
    };
    let numbers = |predicted: [f64; 3]| Data {
        numbers: [vec![1.0, 2.0, 3.0], predicted.to_vec()],
        ..Data::default()
    };
    let pairs = [
        (
            classes([0, 0, 0, 1, 0, 1, 1, 1]),
            classes([1, 1, 1, 0, 1, 0, 0, 0]),
        ),
        (numbers([1.1, 2.1, 2.9]), numbers([3.0, 4.0, 0.0])),
    ];
    // Of two classes, the true one is always among the top two; and one bin hides every error.
    let blind = ["top-k k=2", "top-k k=3", "calibration-error bins=1"];
    for metric in catalogue()
        .iter()
        .filter(|metric| !blind.contains(&metric.info().name.as_str()))
    {
        for (good, bad) in pairs.iter().filter(|pair| pair.0.suits(metric)) {
            let [good, bad] = [good, bad].map(|data| metric.score(&data.sample()).unwrap());
            assert!(
                metric.info().direction.is_better(good, bad),
                "{}",
                metric.info().name
            );
        }
    }
}

#[test]
fn a_name_builds_the_same_metric() {
    for metric in catalogue() {
        assert_eq!(named(&metric.info().name).unwrap().info(), metric.info());
    }
    for entry in mlval_metrics::registry::entries() {
        assert_eq!(entry.info().name.split(' ').next(), Some(entry.name));
    }
}

#[test]
fn the_default_resampler_suits_a_metric_that_ignores_weights() {
    let info = Info::new(
        "log-sum",
        Needs::Values,
        Direction::Higher,
        (f64::NEG_INFINITY, f64::INFINITY),
    );
    let log_sum = metric::FromFn::new(info, |sample| match sample.outcomes {
        Outcomes::Values { truth, .. } => Ok(truth.iter().sum::<f64>().log2()),
        Outcomes::Classes { .. } => unreachable!(),
    });
    let resampler = log_sum
        .resampler(&Sample::values(&[1.0, 3.0, 0.0], &[0.0; 3]))
        .unwrap();
    assert_eq!(resampler(&[2, 2, 0]), Ok(3.0));
    undefined(resampler(&[0, 0, 1]), "`log-sum` gave -inf");
    undefined(resampler(&[0, 0, 0]), "no row");
}
