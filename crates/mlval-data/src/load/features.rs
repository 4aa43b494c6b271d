//! Columns as features. Each is rewritten in place, so that the table becomes the matrix.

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

/// Whether the column can be a feature. If not, and it is more than a gap, a note says why.
pub(super) fn is_usable(column: TableColumn<'_>, notes: &mut Vec<String>) -> bool {
    if column.texts().next().is_none() {
        if !column.is_unnamed() {
            notes.push(format!(
                "left out column {}, which has no values",
                quoted(column.name())
            ));
        }
        return false;
    }
    if is_row_index(column) {
        notes.push("left out the unnamed first column, which is a row index".to_owned());
        return false;
    }
    true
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
        && column.labels().levels.len() == table.rows()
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
    if is_nearly_unique(&labels) {
        let (name, value) = (quoted(&name), argument(&name));
        notes.push(format!("column {name} is a different label in nearly every row; if it is an id or a date, pass --drop {value}"));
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
