use mlval_metrics::{Curves, Needs, Sample, calibration_error, metric, roc_auc, weighted};

use crate::support::{Data, Random, catalogue, close, invalid, undefined};

#[test]
fn the_best_threshold_equals_trying_each_one() {
    let random = &mut Random(2);
    let scores: Vec<f64> = (0..80).map(|_| random.below(20) as f64).collect();
    let truth: Vec<bool> = scores
        .iter()
        .map(|score| random.unit() < 0.1 + score / 25.0)
        .collect();
    let weights: Vec<f64> = (0..80).map(|_| random.below(4) as f64).collect();
    let codes: Vec<u32> = truth.iter().copied().map(u32::from).collect();
    let curves = Curves::new(weighted(&truth, &weights), &scores).unwrap();
    let binary = Data {
        classes: 2,
        ..Data::default()
    };
    for metric in catalogue()
        .iter()
        .filter(|metric| metric.info().needs == Needs::Labels && binary.suits(metric))
    {
        let at = |threshold: f64| {
            let predicted: Vec<u32> = scores
                .iter()
                .map(|&score| u32::from(score >= threshold))
                .collect();
            metric.score(&Sample::classes(2, &codes, &predicted).with_weights(&weights))
        };
        let better = |a, b| {
            if metric.info().direction.is_better(b, a) {
                b
            } else {
                a
            }
        };
        let wanted = (0..=20)
            .filter_map(|threshold| at(threshold.into()).ok())
            .reduce(better)
            .unwrap();
        let best = curves.best_threshold(metric).unwrap();
        close(Ok(best.score), wanted);
        close(at(best.threshold), wanted);
    }
}

#[test]
fn it_can_be_best_to_call_nothing_positive() {
    let cost = metric::Cost::new(10.0, 1.0).unwrap();
    let best = |top| {
        Curves::new(&[false, true], &[top, 0.1])
            .unwrap()
            .best_threshold(&cost)
            .unwrap()
    };
    assert_eq!((best(0.9).threshold, best(0.9).score), (f64::INFINITY, 0.5));
    assert_eq!(
        (best(f64::INFINITY).threshold, best(f64::INFINITY).score),
        (0.1, 5.0)
    );
}

#[test]
fn curves_say_why_they_are_missing() {
    let curves = Curves::new(&[false, false], &[0.3, 2.0]).unwrap();
    undefined(curves.roc(), "no positive rows");
    undefined(curves.precision_recall(), "no positive rows");
    undefined(curves.best_threshold(&metric::Recall), "no positive rows");
    invalid(
        curves.best_threshold(&metric::RocAuc),
        "`roc-auc` needs scores",
    );
    invalid(curves.calibration(10), "`probabilities[1]` is 2");
    invalid(curves.calibration(0), "`bins` is 0");
}

#[test]
fn zeros_tie_and_infinities_rank() {
    close(roc_auc(&[true, false], &[0.0, -0.0]), 0.5);
    close(
        roc_auc(
            &[true, false, true, false],
            &[f64::INFINITY, 1.0, -1.0, f64::NEG_INFINITY],
        ),
        0.75,
    );
}

#[test]
fn a_bin_holds_its_upper_edge() {
    for edge in 1..=100 {
        let probabilities = [f64::from(edge) / 100.0, (f64::from(edge) - 0.5) / 100.0];
        let curve = Curves::new(&[true, false], &probabilities)
            .unwrap()
            .calibration(100)
            .unwrap();
        assert_eq!(curve.len(), 1, "{edge}");
        close(
            calibration_error(&[true, false], &probabilities, 100),
            (curve[0].predicted - 0.5).abs(),
        );
    }
}
