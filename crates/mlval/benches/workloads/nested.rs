//! Nested cross-validation of a grid, with the same inner folds as the peer's.

use std::path::Path;

use anyhow::Result;
use mlval::search::Tuned;
use mlval::split::{FromColumn, Rows, Splits, Splitter};
use serde_json::Value;

use crate::data::Data;
use crate::grid::Grid;
use crate::workload::Job;

const FOLDS: usize = 5;

struct Nested(Grid);

/// Deals the rows into folds.
struct InTurn;

impl Splitter for InTurn {
    fn split(&self, rows: &Rows<'_>, seed: u64) -> mlval::split::Result<Splits> {
        let folds = (0..rows.count).map(|row| (row % FOLDS) as u32);
        FromColumn::new(folds.collect()).split(rows, seed)
    }
}

pub fn nested(data: Data, model: &'static str, tolerance: f64) -> Result<Box<dyn Job>> {
    let grid = Grid::new(data, FOLDS, model, "accuracy", tolerance)?;
    Ok(Box::new(Nested(grid)))
}

impl Job for Nested {
    fn run(&self) -> Result<Vec<f64>> {
        let tuned = Tuned::new(self.0.search()?).inner(InTurn);
        let validation = self.0.validation().training_scores(false);
        let evaluation = validation.run(&tuned, &self.0.data)?;
        Ok(vec![evaluation.score(&mlval::metrics::metric::Accuracy)?])
    }

    fn tolerance(&self, place: usize) -> f64 {
        self.0.tolerance(place)
    }

    fn export(&self, folder: &Path) -> Result<Value> {
        self.0.export(folder)
    }
}
