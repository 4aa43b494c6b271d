use std::sync::{Arc, Mutex};

use mlval_core::{
    CrossValidation, Error, Features, FnLearner, IntoLearner, Learner, Note, Predictions, Step,
    Steps, Training, Transform,
};
use mlval_data::{Dataset, Target, demo};
use mlval_metrics::metric::{Accuracy, Cost, F1, RocAuc};
use mlval_models::Knn;
use mlval_search::{Calibrated, Calibration, TunedThreshold};
use mlval_split::{FromColumn, Holdout, KFold};
use ndarray::Array2;
use serde_json::{Value, from_value};

fn one_column(x: Vec<f64>, labels: impl IntoIterator<Item = u32>) -> Dataset {
    let x = Array2::from_shape_vec((x.len(), 1), x).unwrap();
    Dataset::new(x, Target::classes(labels).unwrap()).unwrap()
}

/// Scores a class by minus the squared distance to its mean.
fn centres() -> FnLearner {
    FnLearner::new("centres", |train| {
        let ((codes, classes), x) = (train.classes()?, train.x().column(0));
        let mean = |class: usize| {
            let own = (0..x.len()).filter(|&row| codes[row] as usize == class);
            own.clone().map(|row| x[row]).sum::<f64>() / own.count() as f64
        };
        let means: Vec<f64> = (0..classes.len()).map(mean).collect();
        Ok(move |x: &Features| {
            let scores = |x: f64| means.iter().map(move |mean| -(x - mean).powi(2));
            let all = x.column(0).into_iter().flat_map(scores);
            Ok(Predictions::from_scores(all.collect(), means.len()))
        })
    })
}

/// Scores the class `1` by the column, and the class `0` by its negative.
fn echo(x: &Features) -> mlval_core::Result<Predictions> {
    let scores = x.column(0).into_iter().flat_map(|x| [-x, x]);
    Ok(Predictions::from_scores(scores.collect(), 2))
}

#[test]
fn calibration_equals_scikit_learn() {
    let fixture: Value = serde_json::from_str(include_str!("../fixtures/calibrated.json")).unwrap();
    for case in fixture["cases"].as_array().unwrap() {
        let numbers = |key: &str| from_value::<Vec<f64>>(case[key].clone()).unwrap();
        let data = one_column(numbers("x"), numbers("y").into_iter().map(|y| y as u32));
        let (all, rows): (Training, Vec<usize>) = ((&data).into(), (0..data.rows()).collect());
        let train = all
            .select(&rows[..90])
            .unwrap()
            .with_weights(numbers("weights"))
            .unwrap();
        for (method, tolerance) in [(Calibration::Sigmoid, 1e-5), (Calibration::Isotonic, 1e-9)] {
            let folds = FromColumn::new((0..90).map(|row| row % 3).collect());
            let model = Calibrated::new(centres())
                .method(method)
                .inner(folds)
                .fit(&train);
            let made = model
                .unwrap()
                .predict(&all.x().select(&rows[90..]).unwrap())
                .unwrap();
            let (made, expected) = (made.scores().unwrap(), numbers(&method.to_string()));
            assert!(made.probabilities && made.values.len() == expected.len());
            for (made, expected) in made.values.iter().zip(expected) {
                assert!(
                    (made - expected).abs() < tolerance,
                    "{method}: {made} {expected}"
                );
            }
        }
    }
}

#[test]
fn a_sigmoid_minds_neither_the_unit_of_the_scores_nor_that_of_the_weights() {
    let probabilities = |unit: f64| {
        let x = (0..40).map(|row| f64::from(row) * unit).collect();
        let data = one_column(x, (0..40).map(|row| u32::from(row >= 30)));
        let train = Training::from(&data.with_weights(vec![unit; 40]).unwrap());
        let model = Calibrated::new(FnLearner::new("echo", |_| Ok(echo))).fit(&train);
        model
            .unwrap()
            .predict(train.x())
            .unwrap()
            .scores()
            .unwrap()
            .values
            .clone()
    };
    let usual = probabilities(1.0);
    assert!(usual[1] < 0.01 && (0.9..1.0).contains(&usual[79]));
    for unit in [1e-200, 1e200] {
        assert!(
            usual
                .iter()
                .zip(probabilities(unit))
                .all(|(a, b)| (a - b).abs() < 1e-6)
        );
    }
}

#[test]
fn a_sigmoid_undoes_inflated_odds() {
    // Of the 200 rows at each level, the share that the level names is positive.
    let levels = [0.005, 0.02, 0.1, 0.4, 0.8, 0.95];
    let x = (0..1200).map(|row| levels[row / 200]).collect();
    let positive = |row: usize| u32::from(((row % 200) as f64) < levels[row / 200] * 200.0);
    let train = Training::from(&one_column(x, (0..1200).map(positive)));
    let inflated = |x: &Features| {
        let odds = x.column(0).into_iter().map(|p| 4.0 * p / (1.0 - p));
        let rows = odds.flat_map(|odds| [1.0 / (1.0 + odds), odds / (1.0 + odds)]);
        Ok(Predictions::from_probabilities(rows.collect(), 2))
    };
    let model = Calibrated::new(FnLearner::new("", move |_| Ok(inflated))).fit(&train);
    let made = model.unwrap().predict(train.x()).unwrap();
    for (rows, level) in made.scores().unwrap().values.chunks(400).zip(levels) {
        assert!((rows[1] - level).abs() < 0.03, "{} for {level}", rows[1]);
    }
}

