//! Simulations whose truth is known: do the intervals cover, and are the tests and searches honest?

mod comparisons;
mod intervals;
mod scenarios;
mod searches;
mod table;
mod world;

use std::ops::Range;

use anyhow::{Result, ensure};
use mlval_core::CrossValidation;
use mlval_data::Dataset;
use mlval_split::{KFold, derive_seed};
use rayon::prelude::*;

use intervals::Demand;
use scenarios::Scenario;
use world::World;

/// Check by simulation that intervals cover, and that comparisons and searches are honest
#[derive(clap::Args)]
pub struct Options {
    /// Runs only the scenarios whose `section/name` contains one of these. The sections are
    /// ordinary, hard, further, unbounded, comparisons and searches
    filters: Vec<String>,

    /// Simulated data sets per scenario
    #[arg(long, default_value_t = 2000, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,

    /// The first run's seed. Tune a method on seeds below 1,000,000, so that the default stays a fair test
    #[arg(long, default_value_t = 1_000_000)]
    seed: u32,
}

pub fn run(options: &Options) -> Result<()> {
    let tables = [
        intervals::study(options, "ordinary", scenarios::ordinary(), Demand::Tight)?,
        intervals::study(options, "hard", scenarios::hard(), Demand::Covers(0.90))?,
        intervals::study(
            options,
            "further",
            scenarios::further(),
            Demand::Covers(0.93),
        )?,
        intervals::study(
            options,
            "unbounded",
            scenarios::unbounded(),
            Demand::SeldomWrong,
        )?,
        comparisons::study(options)?,
        searches::study(options)?,
    ];
    ensure!(
        tables.iter().any(|table| !table.is_empty()),
        "no scenario matches {:?}; try a section, such as `ordinary`",
        options.filters
    );
    let missed: usize = tables.iter().map(table::Table::missed).sum();
    ensure!(missed == 0, "targets missed: {missed}");
    Ok(())
}

impl Options {
    fn wants(&self, section: &str, name: &str) -> bool {
        let path = format!("{section}/{name}");
        self.filters.is_empty() || self.filters.iter().any(|filter| path.contains(filter))
    }

    fn seeds(&self) -> Range<u64> {
        self.seed.into()..u64::from(self.seed) + u64::from(self.runs)
    }
}

/// Calls `run` with each seed and a data set of its own.
fn simulate<T: Send>(
    seeds: Range<u64>,
    (world, rows): (World, usize),
    run: impl Fn(&Dataset, u64) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    const DATA: u64 = 0xDA7A;
    let run = |seed| run(&world.draw(rows, derive_seed(seed, DATA))?, seed);
    seeds.into_par_iter().map(run).collect()
}

impl Scenario {
    fn validation(&self, seed: u64) -> CrossValidation {
        let chosen = |(k, repeats)| CrossValidation::new(KFold::new(k).repeats(repeats));
        self.folds.map(chosen).unwrap_or_default().seed(seed)
    }
}

fn mean<T>(items: &[T], value: impl Fn(&T) -> f64) -> f64 {
    items.iter().map(value).sum::<f64>() / items.len() as f64
}

fn share<T>(items: &[T], holds: impl Fn(&T) -> bool) -> f64 {
    mean(items, |item| f64::from(holds(item)))
}

/// Whether the usual interval, the folds' mean ± 1.96·sd/√K, holds `value`.
fn usual_interval_holds(folds: &[f64], value: f64) -> bool {
    let centre = mean(folds, |&fold| fold);
    let squared_error = mean(folds, |fold| (fold - centre).powi(2)) / (folds.len() as f64 - 1.0);
    (value - centre).abs() <= 1.96 * squared_error.sqrt()
}
