//! Errors name the argument, the position and the value.

use mlval_metrics::*;

use crate::support::{Data, Random, catalogue, close, invalid, named, undefined};

#[test]
fn every_metric_refuses_a_bad_sample() {
    let random = &mut Random(6);
    for good in [0, 2, 3].map(|classes| Data::random(random, classes, 5, 10)) {
        for metric in catalogue() {
            let needs = metric.info().needs;
            let refuses = |words: &str, spoil: &dyn Fn(&mut Data)| {
                let mut data = good.clone();
                spoil(&mut data);
                invalid(metric.score(&data.sample()), words);
                invalid(
                    metric
                        .resampler(&data.sample())
                        .and_then(|resample| resample(&[1; 5])),
                    words,
                );
                assert_eq!(metric.trials(&data.sample()), None);
                assert_eq!(
                    metric.without_each_row(&data.sample()),
                    None,
                    "{}",
                    metric.info().name
                );
            };
            if !good.suits(&metric) {
                refuses(&format!("`{}` needs", metric.info().name), &|_| ());
                continue;
            }
            refuses("`truth` is empty", &|data| {
                *data = Data {
                    classes: data.classes,
                    ..Data::default()
                }
            });
            refuses("`truth` has 5 rows but `predicted` has 4", &|data| {
                data.codes[1].pop();
                data.numbers[1].pop();
            });
            refuses("`weights` has 2", &|data| data.weights = Some(vec![1.0; 2]));
            for bad in [-1.0, f64::NAN, f64::INFINITY] {
                refuses(&format!("`weights[3]` is {bad}"), &|data| {
                    data.weights = Some(vec![1.0, 1.0, 1.0, bad, 1.0])
                });
            }
            invalid(
                metric.score(&good.sample().select(&[0, usize::MAX]).view()),
                "`truth[1]` is",
            );
            undefined(metric.score(&good.sample().with_weights(&[0.0; 5])), "");
            if needs == Needs::Values {
                refuses("`truth[1]` is NaN", &|data| data.numbers[0][1] = f64::NAN);
                refuses("`predicted[4]` is inf", &|data| {
                    data.numbers[1][4] = f64::INFINITY
                });
                continue;
            }
            refuses("`predicted[2]` is 7", &|data| data.codes[1][2] = 7);
            refuses("`classes` is", &|data| data.classes = usize::MAX);
            refuses("`scores` has 1 values", &|data| data.scores.truncate(1));
            if good.classes == 2 {
                refuses("`positive` is 2", &|data| data.positive = 2);
            }
            if needs != Needs::Labels {
                refuses("[3]` is NaN", &|data| data.scores[3] = f64::NAN);
            }
            if needs == Needs::Probabilities {
                refuses("`probabilities[2]` is 1.5", &|data| data.scores[2] = 1.5);
                refuses("row 0 sum to 0", &|data| data.scores.fill(0.0));
            }
        }
    }
}

#[test]
fn the_plain_functions_name_the_position_and_the_value() {
    let truth = [true, false];
    invalid(
        accuracy(&[1, 2, 3], &[1, 2]),
        "`truth` has 3 rows but `predicted` has 2",
    );
    invalid(accuracy(&[0_u8; 0], &[]), "`truth` is empty");
    invalid(accuracy(&[1.0, f64::NAN], &[1.0, 0.0]), "`truth[1]` is NaN");
    invalid(
        accuracy(weighted(&truth, &[1.0, -2.0]), &truth),
        "`weights[1]` is -2",
    );
    invalid(ConfusionMatrix::new(&truth, &[true]), "`predicted` has 1");
    invalid(roc_auc(&truth, &[0.5]), "`scores` has 1");
    invalid(roc_auc(&truth, &[0.5, f32::NAN]), "`scores[1]` is NaN");
    invalid(log_loss(&truth, &[0.5, 1.2]), "`probabilities[1]` is 1.2");
    invalid(
        brier(&truth, &[-0.1_f32, 0.5]),
        "`probabilities[0]` is -0.1;",
    );
    invalid(rmse(&[1.0, 2.0], &[1.0, f64::NAN]), "`predicted[1]` is NaN");
    invalid(
        multiclass_score(&["a", "c"], &[0.5; 4], &["a", "b"], &metric::Brier),
        r#"`truth[1]` is "c""#,
    );
    invalid(
        multiclass_score(&["a", "b"], &[0.5; 3], &["a", "b"], &metric::Brier),
        "`scores` has 3 values",
    );
    invalid(
        ConfusionMatrix::from_counts(&[0, 1], &[[1.0, 2.0], [-3.0, 4.0]]),
        "`counts[1][0]` is -3",
    );
}

#[test]
fn columns_that_share_no_label_are_an_error() {
    let (truth, predicted) = (["1", "0", "1"], ["yes", "no", "yes"]);
    invalid(
        accuracy(&truth, &predicted),
        r#"share no label: one has "1", "0" and the other "yes", "no""#,
    );
    invalid(accuracy(&truth, &["yes"; 3]), "share no label");
    invalid(ConfusionMatrix::new(&truth, &predicted), "share no label");
    invalid(f1(&truth, &predicted, &"1"), "share no label");
}

#[test]
fn always_being_wrong_is_not_an_error() {
    close(accuracy(&[true; 3], &[false; 3]), 0.0);
    close(accuracy(&[1, 0], &[0, 1]), 0.0);
    close(
        ConfusionMatrix::new(&[true; 3], &[false; 3])
            .unwrap()
            .score(&metric::Accuracy),
        0.0,
    );
    close(
        metric::Accuracy.score(&Sample::classes(4, &[0, 1], &[2, 3])),
        0.0,
    );
}

#[test]
fn an_overflow_is_not_a_score() {
    undefined(mse(&[1e200], &[-1e200]), "range of an f64");
    undefined(max_error(&[f64::MAX], &[f64::MIN]), "range of an f64");
    undefined(
        mean_error(&[1.0], &[2.0], |truth, predicted| {
            (truth - predicted).sqrt()
        }),
        "error function",
    );
}

#[test]
fn the_registry_lists_what_is_valid() {
    for (text, words) in [
        (
            "auc",
            "there is no metric `auc`; use one of accuracy, error-rate,",
        ),
        (
            "accuracy k=2",
            "metric `accuracy` has no parameter `k`; it takes none",
        ),
        ("cost beta=2", "it takes fp, fn, matrix"),
        ("cost fp=1 fp=2", "given `fp` twice"),
        ("cost fp=-1", "`fp` is -1"),
        ("cost fp=1 matrix=0:1/1:0", "leave out `fp` and `fn`"),
        ("cost matrix=0:1/1", "`matrix[1]` has 1 values"),
        (
            "f1 average=mean",
            "`average` is `mean`; it must be one of macro, micro, weighted",
        ),
        (
            "average-precision average=hand-till",
            "it must be one of macro, weighted",
        ),
        ("f-beta beta=two", "`beta` is `two`; it must be one number"),
        ("f-beta beta=nan", "`beta` is NaN"),
        ("top-k k=0", "`k` is 0; it must be at least 1"),
        (
            "pinball quantile=90",
            "`quantile` is 90; it must be from 0 to 1",
        ),
    ] {
        invalid(named(text).map(|metric| metric.info()), words);
    }
}
