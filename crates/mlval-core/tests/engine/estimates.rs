use mlval_core::{CrossValidation, Features, FnLearner, Predictions, cross_validate};
use mlval_data::{Target, demo};
use mlval_metrics::metric::{Accuracy, Mae, Precision, R2, Rmse, RocAuc};
use mlval_split::{Holdout, KFold, LeaveOneOut};

use crate::stubs::*;

#[test]
fn an_estimate_is_the_mean_of_its_folds() {
    let estimate = cross_validate(&mean(), &demo::diabetes())
        .unwrap()
        .estimate(&Rmse)
        .unwrap();
    let folds: Vec<f64> = estimate.folds.iter().flatten().copied().collect();
    assert_eq!((folds.len(), estimate.pooled), (10, false));
    assert_eq!(estimate.value, folds.iter().sum::<f64>() / 10.0);
    let interval = estimate.interval.unwrap();
    assert!(interval.low < estimate.value && estimate.value < interval.high);
}

#[test]
fn r2_is_pooled() {
    // The predictions are 3.5, 3.5, 1.5, 1.5: squared errors add up to 17, and deviations to 5.
    let data = numbered(Target::values([1.0, 2.0, 3.0, 4.0]));
    let evaluation = CrossValidation::new(in_order(2))
        .run(&mean(), &data)
        .unwrap();
    let estimate = evaluation.estimate(&R2).unwrap();
    assert!(estimate.pooled);
    assert!((estimate.value - (1.0 - 17.0 / 5.0)).abs() < 1e-12);
}

#[test]
fn leave_one_out_rmse_is_not_mae() {
    // The errors are 3, 3 and 6.
    let data = numbered(Target::values([0.0, 0.0, 6.0]));
    let evaluation = CrossValidation::new(LeaveOneOut)
        .run(&mean(), &data)
        .unwrap();
    assert_eq!(evaluation.score(&Mae), Ok(4.0));
    assert_eq!(evaluation.score(&Rmse), Ok(18f64.sqrt()));
}

#[test]
fn one_undefined_fold_pools_every_candidate() {
    let data = numbered(Target::classes([1, 0, 0, 1, 1, 0]));
    let says_yes_on = |rows: &'static [f64]| {
        let label = move |row: f64| u32::from(rows.contains(&row));
        FnLearner::new("rule", move |_| {
            Ok(move |x: &Features| {
                Ok(Predictions::from_labels(
                    x.column(0).into_iter().map(label).collect(),
                ))
            })
        })
    };
    let learners = [says_yes_on(&[0.0, 1.0, 2.0, 3.0]), says_yes_on(&[0.0])];
    let results = CrossValidation::new(in_order(2))
        .run_all(learners, &data)
        .unwrap();
    assert_eq!(results[0].score(&Precision), Ok((1.0 / 3.0 + 1.0) / 2.0));
    assert_eq!(results.scores(&Precision), [Ok(0.5), Ok(1.0)]);

    let beside_hopeless = [says_yes_on(&[0.0, 1.0, 2.0, 3.0]), always(0)];
    let results = CrossValidation::new(in_order(2))
        .run_all(beside_hopeless, &data)
        .unwrap();
    assert_eq!(results.scores(&Precision)[0], Ok((1.0 / 3.0 + 1.0) / 2.0));
}

#[test]
fn a_ranking_metric_is_never_pooled() {
    // Pooled, these constant models would score an AUC far below one half.
    let data = numbered(Target::classes([1, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0]));
    let evaluation = CrossValidation::new(in_order(3))
        .run(&shares(), &data)
        .unwrap();
    let estimate = evaluation.estimate(&RocAuc).unwrap();
    assert_eq!(
        (estimate.value, estimate.folds),
        (0.5, vec![Some(0.5), Some(0.5), None])
    );
    let alone = CrossValidation::new(LeaveOneOut)
        .run(&shares(), &data)
        .unwrap();
    assert!(alone.score(&RocAuc).is_err());
}

#[test]
fn an_undefined_score_has_a_reason_and_cannot_win() {
    let data = numbered(Target::classes([0, 1, 0, 1, 0, 1]));
    let validation = CrossValidation::new(KFold::new(3));
    let results = validation.run_all([always(0), always(1)], &data).unwrap();
    let reason = results.scores(&Precision)[0]
        .clone()
        .unwrap_err()
        .to_string();
    assert!(reason.contains("positive"), "{reason}");
    assert_eq!(results.best(&Precision), Ok(1));
    assert!(
        validation
            .run_all([always(0)], &data)
            .unwrap()
            .best(&Precision)
            .is_err()
    );
}

#[test]
fn a_class_that_training_lacks_keeps_its_column() {
    let data = numbered(Target::classes(["a", "b", "b", "c", "c"]));
    let evaluation = CrossValidation::new(LeaveOneOut)
        .run(&shares(), &data)
        .unwrap();
    let (a, b, c) = ([0.0, 0.5, 0.5], [0.25, 0.25, 0.5], [0.25, 0.5, 0.25]);
    assert_eq!(
        evaluation.predictions().unwrap().scores().unwrap().values,
        [a, b, b, c, c].concat()
    );
}

#[test]
fn a_holdout_takes_the_interval_of_a_fixed_test_set() {
    let evaluation = CrossValidation::new(Holdout::new())
        .run(&always(0), &demo::iris())
        .unwrap();
    // Wilson's interval for 10 of 30, from statsmodels.
    let interval = evaluation.estimate(&Accuracy).unwrap().interval.unwrap();
    assert!((interval.low - 0.192_305).abs() < 1e-6 && (interval.high - 0.512_199).abs() < 1e-6);
}

#[test]
fn results_of_other_folds_cannot_be_paired() {
    let run = |seed| {
        CrossValidation::default()
            .seed(seed)
            .run(&mean(), &demo::diabetes())
            .unwrap()
    };
    let same = run(1).compare(&run(1), &Rmse).unwrap();
    assert_eq!((same.difference, same.p), (0.0, 1.0));
    let refusal = run(1).compare(&run(2), &Rmse).unwrap_err().to_string();
    assert!(refusal.contains("cannot be paired"), "{refusal}");
}

#[test]
fn training_scores_use_at_most_a_thousand_training_rows() {
    let data = numbered(Target::values((0..5000).map(f64::from)));
    let recall = FnLearner::new("memory", |train| {
        let seen = train.x().column(0);
        Ok(move |x: &Features| {
            assert!(x.rows() <= 1000);
            let answer = |row: f64| {
                if seen.binary_search_by(|s| s.total_cmp(&row)).is_ok() {
                    row
                } else {
                    -1.0
                }
            };
            Ok(Predictions::Values(
                x.column(0).into_iter().map(answer).collect(),
            ))
        })
    });
    let estimate = cross_validate(&recall, &data)
        .unwrap()
        .estimate(&Mae)
        .unwrap();
    assert_eq!(estimate.train, Some(0.0));
    assert!(estimate.value > 2000.0);
}
