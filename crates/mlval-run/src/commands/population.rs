//! `--population` and `--sample`: from the rows at hand to the shares that the user knows.

use mlval_data::{Labels, Loaded, Table};
use mlval_split::Population;

use crate::notation::Spec;
use crate::{Error, Result, Run};

/// The shares, and the stratum of each row of one table.
pub(super) struct Strata {
    population: Population,
    column: String,
    /// The strata that have a share come first.
    labels: Labels,
    shares: usize,
    lines: Vec<usize>,
}

/// Of the rows that were given, in their order.
pub(super) enum Matched {
    Weights(Vec<f64>),
    Sample(Vec<usize>),
}

impl Strata {
    pub fn read(run: &Run, table: &Table) -> Result<Option<Self>> {
        const EXAMPLE: &str = "--population 'sex female=0.5 male=0.5'";
        let Some(text) = &run.population else {
            let lone = format!("--sample needs the shares to match, as in {EXAMPLE}");
            return run
                .sample
                .as_ref()
                .map_or(Ok(None), |_| Err(Error::Setting(lone)));
        };
        let spec = Spec::parse(text)?;
        let share = |(label, share): &(String, String)| match share.parse() {
            Ok(share) => Ok((label.clone(), share)),
            Err(_) => Err(Error::Setting(format!(
                "the share of `{label}` must be a number, but is `{share}`; write it as in {EXAMPLE}"
            ))),
        };
        let shares: Vec<(String, f64)> = spec.settings.iter().map(share).collect::<Result<_>>()?;
        let names: Vec<String> = shares.iter().map(|(name, _)| name.clone()).collect();
        let column = table.column(&spec.name)?;
        Ok(Some(Self {
            population: Population::new(shares)?,
            column: column.name().to_owned(),
            labels: column.labels().aligned_to(&names),
            shares: names.len(),
            lines: table.lines().to_vec(),
        }))
    }

    /// Samples the given rows of the table if `run` asks for that, and else weighs them.
    pub fn matched(
        &self,
        run: &Run,
        rows: &[usize],
        weights: Option<&[f64]>,
        notes: &mut Vec<String>,
    ) -> Result<Matched> {
        let (strata, column) = (self.of(rows)?, &self.column);
        let size = match run.sample.as_deref() {
            None => {
                notes.push(format!(
                    "weighted the rows to match the shares of `{column}`"
                ));
                return Ok(Matched::Weights(self.population.weights(&strata, weights)?));
            }
            Some(_) if weights.is_some() => {
                return Err(Error::Setting(
                    "--sample matches shares of rows, which --weight would upset; leave one of the two out".into(),
                ));
            }
            Some("max") => None,
            Some(size) => Some(size.parse().map_err(|_| {
                Error::Setting(format!(
                    "--sample is `{size}`; give a number of rows, or max"
                ))
            })?),
        };
        let sample = self.population.sample(&strata, size, run.seed)?;
        notes.push(format!(
            "drew {} of {} rows to match the shares of `{column}`",
            sample.len(),
            rows.len()
        ));
        Ok(Matched::Sample(sample))
    }

    pub fn apply(&self, run: &Run, loaded: &mut Loaded) -> Result<()> {
        let weights = loaded.dataset.facts().weights.as_deref();
        loaded.dataset = match self.matched(run, &loaded.source_rows, weights, &mut loaded.notes)? {
            Matched::Weights(weights) => loaded.dataset.clone().with_weights(weights)?,
            Matched::Sample(rows) => {
                keep(&mut loaded.source_rows, &rows);
                loaded.folds.iter_mut().for_each(|folds| keep(folds, &rows));
                loaded.dataset.select(&rows)?
            }
        };
        Ok(())
    }

    fn of(&self, rows: &[usize]) -> Result<Vec<u32>> {
        let stratum = |&row: &usize| {
            let (code, column, line) = (self.labels.codes()[row], &self.column, self.lines[row]);
            match self.labels.levels().get(code as usize) {
                _ if (code as usize) < self.shares => Ok(code),
                Some(label) => Err(Error::Setting(format!(
                    "column `{column}` has `{label}` on line {line}, but --population gives it no share; add one, which may be 0"
                ))),
                None => Err(Error::Setting(format!(
                    "column `{column}` has no value on line {line}, but --population needs one in each row; fill it in or remove the row"
                ))),
            }
        };
        rows.iter().map(stratum).collect()
    }
}

pub(super) fn keep<T: Copy>(all: &mut Vec<T>, rows: &[usize]) {
    *all = rows.iter().map(|&row| all[row]).collect();
}
