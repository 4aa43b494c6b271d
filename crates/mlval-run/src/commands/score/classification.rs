//! Columns of labels and scores in, models out.

use mlval_data::{Classes, TableColumn, Target};
use mlval_metrics::metric::Brier;
use mlval_metrics::{Metric, Outcomes, Sample, Scores};

use super::answers::{Answers, Model};
use super::classes::{all_labels, counterpart, further_classes, named_class, positive_class};
use super::sheet::{Sheet, some_of};
use crate::{Error, Result, Scoring};

const USUAL_THRESHOLD: f64 = 0.5;

struct ScoreColumn<'a> {
    column: TableColumn<'a>,
    values: Vec<f64>,
}

pub fn read(
    scoring: &Scoring,
    sheet: &mut Sheet<'_>,
    predictions: &[TableColumn<'_>],
    score_columns: &[TableColumn<'_>],
) -> Result<Answers> {
    let truth = sheet.labels(sheet.truth, "truth")?;
    let predicted = (predictions.iter())
        .map(|&column| Ok((column, sheet.labels(column, "prediction")?)))
        .collect::<Result<Vec<_>>>()?;
    let scores = (score_columns.iter())
        .map(|&column| {
            Ok(ScoreColumn {
                column,
                values: sheet.numbers(column, "score")?,
            })
        })
        .collect::<Result<Vec<_>>>()?;

    let mut names = all_labels(sheet, &truth, &predicted)?;
    names.extend(classes_only_scored(
        &Classes::named(&names),
        &scores,
        &mut sheet.notes,
    ));
    if let [only] = &names[..] {
        names.push(counterpart(only, scoring.positive.as_deref()));
    }
    if let [only] = truth.levels() {
        sheet.notes.push(format!(
            "the truth is `{only}` on every row, so scores that need another class are undefined"
        ));
    }
    let mut classes = Classes::named(&names);
    let true_classes = truth.levels().len();
    let codes = truth.aligned_to(classes.names()).codes().to_vec();
    check_flags(scoring, &names, true_classes)?;

    let scored = if classes.len() == 2 {
        let positive =
            positive_class(scoring.positive.as_deref(), &classes, &codes, score_columns)?;
        classes = classes.with_positive(&classes.names()[positive])?;
        of_two_classes(scores, &classes, scoring.threshold, &mut sheet.notes)
    } else if scores.is_empty() {
        Vec::new()
    } else {
        vec![of_many_classes(&scores, &classes, &mut sheet.notes)?]
    };
    let labelled = predicted.into_iter().map(|(column, labels)| Model {
        name: column.name().to_owned(),
        description: format!("labels in {}", column.name()),
        labels: labels.aligned_to(classes.names()).codes().to_vec(),
        has_labels: true,
        ..Model::default()
    });
    let models = join(labelled.collect(), scored)?;
    Ok(Answers {
        truth: Target::Classes { codes, classes },
        models,
    })
}

/// `names` starts with the truth's classes.
fn check_flags(scoring: &Scoring, names: &[String], true_classes: usize) -> Result<()> {
    let refuse = |problem: String| Err(Error::Setting(problem));
    match scoring.threshold {
        Some(threshold) if !threshold.is_finite() => {
            return refuse(format!("--threshold is {threshold}; give a finite number"));
        }
        Some(_) if !scoring.predictions.is_empty() => {
            return refuse("--threshold makes labels from a --score, but --pred gives them already; leave one of the two out".into());
        }
        _ => {}
    }
    let flag = match (&scoring.positive, scoring.threshold) {
        _ if names.len() == 2 => return Ok(()),
        (None, None) => return Ok(()),
        (Some(_), _) => "--positive",
        (None, Some(_)) => "--threshold",
    };
    refuse(match true_classes {
        ..=2 => format!(
            "{flag} needs two classes, but the predictions add {} to the truth's {}; correct those rows, or leave {flag} out to count them as wrong",
            some_of(&names[true_classes..]),
            some_of(&names[..true_classes])
        ),
        _ => format!(
            "{flag} needs two classes, but there are {}; leave it out",
            names.len()
        ),
    })
}

/// If each class has its column, the other columns are classes too, provided that all together sum
/// to 1, or that their names leave no other reading.
fn classes_only_scored(
    known: &Classes,
    scores: &[ScoreColumn<'_>],
    notes: &mut Vec<String>,
) -> Vec<String> {
    let columns = Vec::from_iter(scores.iter().map(|score| score.column));
    let (names, is_certain) = further_classes(&columns, known);
    let all: Vec<&ScoreColumn<'_>> = scores.iter().collect();
    if names.is_empty()
        || scores.len() != known.len() + names.len()
        || !(is_certain || are_probabilities(&row_by_row(&all), all.len()))
    {
        return Vec::new();
    }
    notes.push(format!(
        "{}: read as classes that have scores but no row",
        some_of(&names)
    ));
    names
}

/// A model for each column; but a column for each of the two classes makes one model.
fn of_two_classes(
    mut scores: Vec<ScoreColumn<'_>>,
    classes: &Classes,
    threshold: Option<f64>,
    notes: &mut Vec<String>,
) -> Vec<Model> {
    let class_of = |score: &ScoreColumn<'_>| named_class(score.column, classes);
    if let [a, b] = &scores[..]
        && class_of(a).zip(class_of(b)).is_some_and(|(a, b)| a != b)
    {
        if !are_probabilities(&row_by_row(&[a, b]), 2) {
            notes.push(
                "the two classes' scores do not sum to 1; only the positive class's column is used"
                    .into(),
            );
        }
        scores.retain(|score| class_of(score) == Some(classes.positive()));
    }
    let model = |score: &ScoreColumn<'_>| {
        let class = class_of(score).unwrap_or(classes.positive());
        let (name, label) = (score.column.name(), &classes.names()[class]);
        let has_probabilities = score.values.iter().all(|value| (0.0..=1.0).contains(value));
        let threshold = threshold.or(has_probabilities.then_some(USUAL_THRESHOLD));
        let both = |&value: &f64| {
            let other = if has_probabilities {
                1.0 - value
            } else {
                -value
            };
            if class == 0 {
                [value, other]
            } else {
                [other, value]
            }
        };
        let answer = |&value: &f64| match threshold.is_some_and(|threshold| value >= threshold) {
            true => class as u32,
            false => 1 - class as u32,
        };
        Model {
            name: name.to_owned(),
            description: match threshold {
                Some(threshold) => format!("'{label}' when {name} >= {threshold}"),
                None => format!(
                    "a higher {name} means '{label}'. It is not a probability, so only its ranking is scored; --threshold gives the mistakes, accuracy and the rest."
                ),
            },
            labels: score.values.iter().map(answer).collect(),
            has_labels: threshold.is_some(),
            numbers: score.values.iter().flat_map(both).collect(),
            has_probabilities,
        }
    };
    scores.iter().map(model).collect()
}

fn of_many_classes(
    scores: &[ScoreColumn<'_>],
    classes: &Classes,
    notes: &mut Vec<String>,
) -> Result<Model> {
    let rule = |problem: String| {
        Error::Setting(format!(
            "{problem}; for the {} classes {}, give one --score column each, named like `{2}` or `p_{2}`",
            classes.len(),
            some_of(classes.names()),
            classes.names()[0]
        ))
    };
    let mut of_class = vec![None; classes.len()];
    for score in scores {
        let name = score.column.name();
        let class = named_class(score.column, classes)
            .ok_or_else(|| rule(format!("column `{name}` is named after no class")))?;
        if of_class[class].replace(score).is_some() {
            return Err(rule(format!(
                "class `{}` has two columns",
                classes.names()[class]
            )));
        }
    }
    let ordered = (of_class.into_iter().zip(classes.names()))
        .map(|(score, class)| score.ok_or_else(|| rule(format!("class `{class}` has no column"))))
        .collect::<Result<Vec<_>>>()?;
    let numbers = row_by_row(&ordered);
    let has_probabilities = are_probabilities(&numbers, classes.len());
    if !has_probabilities {
        notes.push(
            "the scores are not probabilities that sum to 1, so only their ranking is scored"
                .into(),
        );
    }
    let highest = |row: &[f64]| {
        (0..row.len()).fold(
            0,
            |best, class| if row[class] > row[best] { class } else { best },
        ) as u32
    };
    let names: Vec<&str> = scores.iter().map(|score| score.column.name()).collect();
    Ok(Model {
        name: some_of(&names).replace('`', ""),
        description: "the class whose column, matched by name, has the highest score".to_owned(),
        labels: numbers.chunks_exact(classes.len()).map(highest).collect(),
        has_labels: true,
        numbers,
        has_probabilities,
    })
}

fn row_by_row(scores: &[&ScoreColumn<'_>]) -> Vec<f64> {
    let rows = 0..scores.first().map_or(0, |score| score.values.len());
    rows.flat_map(|row| scores.iter().map(move |score| score.values[row]))
        .collect()
}

/// Whether the metrics of probabilities take these rows.
fn are_probabilities(values: &[f64], classes: usize) -> bool {
    let any = &vec![0; values.len() / classes];
    let scores = Some(Scores {
        values,
        probabilities: true,
    });
    let outcomes = Outcomes::Classes {
        classes,
        positive: 0,
        truth: any,
        predicted: any,
        scores,
    };
    Brier
        .score(&Sample {
            outcomes,
            weights: None,
        })
        .is_ok()
}

/// Labels and scores that are given together belong to the same models, in order.
fn join(labelled: Vec<Model>, scored: Vec<Model>) -> Result<Vec<Model>> {
    match (labelled.len(), scored.len()) {
        (0, _) => Ok(scored),
        (_, 0) => Ok(labelled),
        (labels, scores) if labels != scores => Err(Error::Setting(format!(
            "--pred gives the labels of {labels} and --score the scores of {scores} models; give both for each model, in the same order, or only one of the two flags"
        ))),
        _ => {
            let both = |(labelled, scored): (Model, Model)| Model {
                description: format!("{}, scores in {}", labelled.description, scored.name),
                numbers: scored.numbers,
                has_probabilities: scored.has_probabilities,
                ..labelled
            };
            Ok(labelled.into_iter().zip(scored).map(both).collect())
        }
    }
}
