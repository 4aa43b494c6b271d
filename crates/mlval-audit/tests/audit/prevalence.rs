use mlval_audit::{Baseline, TestSet};
use mlval_metrics::metric::{Accuracy, Brier, F1, Precision, Sensitivity};
use mlval_metrics::{Metric, Outcomes, Sample, Scores};

use crate::{assert_close, count, labels, reference};

#[test]
fn scores_at_a_prevalence_and_the_baseline_test_match_the_references() {
    for case in reference("tables") {
        let (truth, predicted) = labels([0, 1, 2, 3].map(|at| count(&case["cells"][at])));
        let test = TestSet::new(Sample::classes(2, &truth, &predicted));
        let rate = case["prevalence"].as_f64().unwrap();
        for metric in [&Accuracy as &dyn Metric, &Precision, &F1] {
            assert_close(
                test.at_prevalence(metric, rate).unwrap().value,
                &case[metric.info().name],
            );
        }
        let moved = test
            .at_prevalence(&Sensitivity, rate)
            .unwrap()
            .interval
            .unwrap();
        let plain = test.estimate(&Sensitivity).unwrap().interval.unwrap();
        assert!((moved.low - plain.low).abs() + (moved.high - plain.high).abs() < 1e-12);

        let baseline = Baseline::of(test).unwrap();
        assert_close(
            test.lead_over(&baseline.view().sample, &Accuracy)
                .unwrap()
                .p,
            &case["against_baseline"],
        );
    }
}

#[test]
fn a_metric_of_scores_is_reweighted_by_class() {
    let values = [0.9, 0.1, 0.9, 0.1, 0.9, 0.1, 0.4, 0.6];
    let scores = Some(Scores {
        values: &values,
        probabilities: true,
    });
    let truth = &[0, 0, 0, 1];
    let outcomes = Outcomes::Classes {
        classes: 2,
        positive: 1,
        truth,
        predicted: truth,
        scores,
    };
    let test = TestSet::new(Sample {
        outcomes,
        weights: None,
    });
    assert!((test.at_prevalence(&Brier, 0.5).unwrap().value - (0.01 + 0.16) / 2.0).abs() < 1e-12);
    for rate in [0.0, 1.0, f64::NAN] {
        assert!(!test.at_prevalence(&Brier, rate).unwrap_err().is_undefined());
    }
}

/// The chances of 0, 1, ... successes.
fn binomial(trials: usize, chance: f64) -> impl Iterator<Item = (usize, f64)> + Clone {
    (0..=trials).scan((1.0 - chance).powi(trials as i32), move |next, hits| {
        let mass = *next;
        *next *= (trials - hits) as f64 / (hits + 1) as f64 * chance / (1.0 - chance);
        Some((hits, mass))
    })
}

#[test]
fn the_interval_of_precision_covers_the_truth() {
    let (ill, well, rate) = (20, 300, 0.01);
    for (sensitivity, alarms) in [(0.6, 0.01), (0.9, 0.05)] {
        let exact = rate * sensitivity / (rate * sensitivity + (1.0 - rate) * alarms);
        let likely = |&(_, mass): &(usize, f64)| mass > 1e-4;
        let mut covered = 0.0;
        for (found, a) in binomial(ill, sensitivity).filter(likely) {
            for (raised, b) in binomial(well, alarms).filter(likely) {
                let (truth, predicted) = labels([found, ill - found, raised, well - raised]);
                let estimate = TestSet::new(Sample::classes(2, &truth, &predicted))
                    .at_prevalence(&Precision, rate);
                covered += a * b * f64::from(estimate.unwrap().interval.unwrap().contains(exact));
            }
        }
        assert!((0.95..0.995).contains(&covered), "{covered}");
    }
}
