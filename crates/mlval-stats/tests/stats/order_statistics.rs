//! Medians and maxima, for which the jackknife fails. `Plain` shows that their names play no part.

use mlval_metrics::{Sample, metric};
use mlval_stats::*;

use crate::support::{Folds, Plain, Random, named};

#[test]
fn a_maximum_has_no_interval_and_no_test() {
    let errors = [0, 1].map(|seed| Random(seed).normals(50));
    let [a, b] = [0, 1].map(|model| Sample::values(&[0.0; 50], &errors[model]));
    let metric = Plain(named("max-error"));
    let folds = [a, b].map(|sample| Folds::new(&metric, sample, 5));
    for error in [
        cross_validated_interval(&metric, &folds[0].oof()).unwrap_err(),
        cross_validated_difference(&metric, &folds[0].oof(), &folds[1].oof(), 0.25).unwrap_err(),
        test_set_interval(&metric::MaxError, &a, None, 0).unwrap_err(),
        test_set_difference(&metric::MaxError, &a, &b, None, 0).unwrap_err(),
    ] {
        assert!(
            error.is_undefined() && error.to_string().contains("worst row"),
            "{error}"
        );
    }
}

#[test]
fn the_width_for_a_median_is_steady_and_near_its_theory() {
    const ROWS: usize = 6000;
    // The median of |N(0, 1)| has the standard error 1/(2·density·√n).
    let theory = 2.0 * 1.96 / (2.0 * 0.6356 * (ROWS as f64).sqrt());
    for seed in 0..8 {
        let errors = Random(seed).normals(ROWS);
        let sample = Sample::values(&[0.0; ROWS], &errors);
        let width = test_set_interval(&metric::MedianError, &sample, None, 0)
            .unwrap()
            .width();
        assert!(
            (0.7..1.4).contains(&(width / theory)),
            "{width} against {theory}"
        );
    }
}
