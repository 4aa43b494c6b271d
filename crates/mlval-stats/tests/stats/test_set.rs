use mlval_metrics::{Metric, Needs, Sample, metric, registry};
use mlval_stats::*;

use crate::support::{Binary, Random, assert_close, named};

#[test]
fn plain_proportions_take_the_textbook_methods() {
    let truth = [1, 1, 1, 1, 0, 0, 0];
    let sample = Sample::classes(2, &truth, &[1, 0, 0, 0, 1, 0, 0]);
    let recall = test_set_interval(&metric::Recall, &sample, None, 0);
    assert_eq!(recall, wilson(1, 4, 0.95));
    let exact = Confidence {
        level: 0.99,
        exact: true,
    };
    assert_eq!(
        test_set_interval_with(&metric::Recall, &sample, None, 0, exact),
        clopper_pearson(1, 4, 0.99)
    );
    let perfect = Sample::classes(2, &truth, &truth);
    let test = test_set_difference(&metric::Accuracy, &perfect, &sample, None, 0).unwrap();
    assert_close(&[test.difference, test.p], &[4.0 / 7.0, 0.125], 1e-12);
    assert!(test.low <= 0.0);
}

#[test]
fn no_interval_collapses_on_a_small_perfect_or_hopeless_sample() {
    let weights = Vec::from_iter((0..12).map(|row| f64::from(1 + row % 3)));
    let groups = Vec::from_iter((0..12).map(|row| row % 6));
    for (positives, gap) in [(1, 30.0), (3, 30.0), (3, -30.0)] {
        let data = Binary::draw(&mut Random(0), positives, 12, gap);
        for name in [
            "accuracy",
            "recall",
            "f1",
            "balanced-accuracy",
            "mcc",
            "roc-auc",
        ] {
            for sample in [data.sample(), data.sample().with_weights(&weights)] {
                for groups in [None, Some(groups.as_slice())] {
                    let interval = test_set_interval(&named(name), &sample, groups, 0).unwrap();
                    assert!(interval.width() > 0.2, "{name}: {interval:?}");
                }
            }
        }
    }
}

#[test]
fn every_metric_has_an_interval_that_grows_with_the_level() {
    let mut random = Random(0);
    let classes = Binary::draw(&mut random, 30, 80, 1.0);
    let (truth, predicted) = (random.normals(80), random.normals(80));
    let metrics = registry::entries()
        .iter()
        .filter(|entry| entry.name != "max-error")
        .filter_map(|entry| registry::build(entry.name, &[]).ok());
    let mut checked = 0;
    for metric in metrics {
        let info = metric.info();
        let sample = match info.needs {
            Needs::Values => Sample::values(&truth, &predicted),
            _ => classes.sample(),
        };
        let Ok(score) = metric.score(&sample) else {
            continue;
        };
        let [narrow, wide] = [0.8, 0.99].map(|level| {
            test_set_interval_with(
                &metric,
                &sample,
                None,
                0,
                Confidence {
                    level,
                    exact: false,
                },
            )
            .unwrap()
        });
        assert!(
            narrow.contains(score) && narrow.width() < wide.width(),
            "{}",
            info.name
        );
        assert!(
            info.range.0 <= wide.low && wide.high <= info.range.1,
            "{}",
            info.name
        );
        checked += 1;
    }
    assert!(checked >= 14);
}

#[test]
fn copies_within_a_group_add_no_confidence() {
    let data = Binary::draw(&mut Random(0), 40, 100, 1.0);
    let groups = Vec::from_iter((0..1000).map(|row| row % 100));
    let copies = data.sample().select(&Vec::from_iter(0..100).repeat(10));
    for name in ["accuracy", "f1", "roc-auc", "log-loss"] {
        let once = test_set_interval(&named(name), &data.sample(), None, 0).unwrap();
        let grouped = test_set_interval(&named(name), &copies.view(), Some(&groups), 0).unwrap();
        assert_close(&[grouped.width() / once.width()], &[1.05], 0.1);
    }
}

#[test]
fn the_jackknife_takes_over_from_the_bootstrap_smoothly() {
    let errors = Random(0).normals(5001);
    let width = |rows: usize| {
        let sample = Sample::values(&[0.0; 5001][..rows], &errors[..rows]);
        test_set_interval(&metric::Rmse, &sample, None, 0)
            .unwrap()
            .width()
    };
    assert_close(&[width(5000) / width(5001)], &[1.0], 0.06);
}

#[test]
fn three_positives_cannot_tell_models_apart_but_thirty_can() {
    for (positives, different) in [(3, false), (30, true)] {
        let [a, b] = [30.0, -30.0].map(|gap| Binary::draw(&mut Random(0), positives, 100, gap));
        for metric in [&metric::F1 as &dyn Metric, &metric::RocAuc, &metric::Recall] {
            let test = test_set_difference(metric, &a.sample(), &b.sample(), None, 0).unwrap();
            assert_eq!(
                (test.p < 0.05, test.low > 0.0),
                (different, different),
                "{test:?}"
            );
        }
    }
}
