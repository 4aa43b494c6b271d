//! Columns as features. Each is rewritten in place, so that the table becomes the matrix.

use super::roles::Cast;
use crate::dataset::are_dates;
use crate::names::{argument, listed, quoted};
use crate::{Column, Kind, Labels, Result, Table, TableColumn};

const FEWEST_TO_JUDGE: usize = 10;

/// Whether at least nine in ten labels are new ones.
pub(super) fn is_nearly_unique(labels: &Labels) -> bool {
    let present = labels
        .codes
        .iter()
        .filter(|&&code| code != Labels::MISSING)
        .count();
    labels.levels.len() >= FEWEST_TO_JUDGE && 10 * labels.levels.len() >= 9 * present
}

/// Parts the columns that have no role into features and the names of ids. Empty ones are neither.
pub(super) fn choose(
    table: &Table,
    cast: &Cast,
    notes: &mut Vec<String>,
) -> Result<(Vec<usize>, Vec<String>)> {
    let (mut features, mut ids) = (Vec::new(), Vec::new());
    for index in cast.others(table.columns().len()) {
        let column = table.column_at(index);
        if column.texts().next().is_none() {
            if !column.is_unnamed() {
                let name = quoted(column.name());
                notes.push(format!("left out column {name}, which has no values"));
            }
        } else if !cast.keep.contains(&index) && (is_row_index(column) || is_text_id(column)?) {
            ids.push(column.name().to_owned());
        } else {
            if column.name() == "fold" && !cast.keep.contains(&index) {
                notes.push("column `fold` is a feature; if it holds folds, pass --split 'column name=fold' or --drop fold".to_owned());
            }
            features.push(index);
        }
    }
    if !features.is_empty() {
        return Ok((features, ids));
    }
    let remedy = match ids.first() {
        None => "drop fewer columns".to_owned(),
        Some(id) => format!(
            "{} is different in every row, so a model could only memorise it; add other columns, or pass --keep {}",
            quoted(id),
            argument(id)
        ),
    };
    Err(table.error(None, format!("no column is left to be a feature; {remedy}")))
}

/// A different text in every row, bar a few gaps. Dates and numbers measure something, so are no ids.
fn is_text_id(column: TableColumn<'_>) -> Result<bool> {
    let (rows, words) = (column.table().rows(), column.words().count());
    let fills = |count: usize| count >= FEWEST_TO_JUDGE && 10 * count >= 9 * rows;
    if words == 0
        || column.is_declared_categorical()
        || column.is_numeric()?
        || !fills(words + column.distinct_numbers(rows))
    {
        return Ok(false);
    }
    let levels = column.labels().levels;
    Ok(fills(levels.len()) && levels.len() == column.present_rows().len() && !are_dates(&levels))
}

/// Data frame libraries write their row names first, under an empty name.
fn is_row_index(column: TableColumn<'_>) -> bool {
    let table = column.table();
    column.index() == 0
        && column.is_unnamed()
        && table.columns().any(|other| !other.is_unnamed())
        && column.numbers().map_or(true, |numbers| {
            numbers.iter().all(|number| number.fract() == 0.0)
        })
        && {
            let levels = column.labels().levels;
            levels.len() == table.rows() && !are_dates(&levels)
        }
}

/// Types the column by its own cells.
pub(super) fn encode(table: &mut Table, index: usize, notes: &mut Vec<String>) -> Result<Column> {
    let column = table.column_at(index);
    let name = column.name().to_owned();
    if column.is_numeric()? {
        encode_numbers(table, index)?;
        return Ok(Column::numeric(name));
    }
    let labels = column.labels();
    if is_nearly_unique(&labels) && are_dates(&labels.levels) {
        let (name, value) = (quoted(&name), argument(&name));
        notes.push(format!("column {name} holds dates, which a model sees as unrelated labels; pass --time {value} or --drop {value}"));
    }
    Ok(Column::categorical(
        name,
        encode_labels(table, index, labels, notes),
    ))
}

/// Types the column as `model` is typed.
pub(super) fn encode_like(
    table: &mut Table,
    index: usize,
    model: &Column,
    notes: &mut Vec<String>,
) -> Result<Column> {
    let Kind::Categorical { levels: known } = &model.kind else {
        encode_numbers(table, index)?;
        return Ok(model.clone());
    };
    let labels = table.column_at(index).labels().aligned_to(known);
    let levels = encode_labels(table, index, labels, notes);
    if levels.len() > known.len() {
        let unseen = listed(levels[known.len()..].iter().map(String::as_str));
        notes.push(format!(
            "column {} has labels that the training data lacks: {unseen}",
            quoted(&model.name)
        ));
    }
    Ok(Column::categorical(&model.name, levels))
}

fn encode_numbers(table: &mut Table, index: usize) -> Result<()> {
    if let Some(numbers) = table.column_at(index).converted_numbers()? {
        table.overwrite(index, numbers);
    }
    Ok(())
}

fn encode_labels(
    table: &mut Table,
    index: usize,
    mut labels: Labels,
    notes: &mut Vec<String>,
) -> Vec<String> {
    let cell = |&code| {
        if code == Labels::MISSING {
            f64::NAN
        } else {
            f64::from(code)
        }
    };
    table.overwrite(index, labels.codes.iter().map(cell));
    notes.append(&mut labels.notes);
    labels.levels
}
