//! `mlval split`: the folds that `validate` would use, in a file for any tool.

use std::path::Path;
use std::time::Instant;

use mlval_data::{CsvFile, Keys, Table, Target, Verbatim};
use mlval_report::{Overview, SplitReport};
use mlval_split::{Rows, Splits};

use super::cell::number;
use super::population::{Matched, Strata, keep};
use crate::catalogue::SplitSpec;
use crate::{Error, Result, Run};

const FOLD: &str = "fold";
const WEIGHT: &str = "population_weight";

impl Run {
    /// Writes the splits that [`validate`](Self::validate) would use to a CSV file. No target is
    /// needed.
    ///
    /// Where each row is tested once, the file has the input's rows and a column `fold`. Otherwise
    /// it has the columns `split`, `row` and `role`. Folds, splits and rows count from 1.
    ///
    /// ```
    /// # let folder = tempfile::tempdir().unwrap();
    /// # let out = folder.path().join("folds.csv");
    /// let report = mlval_run::Run::new("demo:iris").split("kfold k=5").write_splits(out)?;
    /// assert_eq!(report.splits, 5);
    /// # Ok::<(), mlval_run::Error>(())
    /// ```
    pub fn write_splits(&self, out: impl AsRef<Path>) -> Result<SplitReport> {
        let started = Instant::now();
        let spec = self.split.as_deref().map(SplitSpec::parse).transpose()?;
        let file = self.output(out.as_ref())?;
        let input = self.input.read_verbatim()?;
        let table = input.table();
        let roles = self.roles_with(spec.as_ref());
        let mut keys = table.keys(&roles)?;
        let rows_without_target = table.rows() - keys.source_rows.len();
        let weights = self.match_population(table, &mut keys)?;
        let splitter = SplitSpec::splitter_or_default(spec.as_ref(), keys.folds.as_deref())?;
        let splits = splitter.split(&layout(&keys), self.seed)?;

        let (out, rows) = (file.name().to_owned(), &keys.source_rows);
        let columns = if splits.is_partition() && splits.repeats() == 1 {
            let from = roles.fold.map(|name| table.column(&name)).transpose()?;
            let copy = RowCopy {
                adds_fold: from.is_none_or(|column| column.name() != FOLD),
                keeps_others: self.sample.is_none(),
                weights: weights.as_deref(),
            };
            copy.write(file, &input, &splits, rows)?
        } else {
            write_roles(&file, &splits, rows, weights.as_deref())?
        };
        let classes = keys.target.as_ref().and_then(Target::as_classes);
        Ok(SplitReport {
            split: splits.description().to_owned(),
            splits: splits.len(),
            out,
            columns: columns.into_iter().map(str::to_owned).collect(),
            overview: Overview {
                data: self.input.name(),
                task: (keys.target.as_ref()).map_or("none".to_owned(), |t| t.task().to_string()),
                rows: rows.len(),
                rows_without_target,
                target: keys.target_name.unwrap_or_default(),
                classes: classes.map_or(Vec::new(), |classes| classes.names().to_vec()),
                seed: self.seed,
                notes: keys.notes,
                seconds: started.elapsed().as_secs_f64(),
                ..Overview::default()
            },
        })
    }

    /// Cuts `keys` down to a sample, or returns weights.
    fn match_population(&self, table: &Table, keys: &mut Keys) -> Result<Option<Vec<f64>>> {
        let Some(strata) = Strata::read(self, table)? else {
            return Ok(None);
        };
        let rows = match strata.matched(
            self,
            &keys.source_rows,
            keys.weights.as_deref(),
            &mut keys.notes,
        )? {
            Matched::Weights(weights) => return Ok(Some(weights)),
            Matched::Sample(rows) => rows,
        };
        keep(&mut keys.source_rows, &rows);
        keys.target = keys.target.as_ref().map(|target| target.select(&rows));
        (keys.groups.iter_mut().chain(&mut keys.folds)).for_each(|codes| keep(codes, &rows));
        keys.times.iter_mut().for_each(|times| keep(times, &rows));
        Ok(None)
    }
}

fn layout(keys: &Keys) -> Rows<'_> {
    let rows = Rows {
        groups: keys.groups.as_deref(),
        times: keys.times.as_deref(),
        ..Rows::new(keys.source_rows.len())
    };
    match &keys.target {
        Some(Target::Classes { codes, .. }) => rows.with_strata(codes),
        Some(Target::Values(values)) => rows.with_values(values),
        None => rows,
    }
}

/// The input's rows, with more columns.
struct RowCopy<'a> {
    adds_fold: bool,
    /// Whether the rows that were not split stay, with empty new cells.
    keeps_others: bool,
    weights: Option<&'a [f64]>,
}

impl RowCopy<'_> {
    /// Returns the names of the new columns.
    fn write(
        &self,
        file: CsvFile,
        input: &Verbatim,
        splits: &Splits,
        source_rows: &[usize],
    ) -> Result<Vec<&'static str>> {
        let names = [self.adds_fold.then_some(FOLD), self.weights.map(|_| WEIGHT)];
        let names: Vec<&str> = names.into_iter().flatten().collect();
        let mut own = input.table().columns().map(|column| column.name());
        if let Some(name) = own.find(|name| names.contains(name)) {
            return Err(Error::Setting(format!(
                "the data has a column `{name}` already, and would get a second one; rename or remove it"
            )));
        }
        let mut place_and_fold = vec![None; input.table().rows()];
        for fold in 0..splits.len() {
            for &place in splits.test(fold) {
                place_and_fold[source_rows[place]] = Some((place, fold + 1));
            }
        }
        input.copy_to(file, &names, |row| match place_and_fold[row] {
            Some((place, fold)) => {
                let weight = self.weights.map(|weights| number(weights[place]));
                Some(
                    self.adds_fold
                        .then(|| fold.to_string())
                        .into_iter()
                        .chain(weight)
                        .collect(),
                )
            }
            None => self.keeps_others.then(|| vec![String::new(); names.len()]),
        })?;
        Ok(names)
    }
}

/// One line for each row of each split. Returns the names of the columns.
fn write_roles(
    file: &CsvFile,
    splits: &Splits,
    source_rows: &[usize],
    weights: Option<&[f64]>,
) -> Result<Vec<&'static str>> {
    let names: Vec<&str> = ["split", "row", "role"]
        .into_iter()
        .chain(weights.map(|_| WEIGHT))
        .collect();
    let rows: Vec<String> = source_rows
        .iter()
        .map(|row| (row + 1).to_string())
        .collect();
    let weights: Vec<String> = weights.into_iter().flatten().copied().map(number).collect();
    file.write(|lines| {
        lines.row(&names)?;
        for (index, split) in splits.iter().enumerate() {
            let index = (index + 1).to_string();
            for (role, places) in [
                ("train", split.train),
                ("valid", split.valid),
                ("test", split.test),
            ] {
                for place in places {
                    let weight = weights.get(place).map(String::as_str);
                    lines.row([&*index, &rows[place], role].into_iter().chain(weight))?;
                }
            }
        }
        Ok(())
    })?;
    Ok(names)
}
