//! The truth and each model's predictions, and the rule that decides the task.

use mlval_data::{TableColumn, Target, Task, TaskKind};
use mlval_metrics::{Outcomes, Sample, Scores};

use super::classification;
use super::sheet::Sheet;
use crate::{Error, Result, Scoring};

pub struct Answers {
    pub truth: Target,
    /// At least one.
    pub models: Vec<Model>,
}

#[derive(Default)]
pub struct Model {
    pub name: String,
    /// How its columns were read, in words.
    pub description: String,
    /// Placeholders, unless it `has_labels`.
    pub labels: Vec<u32>,
    pub has_labels: bool,
    /// Predicted values, or a score for each row and class, or nothing.
    pub numbers: Vec<f64>,
    pub has_probabilities: bool,
}

impl Answers {
    pub fn read(scoring: &Scoring, sheet: &mut Sheet<'_>) -> Result<Self> {
        let predictions = sheet.columns("--pred", &scoring.predictions)?;
        let scores = sheet.columns("--score", &scoring.scores)?;
        if predictions.is_empty() && scores.is_empty() {
            return Err(Error::Setting(
                "name the predictions: --pred COL for labels or numbers, --score COL for scores or probabilities".into(),
            ));
        }
        let task = scoring
            .task
            .map_or_else(|| guess_task(scoring, sheet, &predictions), Ok)?;
        if task == TaskKind::Classification {
            return classification::read(scoring, sheet, &predictions, &scores);
        }
        let for_classes = [
            ("--score", !scores.is_empty()),
            ("--positive", scoring.positive.is_some()),
            ("--threshold", scoring.threshold.is_some()),
        ];
        if let Some((flag, _)) = for_classes.iter().find(|(_, given)| *given) {
            return Err(Error::Setting(format!(
                "{flag} is for classes, but the task is regression; give predicted numbers with --pred alone, or use --task classification"
            )));
        }
        let model = |&column: &TableColumn<'_>| {
            Ok(Model {
                name: column.name().to_owned(),
                description: format!("numbers in {}", column.name()),
                numbers: sheet.numbers(column, "prediction")?,
                ..Model::default()
            })
        };
        Ok(Self {
            truth: Target::values(sheet.numbers(sheet.truth, "truth")?)?,
            models: predictions.iter().map(model).collect::<Result<_>>()?,
        })
    }

    pub fn task(&self) -> Task {
        self.truth.task()
    }

    pub fn classes(&self) -> &[String] {
        self.truth
            .as_classes()
            .map_or(&[], |classes| classes.names())
    }

    pub fn sample<'a>(&'a self, model: &'a Model, weights: Option<&'a [f64]>) -> Sample<'a> {
        let outcomes = match &self.truth {
            Target::Values(truth) => Outcomes::Values {
                truth,
                predicted: &model.numbers,
            },
            Target::Classes { codes, classes } => Outcomes::Classes {
                classes: classes.len(),
                positive: classes.positive(),
                truth: codes,
                predicted: &model.labels,
                scores: (!model.numbers.is_empty()).then_some(Scores {
                    values: &model.numbers,
                    probabilities: model.has_probabilities,
                }),
            },
        };
        Sample { outcomes, weights }
    }
}

/// A few whole numbers may be classes or counts; the predictions tell which.
fn guess_task(
    scoring: &Scoring,
    sheet: &mut Sheet<'_>,
    predictions: &[TableColumn<'_>],
) -> Result<TaskKind> {
    if !sheet.truth.is_numeric()? {
        return Ok(TaskKind::Classification);
    }
    let has_fractions = |numbers: &[f64]| numbers.iter().any(|number| number.fract() != 0.0);
    if !scoring.scores.is_empty() && !has_fractions(&sheet.truth.numbers()?) {
        return Ok(TaskKind::Classification);
    }
    if sheet.truth.suggests_regression()? {
        return Ok(TaskKind::Regression);
    }
    let is_fractional = |column: &&TableColumn<'_>| {
        sheet
            .numbers(**column, "prediction")
            .is_ok_and(|n| has_fractions(&n))
    };
    let (truth, count) = (sheet.truth.name(), sheet.truth.labels().levels().len());
    match predictions
        .iter()
        .find(is_fractional)
        .map(|column| column.name())
    {
        Some(name) if count <= 2 => Err(Error::Setting(format!(
            "column `{name}` has fractions, but the truth looks like classes; give it as --score if it holds scores, or use --task regression"
        ))),
        Some(name) => {
            sheet.notes.push(format!(
                "`{truth}` is read as numbers, because `{name}` has fractions"
            ));
            Ok(TaskKind::Regression)
        }
        None => {
            if count > 2 {
                sheet.notes.push(format!(
                    "the {count} whole numbers in `{truth}` are read as classes; --task regression reads them as amounts"
                ));
            }
            Ok(TaskKind::Classification)
        }
    }
}
