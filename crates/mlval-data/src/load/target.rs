//! A column as a target, and the rule that decides the task.

use super::features::is_nearly_unique;
use crate::names::{listed, quoted};
use crate::{Classes, Result, TableColumn, Target, TaskKind};

/// A numeric target with more values than this is a regression.
const MOST_NUMERIC_CLASSES: usize = 20;
/// Each class costs a score for each row, and a row and a column of the confusion matrix.
const MOST_CLASSES: usize = 5000;

impl TableColumn<'_> {
    /// Whether a numeric target with no missing cell has fractions, or too many values for classes.
    #[doc(hidden)]
    pub fn suggests_regression(self) -> Result<bool> {
        Ok(are_amounts(&self.numbers()?) || self.labels().levels.len() > MOST_NUMERIC_CLASSES)
    }
}

fn are_amounts(values: &[f64]) -> bool {
    values.iter().any(|value| value.fract() != 0.0) || has_more_values(values, MOST_NUMERIC_CLASSES)
}

/// The column has no missing cell.
pub(super) fn read(
    column: TableColumn<'_>,
    task: Option<TaskKind>,
    notes: &mut Vec<String>,
) -> Result<Target> {
    let is_numeric = task.is_none() && column.is_numeric()?;
    if is_numeric || task == Some(TaskKind::Regression) {
        let values = column.numbers()?;
        if !is_numeric || are_amounts(&values) {
            return Target::values(values);
        }
    }
    let mut labels = column.labels();
    // Long numbers that one float stands for are still different labels.
    if is_numeric && labels.levels.len() > MOST_NUMERIC_CLASSES {
        return Target::values(column.numbers()?);
    }
    let name = quoted(column.name());
    if let [only] = labels.levels() {
        let problem = format!(
            "column {name} has the single class {}; give rows of at least two classes, or another --target",
            quoted(only)
        );
        return Err(column.table().error(None, problem));
    }
    if task.is_none() && !is_numeric && is_nearly_unique(&labels) {
        let problem = format!(
            "column {name} is different in nearly every row ({} labels in {} rows), like an id or free text; \
             give another --target, or --task classification if these are classes",
            labels.levels.len(),
            labels.codes.len()
        );
        return Err(column.table().error(None, problem));
    }
    if labels.levels.len() > MOST_CLASSES {
        let problem = format!(
            "column {name} has {} classes, but a target may have at most {MOST_CLASSES}; \
             merge rare classes, or give another --target, or --task regression for numbers",
            labels.levels.len()
        );
        return Err(column.table().error(None, problem));
    }
    notes.append(&mut labels.notes);
    Ok(Target::from_labels(labels))
}

fn has_more_values(values: &[f64], most: usize) -> bool {
    let mut seen = Vec::new();
    values.iter().any(|value| {
        if !seen
            .iter()
            .fold(false, |is_seen, other| is_seen | (other == value))
        {
            seen.push(*value);
        }
        seen.len() > most
    })
}

/// A target with the classes of another data set, or a regression if that has none.
pub(super) fn read_like(
    column: TableColumn<'_>,
    classes: Option<&Classes>,
    notes: &mut Vec<String>,
) -> Result<Target> {
    let Some(classes) = classes else {
        return Target::values(column.numbers()?);
    };
    let mut labels = column.labels().aligned_to(classes.names());
    if let Some(row) = labels
        .codes
        .iter()
        .position(|&code| code as usize >= classes.len())
    {
        let unseen = quoted(&labels.levels[labels.codes[row] as usize]);
        let known = listed(classes.names().iter().map(String::as_str));
        let problem = format!(
            "has the class {unseen}, but the training data has only {known}; correct it or remove the row"
        );
        return Err(column.error(row, problem));
    }
    notes.append(&mut labels.notes);
    Ok(Target::Classes {
        codes: labels.codes,
        classes: classes.clone(),
    })
}
