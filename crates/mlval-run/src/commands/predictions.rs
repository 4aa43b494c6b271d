//! `--predictions FILE`: out-of-fold predictions, and the `mlval score` command that reads them.

use std::collections::HashSet;
use std::iter::repeat_n;

use mlval_core::{Evaluation, Predictions};
use mlval_data::{CsvFile, Target, Task};
use mlval_report::{Finding, Overview};

use super::setup::{BASELINE, Setup};
use crate::Result;

/// A heading, and the cell for each prediction.
struct Column<'a> {
    name: String,
    cell: Box<dyn Fn(usize) -> String + 'a>,
}

impl<'a> Column<'a> {
    fn new(name: impl Into<String>, cell: impl Fn(usize) -> String + 'a) -> Self {
        let (name, cell) = (name.into(), Box::new(cell));
        Self { name, cell }
    }
}

struct ModelColumns<'a> {
    prediction: Column<'a>,
    /// The positive class's of two, or one for each of more classes.
    scores: Vec<Column<'a>>,
}

impl Setup<'_> {
    /// Writes the predictions of `evaluations`, which share their splits, if a file was asked for.
    /// Returns notes for the user.
    pub fn write_predictions(&self, evaluations: &[Evaluation]) -> Result<Vec<String>> {
        let (Some(file), Some(first)) = (&self.predictions, evaluations.first()) else {
            return Ok(Vec::new());
        };
        let made: Vec<(&str, Predictions)> = (evaluations.iter())
            .filter_map(|model| Some((model.name(), model.predictions().ok()?)))
            .collect();
        let models: Vec<ModelColumns<'_>> = (made.iter())
            .map(|(name, made)| ModelColumns::new(name, made, self.data().target()))
            .collect();
        let facts = self.row_columns(first);
        let of_models = models
            .iter()
            .flat_map(|m| [&m.prediction].into_iter().chain(&m.scores));
        let columns: Vec<&Column<'_>> = facts.iter().chain(of_models).collect();
        file.write(|rows| {
            rows.row(columns.iter().map(|column| &column.name))?;
            (0..first.tested_rows().len())
                .try_for_each(|at| rows.row(columns.iter().map(|column| (column.cell)(at))))
        })?;
        Ok(self.commands(file, first, &models))
    }

    /// [`write_predictions`](Self::write_predictions) for the winner of a search.
    pub fn write_winner(&self, winner: &Evaluation) -> Result<Vec<String>> {
        let mut notes = self.write_predictions(std::slice::from_ref(winner))?;
        if !notes.is_empty() {
            notes.push("these predictions flatter the winner, because it was picked for them; `mlval validate` with the same --model writes ones that do not".to_owned());
        }
        Ok(notes)
    }

    /// The overview, with the notes about a file that was written.
    pub fn overview_with(&self, notes: Vec<String>, findings: Vec<Finding>) -> Overview {
        let mut overview = self.overview(findings);
        overview.notes.extend(notes);
        overview
    }

    fn row_columns<'a>(&'a self, evaluation: &'a Evaluation) -> Vec<Column<'a>> {
        let (rows, facts, splits) = (
            evaluation.tested_rows(),
            evaluation.tested_facts(),
            evaluation.splits(),
        );
        let fold = |index: usize| repeat_n(index + 1, splits.test(index).len());
        let folds: Vec<usize> = (0..splits.len()).flat_map(fold).collect();
        let mut columns = vec![
            Column::new("row", |at| {
                (self.loaded.source_rows[rows[at]] + 1).to_string()
            }),
            Column::new("fold", move |at| folds[at].to_string()),
            Column::new("truth", |at| match &facts.target {
                Target::Classes { codes, classes } => classes.names()[codes[at] as usize].clone(),
                Target::Values(values) => number(values[at]),
            }),
        ];
        if let Some(groups) = &facts.groups {
            let names = self.loaded.group_names();
            columns.push(Column::new("group", |at| {
                names[groups[at] as usize].clone()
            }));
        }
        if let Some(weights) = &facts.weights {
            columns.push(Column::new("weight", |at| number(weights[at])));
        }
        columns
    }

    /// One command for all models, and where it cannot take their scores, one for each that has some.
    fn commands(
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
        let mut flags = match facts.target.as_classes() {
            Some(classes) if classes.len() == 2 => vec![
                ("--task", "classification"),
                ("--positive", &*classes.names()[classes.positive()]),
            ],
            Some(_) => vec![("--task", "classification")],
            None => vec![("--task", "regression")],
        };
        let mut seen = HashSet::new();
        if facts.groups.is_some() {
            flags.push(("--group", "group"));
        } else if !evaluation.tested_rows().iter().all(|row| seen.insert(row)) {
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

impl<'a> ModelColumns<'a> {
    fn new(name: &str, made: &'a Predictions, target: &'a Target) -> Self {
        let names = target
            .as_classes()
            .map_or(&[][..], |classes| classes.names());
        let prediction = Column::new(name, move |at| match made {
            Predictions::Classes { labels, .. } => names[labels[at] as usize].clone(),
            Predictions::Values(values) => number(values[at]),
        });
        let scores = match made.scores().zip(target.as_classes()) {
            None => Vec::new(),
            Some((scores, classes)) => {
                let column = |heading: String, class: usize| {
                    Column::new(heading, move |at| {
                        number(scores.values[at * names.len() + class])
                    })
                };
                match names.len() {
                    2 => vec![column(format!("{name} score"), classes.positive())],
                    count => (0..count)
                        .map(|class| column(format!("{name} score:{}", names[class]), class))
                        .collect(),
                }
            }
        };
        Self { prediction, scores }
    }
}

/// The shortest text that reads back as the same number.
pub(super) fn number(value: f64) -> String {
    match value.abs() {
        0.0 | 1e-5..1e15 => value.to_string(),
        _ => format!("{value:e}"),
    }
}

/// Whether a reader would merge labels that differ only in their letter case.
fn has_lookalikes(labels: &[String]) -> bool {
    let mut seen = HashSet::new();
    !labels.iter().all(|label| seen.insert(label.to_lowercase()))
}
