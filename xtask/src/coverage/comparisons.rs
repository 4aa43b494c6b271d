//! How often two equally good models are called different.

use std::sync::Arc;

use anyhow::Result;
use mlval_core::{Features, FnLearner, Learner};
use mlval_data::Dataset;
use ndarray::s;

use super::scenarios::{Scenario, equal_models};
use super::table::{Table, percent};
use super::{Options, share, simulate, usual_interval_holds};

const MOST_FALSE_ALARMS: f64 = 0.07;

pub fn study(options: &Options) -> Result<Table> {
    let mut table = Table::new(&[
        "Equal models",
        "Repeats",
        "Usual calls them different",
        "Ours does",
    ]);
    for scenario in equal_models()
        .iter()
        .filter(|s| options.wants("comparisons", &s.name))
    {
        let run = |data: &Dataset, seed| alarms(scenario, data, seed);
        let runs = simulate(options.seeds(), (scenario.world, scenario.rows), run)?;
        let [usual, ours] = [0, 1].map(|test| share(&runs, |alarms| alarms[test]));
        let repeats = scenario.folds.map_or(1, |(_, repeats)| repeats);
        let cells = [
            scenario.name.clone(),
            repeats.to_string(),
            percent(usual),
            percent(ours),
        ];
        table.row(&cells, ours <= MOST_FALSE_ALARMS);
    }
    Ok(table)
}

/// Whether the usual interval of the folds' differences, and our test, see a difference.
fn alarms(scenario: &Scenario, data: &Dataset, seed: u64) -> Result<[bool; 2]> {
    let models = [0, 1].map(|half| on_half(scenario.learner.clone(), half));
    let results = scenario.validation(seed).run_all(models, data)?;
    let metric = &scenario.metric;
    let (a, b) = (results[0].estimate(metric)?, results[1].estimate(metric)?);
    let gaps = a
        .folds
        .iter()
        .zip(b.folds)
        .filter_map(|(&a, b)| Some(a? - b?));
    Ok([
        !usual_interval_holds(&Vec::from_iter(gaps), 0.0),
        results[0].compare(&results[1], metric)?.p < 0.05,
    ])
}

fn on_half(learner: Arc<dyn Learner>, half: usize) -> FnLearner {
    let columns = move |x: &Features| {
        let width = x.width() / 2;
        Features::from_matrix(
            x.matrix()
                .slice(s![.., half * width..(half + 1) * width])
                .to_owned(),
        )
    };
    FnLearner::new(format!("half {half}"), move |train| {
        let model = learner.fit(&train.with_features(columns(train.x())?)?)?;
        Ok(move |x: &Features| model.predict(&columns(x)?))
    })
}
