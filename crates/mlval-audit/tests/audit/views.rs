use std::sync::{Arc, Mutex};

use mlval_audit::Membership;
use mlval_audit::views::{Diagnostics, FoldMap, Role, Study, by_subgroup};
use mlval_core::{CrossValidation, Features, FnLearner, Learner, Predictions, Training};
use mlval_data::{Dataset, Target, demo};
use mlval_metrics::metric::{Accuracy, Mse, RocAuc};
use mlval_metrics::{Metric, Outcomes, Sample, Scores};
use mlval_models::{Baseline, Knn};
use mlval_split::{Backtest, Holdout, KFold, LeaveOneOut, Splits, Splitter, derive_seed};
use ndarray::Array2;

fn uniform(stream: u64, row: usize) -> f64 {
    (derive_seed(stream, row as u64) >> 11) as f64 / (1u64 << 53) as f64
}

/// The one feature is the row's number.
fn numbered(rows: usize, class: impl Fn(usize) -> bool) -> Dataset {
    let x = Array2::from_shape_fn((rows, 1), |(row, _)| row as f64);
    Dataset::new(x, Target::classes((0..rows).map(class)).unwrap()).unwrap()
}

fn splits(splitter: impl Splitter, data: &Dataset) -> Splits {
    splitter.split(&Training::from(data).layout(), 0).unwrap()
}

type Fits = Arc<Mutex<Vec<Vec<usize>>>>;

/// A learner that records the rows of each fit.
fn spy() -> (impl Learner, Fits) {
    let fits = Fits::default();
    let record = fits.clone();
    let learner = FnLearner::new("spy", move |train: &Training| {
        let rows = train.x().column(0).into_iter().map(|row| row as usize);
        record.lock().unwrap().push(rows.collect());
        Ok(|x: &Features| Ok(Predictions::from_labels(vec![0; x.rows()])))
    });
    (learner, fits)
}

fn curve_fits(data: &Dataset, splits: &Splits) -> Vec<Vec<usize>> {
    let (learner, fits) = spy();
    let study = Study::new(data, splits, &Accuracy);
    study.learning_curve(&learner, None).unwrap();
    fits.lock().unwrap().clone()
}

#[test]
fn a_subset_of_sorted_rows_holds_both_classes() {
    let data = numbered(12, |row| row >= 6);
    let fits = curve_fits(&data, &splits(KFold::new(3), &data));
    let halves: Vec<_> = fits.iter().filter(|rows| rows.len() == 4).collect();
    assert_eq!(halves.len(), 3);
    for rows in halves {
        assert_eq!(rows.iter().filter(|&&row| row >= 6).count(), 2);
    }
}

#[test]
fn subsets_are_nested_whole_groups_and_never_held_out() {
    let data = numbered(400, |row| row < 40);
    let data = data.with_groups((0..400).map(|row| row / 5)).unwrap();
    let holdout = splits(Holdout::new(), &data);
    let fits = curve_fits(&data, &holdout);
    assert!(fits.len() >= 5);
    assert_eq!(fits[fits.len() - 1], holdout.get(0).unwrap().train);
    for pair in fits.windows(2) {
        let [small, large] = pair else { panic!() };
        assert!(small.iter().all(|row| large.contains(row)));
        assert!(small.chunk_by(|a, b| a / 5 == b / 5).all(|g| g.len() == 5));
        assert!(small[0] < 40, "the rare class is missing");
    }
}

#[test]
fn subsets_in_time_end_where_the_training_rows_end() {
    let data = numbered(300, |row| row % 2 == 0);
    let timed = data.clone().with_times((0..300).map(f64::from).collect());
    let backtest = splits(Backtest::new(2), &data);
    for rows in [data, timed.unwrap()]
        .iter()
        .flat_map(|data| curve_fits(data, &backtest))
    {
        let (first, last) = (rows[0], rows[rows.len() - 1]);
        assert_eq!(last - first + 1, rows.len());
        assert!((0..2).any(|at| backtest.test(at)[0] == last + 1));
    }
}

#[test]
fn the_run_itself_is_the_last_point() {
    let data = numbered(100, |row| row % 2 == 0);
    let (learner, fits) = spy();
    let run = CrossValidation::new(KFold::new(5))
        .run(&learner, &data)
        .unwrap();
    let study = Study::new(&data, run.splits(), &Accuracy);
    let curve = study.learning_curve(&learner, Some(&run)).unwrap();
    let sizes: Vec<usize> = curve.points.iter().map(|point| point.rows).collect();
    assert_eq!(sizes, [10, 20, 40, 80]);
    assert_eq!(fits.lock().unwrap().len(), 5 + 3 * 5);
}

#[test]
fn big_data_takes_three_folds() {
    let data = numbered(60_000, |row| row % 2 == 0);
    assert_eq!(curve_fits(&data, &splits(KFold::new(10), &data)).len(), 18);
}

#[test]
fn a_size_too_small_to_fit_has_no_score_and_growth_shows_as_a_gain() {
    let data = demo::iris();
    let folds = splits(KFold::new(10), &data);
    let curve = Study::new(&data, &folds, &Accuracy)
        .learning_curve(&Knn::new(60), None)
        .unwrap();
    assert!(curve.points[0].estimate.is_err());
    assert!(curve.last_gain.unwrap().low > 0.0);
}

