//! Inputs on which other libraries have given wrong answers.

use mlval_metrics::*;

use crate::support::{Random, close, undefined};

#[test]
fn precision_and_recall_follow_the_named_positive_class() {
    let (truth, predicted) = ([1, 1, 1, 1, 0, 0, 0], [1, 0, 0, 0, 1, 0, 0]);
    close(precision(&truth, &predicted, &1), 0.5);
    close(recall(&truth, &predicted, &1), 0.25);
    close(f1(&truth, &predicted, &1), 1.0 / 3.0);
    close(specificity(&truth, &predicted, &1), 2.0 / 3.0);
    close(recall(&truth, &predicted, &0), 2.0 / 3.0);
    close(specificity(&truth, &predicted, &0), 0.25);
}

#[test]
fn a_macro_average_is_the_mean_over_the_classes() {
    let sample = Sample::classes(3, &[0, 0, 0, 0, 1, 1, 2], &[0, 1, 1, 2, 1, 1, 2]);
    close(metric::Precision.score(&sample), 2.0 / 3.0);
    close(metric::Recall.score(&sample), 0.75);
    close(metric::F1.score(&sample), 26.0 / 45.0);
}

#[test]
fn an_average_does_not_hide_zero_over_zero() {
    let never_predicted = Sample::classes(3, &[0, 1, 2], &[0, 1, 1]);
    undefined(metric::Precision.score(&never_predicted), "never predicted");
    close(metric::F1.score(&never_predicted), 5.0 / 9.0);

    let never_true = Sample::classes(3, &[0, 1, 1], &[0, 1, 2]);
    undefined(metric::Recall.score(&never_true), "not in the truth");
    close(
        metric::Recall.average(Average::Weighted).score(&never_true),
        2.0 / 3.0,
    );
    close(metric::BalancedAccuracy.score(&never_true), 0.75);
}

/// Were these defined, their mean over leave-one-out folds would be the accuracy.
#[test]
fn one_true_class_has_no_average_over_classes() {
    let sample = Sample::classes(3, &[1], &[1]);
    undefined(metric::F1.score(&sample), "fewer than two classes");
    undefined(
        metric::BalancedAccuracy.score(&sample),
        "fewer than two classes",
    );
}

#[test]
fn labels_come_from_both_columns_in_sorted_order() {
    let matrix = ConfusionMatrix::new(&["b", "b", "a", "c"], &["b", "a", "d", "c"]).unwrap();
    assert_eq!(matrix.labels(), ["a", "b", "c", "d"]);
    assert_eq!(
        matrix.counts(),
        [[0, 0, 0, 1], [1, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 0]].map(|row| row.map(f64::from))
    );
}

#[test]
fn one_observed_class_does_not_shrink_the_matrix() {
    let matrix =
        ConfusionMatrix::from_sample(&Sample::classes(2, &[0; 3], &[0; 3]), &[0, 1]).unwrap();
    assert_eq!(matrix.counts(), [[3.0, 0.0], [0.0, 0.0]]);
}

#[test]
fn f1_is_defined_where_precision_is_not() {
    close(f1(&[1, 1, 0, 0, 0], &[0, 0, 1, 0, 0], &1), 0.0);
    close(f1(&[0, 1, 0, 1, 1], &[0; 5], &1), 0.0);
    undefined(
        precision(&[0, 1, 0, 1, 1], &[0; 5], &1),
        "no row is predicted positive",
    );
    undefined(f1(&[0; 3], &[0; 3], &1), "no row is positive");
}

#[test]
fn agreement_on_one_class_is_undefined() {
    undefined(mcc(&[1; 3], &[1; 3]), "one class");
    undefined(kappa(&[1; 3], &[1; 3]), "same class");
}

#[test]
fn probability_columns_keep_their_labels() {
    let loss = multiclass_score(
        &["well", "ill"],
        &[0.9, 0.1, 0.2, 0.8],
        &["well", "ill"],
        &metric::LogLoss,
    );
    close(loss, 0.164252033486018);
}

#[test]
fn brier_is_defined_on_one_class() {
    close(brier(&[true, true], &[0.9, 0.7]), 0.05);
    close(brier(&[false, false], &[0.9, 0.7]), 0.65);
}

#[test]
fn tied_scores_are_one_step_in_any_row_order() {
    let rows = [
        (true, 0.7),
        (false, 0.7),
        (true, 0.7),
        (false, 0.2),
        (false, 0.2),
    ];
    for seed in 0..20 {
        let (truth, scores): (Vec<bool>, Vec<f64>) =
            Random(seed).order(5).into_iter().map(|at| rows[at]).unzip();
        let curve = Curves::new(&truth, &scores)
            .unwrap()
            .precision_recall()
            .unwrap();
        let points: Vec<_> = curve
            .iter()
            .map(|point| (point.recall, point.precision))
            .collect();
        assert_eq!(points, [(1.0, 2.0 / 3.0), (1.0, 0.4)]);
        close(average_precision(&truth, &scores), 2.0 / 3.0);
        close(roc_auc(&truth, &scores), 5.0 / 6.0);
    }
}

#[test]
fn counts_do_not_stall_at_the_limit_of_an_f32() {
    let weights = [16_777_216.0, 1.0, 1.0, 1.0];
    let curves = Curves::new(
        weighted(&[true, true, true, false], &weights),
        &[0.9_f32, 0.8, 0.7, 0.1],
    )
    .unwrap();
    let running: Vec<f64> = curves
        .steps()
        .iter()
        .map(|step| step.true_positives)
        .collect();
    assert_eq!(
        running,
        [16_777_216.0, 16_777_217.0, 16_777_218.0, 16_777_218.0]
    );
}

#[test]
fn rows_of_no_weight_make_no_step() {
    let (truth, scores) = (
        weighted(&[false, true, false, true], &[0.0, 1.0, 1.0, 1.0]),
        [0.95, 0.6, 0.4, 0.3],
    );
    let curve = Curves::new(truth, &scores)
        .unwrap()
        .precision_recall()
        .unwrap();
    assert_eq!(
        curve
            .iter()
            .map(|point| point.threshold)
            .collect::<Vec<_>>(),
        [0.6, 0.4, 0.3]
    );
    close(average_precision(truth, &scores), 5.0 / 6.0);
}

#[test]
fn explained_variance_centres_the_errors() {
    let (truth, predicted) = ([1.0, 2.0, 3.0, 4.0], [3.0, 4.0, 5.0, 6.0]);
    close(explained_variance(&truth, &predicted), 1.0);
    close(r2(&truth, &predicted), -2.2);
}

#[test]
fn r2_survives_an_offset_and_knows_a_constant() {
    close(
        r2(
            &[1.0, 2.0, 3.0, 4.0].map(|x| x + 1e12),
            &[3.0, 4.0, 5.0, 6.0].map(|x| x + 1e12),
        ),
        -2.2,
    );
    undefined(r2(&[0.1; 7], &[0.2; 7]), "constant");
}

#[test]
fn mape_is_a_percentage_and_does_not_hide_a_zero() {
    undefined(mape(&[0.0, 10.0], &[1.0, 10.0]), "a true value is 0");
    close(mape(&[100.0, 200.0], &[50.0, 100.0]), 50.0);
}

#[test]
fn unit_weights_keep_the_median() {
    close(median_error(&[0.0; 4], &[1.0, 2.0, 6.0, 9.0]), 4.0);
    close(
        median_error(weighted(&[0.0; 4], &[1.0; 4]), &[1.0, 2.0, 6.0, 9.0]),
        4.0,
    );
}
