//! The job of every model workload: score each candidate of a grid on fixed folds.

use std::path::Path;

use anyhow::{Context, Result};
use mlval::CrossValidation;
use mlval::data::{Dataset, Target};
use mlval::run::catalogue;
use mlval::search::{self, Search};
use mlval::split::{FromColumn, KFold, Splitter};
use serde_json::{Map, Value, json};

use crate::data::Data;
use crate::workload::{Job, write_array};

pub struct Grid {
    pub data: Dataset,
    fold_of_row: Vec<u32>,
    model: &'static str,
    metric: &'static str,
    tolerance: f64,
}

/// `model` and `metric` are in the notation of the command line.
pub fn grid(
    data: Data,
    folds: usize,
    model: &'static str,
    metric: &'static str,
    tolerance: f64,
) -> Result<Box<dyn Job>> {
    Ok(Box::new(Grid::new(data, folds, model, metric, tolerance)?))
}

impl Grid {
    pub fn new(
        data: Data,
        folds: usize,
        model: &'static str,
        metric: &'static str,
        tolerance: f64,
    ) -> Result<Self> {
        let data = data.generate()?;
        let splits = KFold::new(folds).split(&mlval::Training::from(&data).layout(), 0)?;
        let mut fold_of_row = vec![0; data.rows()];
        for fold in 0..folds {
            for &row in splits.test(fold) {
                fold_of_row[row] = fold as u32;
            }
        }
        Ok(Self {
            data,
            fold_of_row,
            model,
            metric,
            tolerance,
        })
    }

    pub fn validation(&self) -> CrossValidation {
        CrossValidation::new(FromColumn::new(self.fold_of_row.clone()))
    }

    pub fn search(&self) -> Result<Search> {
        Ok(Search::grid(catalogue::model(self.model)?).metric(catalogue::metric(self.metric)?))
    }
}

impl Job for Grid {
    fn run(&self) -> Result<Vec<f64>> {
        let tuning = self.search()?.run(&self.validation(), &self.data)?;
        Ok(tuning.scores.into_iter().collect::<Result<_, _>>()?)
    }

    fn tolerance(&self, _place: usize) -> f64 {
        self.tolerance
    }

    fn export(&self, folder: &Path) -> Result<Value> {
        let x = self.data.features().as_slice();
        write_array(folder, "x", x.context("the features are not row-major")?)?;
        match self.data.target() {
            Target::Classes { codes, .. } => {
                let labels: Vec<i64> = codes.iter().map(|&code| code.into()).collect();
                write_array(folder, "y", &labels)?;
            }
            Target::Values(values) => write_array(folder, "y", values)?,
        }
        write_array(folder, "fold", &self.fold_of_row)?;
        let candidates = catalogue::model(self.model)?.grid()?;
        let candidates: Vec<Map<_, _>> = (candidates.iter())
            .map(|candidate| candidate.params.iter().map(setting).collect())
            .collect();
        Ok(json!({ "metric": self.metric, "candidates": candidates }))
    }

    fn command(&self) -> Option<Vec<&str>> {
        let data = ["tune", "data.csv", "--target", "y", "--json"];
        let split = ["--split", "column name=fold"];
        let job = ["--model", self.model, "--metric", self.metric];
        Some([&data[..], &split, &job].concat())
    }
}

/// Whole numbers become integers, since scikit-learn takes no float for a count.
fn setting((name, value): (&str, &search::Value)) -> (String, Value) {
    let value = match value {
        search::Value::Number(whole) if whole.fract() == 0.0 => json!(*whole as i64),
        search::Value::Number(number) => json!(number),
        search::Value::Text(text) => json!(text),
    };
    (name.to_owned(), value)
}
