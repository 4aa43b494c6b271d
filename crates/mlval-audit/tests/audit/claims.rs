use mlval_audit::{Claim, Relation, TestSet, Verdict};
use mlval_metrics::Sample;
use mlval_metrics::metric::{Accuracy, ErrorRate, MaxError, Recall};

use crate::{assert_close, count, labels, reference};

#[test]
fn verdicts_and_rows_needed_follow_the_exact_interval() {
    for case in reference("claims") {
        let (right, rows, among) = (
            count(&case["right"]),
            count(&case["rows"]),
            count(&case["among"]),
        );
        let (truth, predicted) = labels([right, rows - right, 0, 0]);
        let test = TestSet::new(Sample::classes(2, &truth, &predicted));
        let bound = case["bound"].as_f64().unwrap();
        let judged = test
            .judge(
                &Claim::new(Accuracy, Relation::AtLeast, bound).unwrap(),
                among,
            )
            .unwrap();
        assert_eq!(format!("{:?}", judged.verdict), case["verdict"], "{case}");
        let interval = judged.estimate.unwrap().interval.unwrap();
        assert_close(interval.low, &case["interval"][0]);
        assert_close(interval.high, &case["interval"][1]);
        // Counts are whole, so verdicts flicker near the answer, and two searches may differ a little.
        let ratio = judged.rows_needed.unwrap_or(rows) as f64 / count(&case["needed"]) as f64;
        assert!((0.95..1.25).contains(&ratio), "{case}: {ratio}");

        let mirrored = Claim::new(ErrorRate, Relation::Below, 1.0 - bound).unwrap();
        assert_eq!(
            test.judge(&mirrored, among).unwrap().verdict,
            judged.verdict
        );
    }
}

#[test]
fn an_undefined_score_is_inconclusive_and_a_bad_bound_an_error() {
    let test = TestSet::new(Sample::classes(2, &[0, 0], &[0, 1]));
    let judged = test
        .judge(&Claim::new(Recall, Relation::Above, 0.5).unwrap(), 1)
        .unwrap();
    assert_eq!(
        (judged.verdict, judged.rows_needed),
        (Verdict::Inconclusive, None)
    );
    assert!(
        judged
            .estimate
            .unwrap_err()
            .to_string()
            .contains("no positive rows")
    );
    for bound in [99.0, f64::NAN] {
        assert!(Claim::new(Recall, Relation::Above, bound).is_err());
    }
}

#[test]
fn no_sample_supports_a_limit_on_the_largest_error() {
    let (truth, predicted): (Vec<f64>, Vec<f64>) =
        (0..100).map(|row| (0.0, f64::from(row) / 100.0)).unzip();
    let test = TestSet::new(Sample::values(&truth, &predicted));
    let verdict = |bound| {
        test.judge(&Claim::new(MaxError, Relation::AtMost, bound).unwrap(), 1)
            .unwrap()
            .verdict
    };
    assert_eq!(
        (verdict(5.0), verdict(0.98)),
        (Verdict::Inconclusive, Verdict::Refuted)
    );
}
