//! How often the default interval holds the score, on fresh rows, of the model fitted on all rows.

use anyhow::Result;
use mlval_core::{Estimate, Features, Training};
use mlval_data::Dataset;
use mlval_split::derive_seed;

use super::scenarios::Scenario;
use super::table::{Table, percent};
use super::world::{Noise, World};
use super::{Options, mean, share, simulate, usual_interval_holds};

/// Fresh rows per row of data. Their noise adds about 2% to the estimate's squared error.
const FRESH: usize = 50;
/// With heavy tails the noise of a mean square falls only with the cube root of the rows.
const FRESH_FOR_HEAVY_TAILS: usize = 1000;
/// So many runs share their fresh rows, which are dear to draw.
const BATCH: u64 = 50;
const WIDEST_MEDIAN: f64 = 1.35;

#[derive(Clone, Copy, PartialEq)]
pub enum Demand {
    /// Covers 93%, and the median width over all scenarios is at most [`WIDEST_MEDIAN`].
    Tight,
    /// Covers this share of runs. A withheld interval is a miss.
    Covers(f64),
    /// Shows an interval that misses in at most 5% of runs.
    SeldomWrong,
}

struct Run {
    estimate: Estimate,
    truth: f64,
}

pub fn study(
    options: &Options,
    section: &str,
    scenarios: Vec<Scenario>,
    demand: Demand,
) -> Result<Table> {
    let title = format!("Scenario ({section})");
    let mut table = Table::new(&[
        &title,
        "Usual covers",
        "Ours covers",
        "Withheld",
        "Width over ideal",
    ]);
    let mut widths = Vec::new();
    for scenario in scenarios.iter().filter(|s| options.wants(section, &s.name)) {
        let runs = runs(options, scenario)?;
        let covered = share(&runs, Run::is_covered);
        let withheld = share(&runs, |run| run.estimate.interval.is_err());
        let width = width_over_ideal(&runs);
        widths.extend(width);
        let met = match demand {
            Demand::Tight => covered >= 0.93,
            Demand::Covers(least) => covered >= least,
            Demand::SeldomWrong => covered + withheld >= 0.95,
        };
        let cells = [
            scenario.name.clone(),
            percent(share(&runs, Run::is_covered_by_usual)),
            percent(covered),
            percent(withheld),
            width.map_or(String::new(), |width| format!("{width:.2}")),
        ];
        table.row(&cells, met);
    }
    if demand == Demand::Tight && widths.len() == scenarios.len() {
        widths.sort_by(f64::total_cmp);
        let median = widths[(widths.len() - 1) / 2].midpoint(widths[widths.len() / 2]);
        let cells = ["median", "", "", "", &format!("{median:.2}")].map(String::from);
        table.row(&cells, median <= WIDEST_MEDIAN);
    }
    Ok(table)
}

fn runs(options: &Options, scenario: &Scenario) -> Result<Vec<Run>> {
    const POPULATION: u64 = 0xF2E5;
    let Scenario { world, rows, .. } = *scenario;
    let fresh_rows = rows
        * match world {
            World::Sum {
                noise: Noise::HeavyTailed,
                ..
            } => FRESH_FOR_HEAVY_TAILS,
            _ => FRESH,
        };
    let (seeds, mut runs) = (options.seeds(), Vec::new());
    for first in seeds.clone().step_by(BATCH as usize) {
        let fresh = world.draw(fresh_rows, derive_seed(first, POPULATION))?;
        let x = Features::from(&fresh);
        let run = |data: &Dataset, seed| {
            let evaluation = scenario.validation(seed).run(&*scenario.learner, data)?;
            let model = scenario
                .learner
                .fit(&Training::from(data).with_seed(seed))?;
            Ok(Run {
                estimate: evaluation.estimate(&scenario.metric)?,
                truth: scenario
                    .metric
                    .score(&model.predict(&x)?.beside(fresh.facts())?)?,
            })
        };
        runs.extend(simulate(
            first..seeds.end.min(first + BATCH),
            (world, rows),
            run,
        )?);
    }
    Ok(runs)
}

impl Run {
    fn is_covered(&self) -> bool {
        (self.estimate.interval.as_ref()).is_ok_and(|interval| interval.contains(self.truth))
    }

    fn is_covered_by_usual(&self) -> bool {
        let folds: Vec<f64> = self.estimate.folds.iter().flatten().copied().collect();
        usual_interval_holds(&folds, self.truth)
    }
}

/// The mean width over 3.92 times the root mean square of the estimate's error.
fn width_over_ideal(runs: &[Run]) -> Option<f64> {
    let shown = Vec::from_iter(runs.iter().flat_map(|run| &run.estimate.interval));
    let ideal = 3.92 * mean(runs, |run| (run.estimate.value - run.truth).powi(2)).sqrt();
    (!shown.is_empty()).then(|| mean(&shown, |interval| interval.width()) / ideal)
}
