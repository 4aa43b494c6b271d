//! The `mlval score` commands that read a file of predictions.

use std::mem;

use mlval_core::Evaluation;
use mlval_data::{CsvFile, Labels, Task};

use super::ModelColumns;
use crate::commands::setup::{BASELINE, Setup};

impl Setup<'_> {
    /// One command for all models, and where it cannot take their scores, one for each that has some.
    pub(super) fn commands(
        &self,
        file: &CsvFile,
        evaluation: &Evaluation,
        models: &[ModelColumns<'_>],
    ) -> Vec<String> {
        let command = |models: &[ModelColumns<'_>], with_scores: bool| {
            let mut flags = vec![("--truth", "truth")];
            flags.extend(
                models
                    .iter()
                    .map(|model| ("--pred", &*model.prediction.name)),
            );
            if has_lookalikes(self.data().target().as_classes().map_or(&[], |c| c.names())) {
                flags.extend(
                    flags
                        .clone()
                        .into_iter()
                        .map(|(_, name)| ("--categorical", name)),
                );
            }
            let scores = models
                .iter()
                .flat_map(|model| &model.scores)
                .filter(|_| with_scores);
            flags.extend(scores.map(|column| ("--score", &*column.name)));
            flags.extend(self.row_flags(evaluation));
            let flags = flags.into_iter().flat_map(|(flag, value)| [flag, value]);
            let words = ["mlval", "score", file.name()].into_iter().chain(flags);
            shlex::Quoter::new()
                .allow_nul(true)
                .join(words)
                .unwrap_or_default()
        };
        let is_scored = |model: &ModelColumns<'_>| !model.scores.is_empty();
        let takes_scores = models.iter().all(is_scored)
            && (models.len() == 1 || self.data().task() == Task::Binary);
        if takes_scores || !models.iter().any(is_scored) {
            let command = command(models, takes_scores);
            return vec![format!("wrote the predictions; audit them with: {command}")];
        }
        let labels = command(models, false);
        let mut notes = vec![format!(
            "wrote the predictions; compare the models' labels with: {labels}"
        )];
        for model in models {
            let name = &model.prediction.name;
            if is_scored(model) && name != BASELINE {
                let command = command(std::slice::from_ref(model), true);
                notes.push(format!(
                    "audit the labels and scores of {name} with: {command}"
                ));
            }
        }
        notes
    }

    fn row_flags(&self, evaluation: &Evaluation) -> Vec<(&'static str, &str)> {
        let facts = self.data().facts();
        let mut flags = match self.data().task() {
            Task::Regression => vec![("--task", "regression")],
            _ => vec![("--task", "classification")],
        };
        flags.extend(self.positive().map(|label| ("--positive", label)));
        let mut seen = vec![false; self.data().rows()];
        let is_repeated = |&row: &usize| mem::replace(&mut seen[row], true);
        if facts.groups.is_some() {
            flags.push(("--group", "group"));
        } else if evaluation.tested_rows().iter().any(is_repeated) {
            // A row that several repeats tested is still one row's worth of evidence.
            flags.push(("--group", "row"));
        }
        if has_lookalikes(self.loaded.group_names()) {
            flags.push(("--categorical", "group"));
        }
        flags.extend(facts.weights.as_ref().map(|_| ("--weight", "weight")));
        flags
    }
}

/// Whether a reader would merge labels that differ only in their letter case or a number's spelling.
fn has_lookalikes(labels: &[String]) -> bool {
    Labels::new(labels.iter().map(|label| label.to_lowercase()))
        .levels()
        .len()
        < labels.len()
}
