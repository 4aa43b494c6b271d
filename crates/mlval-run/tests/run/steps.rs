use std::sync::Arc;

use mlval_core::conformance::Suite;
use mlval_core::{CrossValidation, IntoLearner, Learner, Resampler, Step, Training};
use mlval_data::generate::Classification;
use mlval_data::{Dataset, RowFacts, Target};
use mlval_metrics::metric::{F1, RocAuc};
use mlval_prep::{Select, Smote};
use mlval_run::catalogue;
use mlval_search::{Calibrated, Calibration, TunedThreshold};

fn candidates(model: &str, steps: &[&str]) -> Vec<Arc<dyn Learner>> {
    let grid = catalogue::model_with_steps(model, steps).unwrap().grid();
    grid.unwrap().into_iter().map(|c| c.learner).collect()
}

/// One model of each kind of input.
fn both(steps: &[&str]) -> Vec<Arc<dyn Learner>> {
    [
        candidates("tree depth=2,4", steps),
        candidates("knn k=3,7", steps),
    ]
    .concat()
}

#[test]
fn every_step_keeps_the_laws() {
    for entry in catalogue::steps() {
        let settings = entry.settings.iter().map(|s| format!(" {}=1,3", s.name));
        let step = entry.name.to_owned() + &settings.collect::<String>();
        assert_eq!(Suite::new(both(&[&step])).run(), Ok(()), "{step}");
    }
    assert_eq!(
        Suite::new(both(&["smote", "poly", "select k=6", "undersample"])).run(),
        Ok(())
    );
}

#[test]
fn every_listed_setting_of_a_step_is_read() {
    for entry in catalogue::steps() {
        for setting in entry.settings {
            let step = format!("{} {}=nonsense", entry.name, setting.name);
            let grid = catalogue::model_with_steps("tree", &[&step])
                .unwrap()
                .grid();
            let message = grid.err().expect(&step).to_string();
            assert!(
                message.starts_with(&format!("{}: {}", entry.name, setting.name)),
                "{message}"
            );
        }
    }
}

#[test]
fn class_weights_and_wrappers_keep_the_laws() {
    let weighted = candidates("tree depth=2,4 class-weight=none,balanced", &[]);
    assert_eq!(Suite::new(weighted).weights_are_counts().run(), Ok(()));
    let calibrated = |method| {
        both(&[])
            .into_iter()
            .map(move |l| Calibrated::new(l).method(method))
    };
    let curves = [Calibration::Sigmoid, Calibration::Isotonic];
    assert_eq!(
        Suite::new(curves.into_iter().flat_map(calibrated)).run(),
        Ok(())
    );
    let stacked = calibrated(Calibration::Sigmoid)
        .map(IntoLearner::into_learner)
        .take(1);
    let thresholds = both(&["oversample"])
        .into_iter()
        .chain(stacked)
        .map(|l| TunedThreshold::new(l, F1));
    assert_eq!(Suite::new(thresholds).run(), Ok(()));
}

#[test]
fn a_repeated_step_has_settings_of_its_own() {
    let steps = ["select k=9", "poly", "select k=4"];
    let only = &catalogue::model_with_steps("knn k=3", &steps)
        .unwrap()
        .grid()
        .unwrap()[0];
    assert_eq!(only.params.to_string(), "k=3 select.k=9 select2.k=4");
    assert_eq!(
        only.learner.name(),
        "select k=9 > poly degree=2 > select k=4 > knn k=3"
    );
}

/// Labels that have nothing to do with the 2,000 columns.
fn noise(rows: usize, one_in: usize, seed: u64) -> Dataset {
    let cells = Classification::new(rows, 2000)
        .separation(0.0)
        .generate(seed)
        .unwrap();
    let target = Target::classes((0..rows).map(|row| row % one_in == 0)).unwrap();
    Dataset::new((**cells.features()).clone(), target).unwrap()
}

/// The mean AUC of `model` on noise, with `step` inside the folds and with it done beforehand.
fn inside_and_outside(
    model: &str,
    step: &str,
    one_in: usize,
    leak: fn(&Training) -> Training,
) -> [f64; 2] {
    const SETS: u32 = 6;
    let auc = |steps: &[&str], data: &Dataset| {
        let validation = CrossValidation::new(mlval_split::KFold::new(4)).training_scores(false);
        let evaluation = validation.run(&*candidates(model, steps)[0], data);
        evaluation.unwrap().score(&RocAuc).unwrap() / f64::from(SETS)
    };
    (0..SETS).fold([0.0; 2], |[inside, outside], seed| {
        let data = noise(100, one_in, seed.into());
        let all = leak(&Training::from(&data));
        let facts = RowFacts::new(all.target().clone());
        let leaked = Dataset::from_parts(all.x().to_matrix(), all.x().columns().to_vec(), facts);
        [
            inside + auc(&[step], &data),
            outside + auc(&[], &leaked.unwrap()),
        ]
    })
}

#[test]
fn selection_on_noise_scores_chance_only_inside_the_folds() {
    let [inside, outside] = inside_and_outside("knn k=9", "select k=20", 2, |all| {
        let selected = Select::new(20).fit(all).unwrap().apply(all.x());
        all.with_features(selected.unwrap()).unwrap()
    });
    assert!(
        (inside - 0.5).abs() < 0.07 && outside > 0.8,
        "{inside} {outside}"
    );
}

#[test]
fn smote_on_noise_scores_chance_only_inside_the_folds() {
    let leak = |all: &Training| Smote::default().resample(all).unwrap();
    let [inside, outside] = inside_and_outside("tree depth=3", "smote", 5, leak);
    assert!(
        (inside - 0.5).abs() < 0.07 && outside > 0.7,
        "{inside} {outside}"
    );
}
