//! What a search makes of pure noise, on which every candidate's true score is one half.

use anyhow::Result;
use mlval_core::CrossValidation;
use mlval_data::Dataset;
use mlval_search::Search;

use super::scenarios::noise_searches;
use super::table::{Table, percent};
use super::{Options, mean, share, simulate};

const CHANCE: f64 = 0.5;
const MOST_BIAS: f64 = 0.02;

pub fn study(options: &Options) -> Result<Table> {
    let mut table = Table::new(&[
        "Search on noise",
        "Winner's own score",
        "Honest estimate",
        "Its interval covers",
    ]);
    for scenario in noise_searches()
        .iter()
        .filter(|s| options.wants("searches", &s.name))
    {
        let search = Search::grid(scenario.candidates.clone()).metric(scenario.metric.clone());
        let run = |data: &Dataset, seed| {
            let tuning = search.run(&CrossValidation::default().seed(seed), data)?;
            Ok((tuning.scores[tuning.best].clone()?, tuning.honest()?))
        };
        let runs = simulate(options.seeds(), (scenario.world, scenario.rows), run)?;
        let own = mean(&runs, |(own, _)| *own);
        let honest = mean(&runs, |(_, honest)| honest.value);
        let covered = share(&runs, |(_, honest)| {
            honest.interval.as_ref().is_ok_and(|i| i.contains(CHANCE))
        });
        let cells = [
            scenario.name.clone(),
            format!("{own:.3}"),
            format!("{honest:.3}"),
            percent(covered),
        ];
        table.row(
            &cells,
            (honest - CHANCE).abs() <= MOST_BIAS && own - CHANCE > MOST_BIAS,
        );
    }
    Ok(table)
}