/// Shuffling a uniform column with coefficient b adds b² · 2 · Var = b² / 6 to the squared error.
#[test]
fn importance_matches_its_formula_from_one_fit_for_each_split() {
    let x = Array2::from_shape_fn((450, 3), |(row, column)| uniform(column as u64, row));
    let y = Target::values(x.rows().into_iter().map(|x| 6.0 * x[1] + 3.0 * x[0])).unwrap();
    let data = Dataset::new(x, y).unwrap();
    for splits in [splits(KFold::new(5), &data), splits(LeaveOneOut, &data)] {
        let fits = Arc::new(Mutex::new(0));
        let count = fits.clone();
        let exact = FnLearner::new("exact", move |_: &Training| {
            *count.lock().unwrap() += 1;
            Ok(|x: &Features| {
                let terms = x.column(0).into_iter().zip(x.column(1));
                Ok(Predictions::Values(
                    terms.map(|(a, b)| 6.0 * b + 3.0 * a).collect(),
                ))
            })
        });
        let found = Study::new(&data, &splits, &Mse).importance(exact).unwrap();
        let losses: Vec<f64> = found.columns.iter().map(|column| column.loss).collect();
        assert_eq!(found.columns[0].name, data.columns()[1].name);
        assert!(
            (losses[0] - 6.0).abs() < 0.6 && (losses[1] - 1.5).abs() < 0.15,
            "{losses:?}"
        );
        assert_eq!((losses[2], *fits.lock().unwrap()), (0.0, splits.len()));
    }
}

#[test]
fn a_memorised_column_is_not_important_on_held_out_rows() {
    let data = numbered(2000, |row| uniform(9, row) < 0.5);
    let folds = splits(KFold::new(5), &data);
    let found = Study::new(&data, &folds, &Accuracy)
        .importance(Knn::new(1))
        .unwrap();
    assert!(found.columns[0].loss.abs() < 0.05);
}

#[test]
fn repeats_do_not_multiply_a_subgroup() {
    let data = numbered(200, |row| row % 4 == 0 && row < 100);
    let codes: Vec<_> = (0..200).map(|row| (row < 100).then_some(7)).collect();
    let metrics: [Arc<dyn Metric>; 2] = [Arc::new(Accuracy), Arc::new(RocAuc)];
    let [once, often] = [1, 10].map(|repeats| {
        let validation = CrossValidation::new(KFold::new(5).repeats(repeats));
        let run = validation.run(&Baseline, &data).unwrap();
        assert_eq!(Diagnostics::held_out(&run).unwrap().rows, 200);
        let parts = by_subgroup(&run, &codes, &metrics, 0).unwrap();
        assert_eq!(
            (parts[0].membership, parts[0].rows),
            (Membership::Code(7), 100)
        );
        assert_eq!(parts[0].estimates[1].as_ref().unwrap().value, 0.5);
        assert!(parts[1].estimates[1].is_err());
        let accuracy = parts[0].estimates[0].clone().unwrap();
        assert_eq!(accuracy.value, 0.75);
        accuracy.interval.unwrap().low
    });
    assert!((once - often).abs() < 0.01, "{once} and {often}");
}

#[test]
fn a_thinned_curve_keeps_its_area() {
    let truth: Vec<u32> = (0..50_000).map(|row| row % 2).collect();
    let score = |row: usize| (uniform(1, row) + f64::from(truth[row]) * 0.3) / 1.3;
    let values: Vec<f64> = (0..truth.len())
        .flat_map(|r| [1.0 - score(r), score(r)])
        .collect();
    let scores = Some(Scores {
        values: &values,
        probabilities: true,
    });
    let outcomes = Outcomes::Classes {
        classes: 2,
        positive: 1,
        truth: &truth,
        predicted: &truth,
        scores,
    };
    let sample = Sample {
        outcomes,
        weights: None,
    };
    let roc = &Diagnostics::of(&sample).unwrap().curves[0].roc;
    let area: f64 = (roc
        .windows(2)
        .map(|p| (p[1].0 - p[0].0) * (p[0].1 + p[1].1) / 2.0))
    .sum();
    assert!(roc.len() <= 600 && (area - RocAuc.score(&sample).unwrap()).abs() < 1e-3);
}

#[test]
fn diagnostics_keep_the_worst_and_refuse_bad_input() {
    let truth: Vec<f64> = (0..5000).map(f64::from).collect();
    let mut predicted = truth.clone();
    predicted[1234] = 0.0;
    let pairs = Diagnostics::of(&Sample::values(&truth, &predicted))
        .unwrap()
        .pairs;
    assert!(pairs.len() == 1000 && pairs.contains(&(1234.0, 0.0)));

    let truth: Vec<u32> = (0..300).collect();
    let mut predicted = truth.clone();
    predicted[250] = 299;
    let found = Diagnostics::of(&Sample::classes(300, &truth, &predicted)).unwrap();
    let found = found.mistakes.unwrap();
    assert_eq!(
        (&found.classes[7..], found.counts[7][8]),
        (&[250, 299][..], 1.0)
    );
    assert_eq!(found.counts.iter().flatten().sum::<f64>(), 300.0);

    assert!(Diagnostics::of(&Sample::classes(2, &[0, 1], &[0, 2])).is_err());
    assert!(Diagnostics::of(&Sample::values(&[0.0, 1.0], &[0.0])).is_err());
}

#[test]
fn the_fold_map_follows_time() {
    let data = numbered(90, |row| row % 2 == 0);
    let data = data
        .with_times((0..90).rev().map(f64::from).collect())
        .unwrap();
    let mut first = FoldMap::new(&splits(Backtest::new(2), &data), data.facts())
        .roles
        .remove(0);
    first.dedup();
    assert_eq!(first, [Role::Train, Role::Test, Role::Unused]);
}