#[test]
fn the_threshold_follows_the_metric_the_weights_and_the_positive_class() {
    let data = one_column((1..=8).map(f64::from).collect(), [0, 0, 1, 0, 0, 0, 1, 1]);
    let fitted = |data: &Dataset, misses: f64| {
        let echo = FnLearner::new("echo", |_| Ok(echo));
        let model = TunedThreshold::new(echo, Cost::new(1.0, misses).unwrap())
            .fit(&data.into())
            .unwrap();
        let made = model.predict(&data.into()).unwrap();
        (model.notes(), made.labels().unwrap().iter().sum::<u32>())
    };
    assert_eq!(fitted(&data, 1.0), (vec![Note::Threshold(6.5)], 2));
    assert_eq!(fitted(&data, 9.0), (vec![Note::Threshold(2.5)], 6));
    let weighted = data
        .clone()
        .with_weights(vec![1., 1., 9., 1., 1., 1., 1., 1.])
        .unwrap();
    assert_eq!(fitted(&weighted, 1.0), (vec![Note::Threshold(2.5)], 6));
    let flipped = data.with_positive("0").unwrap();
    assert_eq!(fitted(&flipped, 9.0), (vec![Note::Threshold(-6.5)], 2));
}

#[test]
fn what_cannot_be_tuned_or_calibrated_is_refused() {
    let refusal = |learner: &dyn Learner, data| learner.fit(&Training::from(&data)).err().unwrap();
    let ranking = refusal(
        &TunedThreshold::new(Knn::new(5), RocAuc),
        demo::breast_cancer(),
    );
    assert!(matches!(ranking, Error::Setting(m) if m.contains("roc-auc")));
    let labels = |x: &Features| Ok(Predictions::from_labels(vec![0; x.rows()]));
    for (error, expected) in [
        (
            refusal(&TunedThreshold::new(Knn::new(5), F1), demo::iris()),
            "multiclass",
        ),
        (
            refusal(&Calibrated::new(Knn::new(5)), demo::diabetes()),
            "needs classes",
        ),
        (
            refusal(
                &Calibrated::new(FnLearner::new("", move |_| Ok(labels))),
                demo::iris(),
            ),
            "no scores",
        ),
    ] {
        assert!(
            matches!(&error, Error::Unsupported(m) if m.contains(expected)),
            "{error}"
        );
    }
}

/// Records the column of the rows of each fit.
#[derive(Clone, Default)]
struct Spy(Arc<Mutex<Vec<Vec<f64>>>>);

impl Step for Spy {
    fn fit(&self, train: &Training) -> mlval_core::Result<Box<dyn Transform>> {
        self.0.lock().unwrap().push(train.x().column(0));
        Ok(Box::new(|x: &Features| Ok(x.clone())))
    }
}

fn alternating() -> Dataset {
    one_column((0..60).map(f64::from).collect(), (0..60).map(|row| row % 2))
}

#[test]
fn inner_folds_follow_groups_times_and_validation_rows() {
    type Wrap = fn(Arc<dyn Learner>) -> Arc<dyn Learner>;
    let wraps: [Wrap; 2] = [
        |learner| Calibrated::new(learner).into_learner(),
        |learner| TunedThreshold::new(learner, Accuracy).into_learner(),
    ];
    for wrap in wraps {
        let fits = |run: &dyn Fn(&dyn Learner)| {
            let spy = Spy::default();
            run(&*wrap(
                Steps::new()
                    .step(spy.clone())
                    .then(Knn::new(1))
                    .into_learner(),
            ));
            spy.0.lock().unwrap().clone()
        };
        let on = |data: Dataset| fits(&|learner| drop(learner.fit(&(&data).into()).unwrap()));
        let grouped = on(alternating()
            .with_groups((0..60).map(|row| row / 3))
            .unwrap());
        let whole_group = |three: &[f64]| three[0] % 3.0 == 0.0 && three[2] == three[0] + 2.0;
        assert!(grouped.len() == 6 && grouped.iter().all(|fit| fit.chunks(3).all(whole_group)));
        let timed = on(alternating()
            .with_times((0..60).map(f64::from).collect())
            .unwrap());
        assert!(
            timed.len() == 6
                && timed
                    .iter()
                    .all(|fit| fit[fit.len() - 1] + 1.0 == fit.len() as f64)
        );
        let holdout = CrossValidation::new(Holdout::new().test(0.2).valid(0.3));
        let three_way = fits(&|learner| drop(holdout.run(learner, &alternating()).unwrap()));
        assert_eq!(three_way.iter().map(Vec::len).collect::<Vec<_>>(), [30, 48]);
    }
}

#[test]
fn wrapped_candidates_share_their_steps_and_fail_alone() {
    let spy = Spy::default();
    let steps = Steps::new().step(spy.clone());
    let grid = [1, 35, 3, 5].map(|k| TunedThreshold::new(steps.then(Knn::new(k)), F1));
    let results = CrossValidation::new(KFold::new(3))
        .run_all(grid.clone(), &alternating())
        .unwrap();
    assert_eq!(spy.0.lock().unwrap().len(), 3 * (5 + 1));
    assert!(
        results[1]
            .failure()
            .unwrap()
            .to_string()
            .contains("on inner fold 1 of 5, k is 35")
    );
    let alone = CrossValidation::new(KFold::new(3))
        .run(&grid[2], &alternating())
        .unwrap();
    assert_eq!(results[2].folds(), alone.folds());
}
