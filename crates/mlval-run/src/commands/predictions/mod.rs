//! `--predictions FILE`: out-of-fold predictions.

mod suggestion;

use std::iter::repeat_n;

use mlval_core::{Evaluation, Predictions};
use mlval_data::Target;
use mlval_report::{Finding, Overview};

use super::cell::push_number;
use super::setup::Setup;
use crate::Result;

/// Appends the cell of one prediction.
type Cell<'a> = dyn Fn(usize, &mut String) + 'a;

struct Column<'a> {
    name: String,
    cell: Box<Cell<'a>>,
}

impl<'a> Column<'a> {
    fn of_numbers(name: impl Into<String>, number: impl Fn(usize) -> f64 + 'a) -> Self {
        Self {
            name: name.into(),
            cell: Box::new(move |at, cell| push_number(cell, number(at))),
        }
    }

    fn of_labels(name: &str, codes: &'a [u32], labels: &'a [String]) -> Self {
        Self {
            name: name.to_owned(),
            cell: Box::new(|at, cell| cell.push_str(&labels[codes[at] as usize])),
        }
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
            let mut cells = vec![String::new(); columns.len()];
            (0..first.tested_rows().len()).try_for_each(|at| {
                for (column, cell) in columns.iter().zip(&mut cells) {
                    cell.clear();
                    (column.cell)(at, cell);
                }
                rows.row(&cells)
            })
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
            Column::of_numbers("row", |at| (self.loaded.source_rows[rows[at]] + 1) as f64),
            Column::of_numbers("fold", move |at| folds[at] as f64),
            match &facts.target {
                Target::Classes { codes, classes } => {
                    Column::of_labels("truth", codes, classes.names())
                }
                Target::Values(values) => Column::of_numbers("truth", |at| values[at]),
            },
        ];
        if let Some(groups) = &facts.groups {
            columns.push(Column::of_labels(
                "group",
                groups,
                self.loaded.group_names(),
            ));
        }
        if let Some(weights) = &facts.weights {
            columns.push(Column::of_numbers("weight", |at| weights[at]));
        }
        columns
    }
}

impl<'a> ModelColumns<'a> {
    fn new(name: &str, made: &'a Predictions, target: &'a Target) -> Self {
        let names = target
            .as_classes()
            .map_or(&[][..], |classes| classes.names());
        let prediction = match made {
            Predictions::Classes { labels, .. } => Column::of_labels(name, labels, names),
            Predictions::Values(values) => Column::of_numbers(name, |at| values[at]),
        };
        let scores = match made.scores().zip(target.as_classes()) {
            None => Vec::new(),
            Some((scores, classes)) => {
                let column = |heading: String, class: usize| {
                    Column::of_numbers(heading, move |at| scores.values[at * names.len() + class])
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
