//! The jobs that score fixed predictions.

use std::path::Path;

use anyhow::Result;
use mlval::metrics::{self, ConfusionMatrix, Outcomes, Sample, Scores, metric};
use mlval::stats::Bootstrap;
use serde_json::{Value, json};

use crate::data::uniform;
use crate::workload::{Job, write_array};

struct Ranked {
    truth: Vec<bool>,
    scores: Vec<f64>,
}

impl Ranked {
    /// Calibrated probabilities, so the classes are even and the AUC is about 5/6.
    fn new(rows: usize) -> Self {
        let scores: Vec<f64> = (0..rows).map(|row| uniform(0, row)).collect();
        let truth = (0..rows).map(|row| uniform(1, row) < scores[row]).collect();
        Self { truth, scores }
    }
}

pub fn roc_auc(rows: usize) -> Result<Box<dyn Job>> {
    Ok(Box::new(Ranked::new(rows)))
}

impl Job for Ranked {
    fn run(&self) -> Result<Vec<f64>> {
        Ok(vec![metrics::roc_auc(&self.truth, &self.scores)?])
    }

    fn export(&self, folder: &Path) -> Result<Value> {
        write_array(folder, "truth", &self.truth)?;
        write_array(folder, "scores", &self.scores)?;
        Ok(json!({}))
    }
}

struct Resampled {
    ranked: Ranked,
    replicates: usize,
}

/// The AUC, then the ends of its 95% percentile interval.
pub fn bootstrap_auc(rows: usize, replicates: usize) -> Result<Box<dyn Job>> {
    let ranked = Ranked::new(rows);
    Ok(Box::new(Resampled { ranked, replicates }))
}

impl Job for Resampled {
    fn run(&self) -> Result<Vec<f64>> {
        let Ranked { truth, scores } = &self.ranked;
        let codes: Vec<u32> = truth.iter().map(|&positive| positive.into()).collect();
        let predicted: Vec<u32> = scores.iter().map(|&p| (p > 0.5).into()).collect();
        let columns: Vec<f64> = scores.iter().flat_map(|&p| [1.0 - p, p]).collect();
        let outcomes = Outcomes::Classes {
            classes: 2,
            positive: 1,
            truth: &codes,
            predicted: &predicted,
            scores: Some(Scores {
                values: &columns,
                probabilities: true,
            }),
        };
        let sample = Sample {
            outcomes,
            weights: None,
        };
        let bootstrap = Bootstrap::new(0).replicates(self.replicates);
        let mut aucs = bootstrap.scores(&metric::RocAuc, &sample)?;
        aucs.sort_by(f64::total_cmp);
        let tail = aucs.len() / 40;
        let (low, high) = (aucs[tail], aucs[aucs.len() - 1 - tail]);
        Ok(vec![metrics::roc_auc(truth, scores)?, low, high])
    }

    /// Each side draws its own replicates, so the ends agree only to sampling error.
    fn tolerance(&self, place: usize) -> f64 {
        if place == 0 { 1e-9 } else { 0.0015 }
    }

    fn export(&self, folder: &Path) -> Result<Value> {
        self.ranked.export(folder)?;
        Ok(json!({ "replicates": self.replicates }))
    }
}

struct Labelled {
    truth: Vec<i64>,
    predicted: Vec<i64>,
}

/// The counts, row by row. A fifth of the predictions are guesses.
pub fn confusion(rows: usize, classes: u32) -> Result<Box<dyn Job>> {
    let label = |stream, row| (uniform(stream, row) * f64::from(classes)) as i64;
    let guessed = |row| uniform(2, row) < 0.2;
    Ok(Box::new(Labelled {
        truth: (0..rows).map(|row| label(0, row)).collect(),
        predicted: (0..rows)
            .map(|row| label(guessed(row).into(), row))
            .collect(),
    }))
}

impl Job for Labelled {
    fn run(&self) -> Result<Vec<f64>> {
        let matrix = ConfusionMatrix::new(&self.truth, &self.predicted)?;
        Ok(matrix.counts().concat())
    }

    fn export(&self, folder: &Path) -> Result<Value> {
        write_array(folder, "truth", &self.truth)?;
        write_array(folder, "predicted", &self.predicted)?;
        Ok(json!({}))
    }
}
