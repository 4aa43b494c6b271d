//! The last row, judged against the rest: a row of totals, or one that is cut off.

use crate::names::{argument, quoted};
use crate::table::cell::Cell;
use crate::{Result, Table, TableColumn};

const TOTALS: [&str; 8] = [
    "total",
    "totals",
    "grand total",
    "sum",
    "summe",
    "gesamt",
    "totale",
    "totaal",
];
/// How far a total may lie from the sum of rounded values, as a share of their sizes.
const ROUNDING: f64 = 0.005;

/// Leaves out a last row that is called a total and adds up, and refuses one that does not.
pub(super) fn drop_total(table: &mut Table) -> Result<()> {
    let row = table.rows() - 1;
    let first = table
        .columns()
        .find_map(|c| Some((c, c.text(c.cell(row))?)));
    let Some((column, label)) = first else {
        return Ok(());
    };
    let name = label.trim_end_matches(':');
    if row < 2
        || column.is_declared_categorical()
        || !TOTALS.iter().any(|total| name.eq_ignore_ascii_case(total))
        || column
            .texts()
            .filter(|text| text.eq_ignore_ascii_case(&label))
            .count()
            > 1
    {
        return Ok(());
    }
    if !table.columns().any(ends_in_its_sum) {
        let problem = format!(
            "has {}, so the last row looks like a summary; remove it, or pass --categorical {} if it is data",
            quoted(&label),
            argument(column.name())
        );
        return Err(column.error(row, problem));
    }
    let line = table.lines()[row];
    table.keep_rows(&(0..row).collect::<Vec<_>>());
    table.note(format!("left out line {line}, which is a row of totals"));
    Ok(())
}

fn ends_in_its_sum(column: TableColumn<'_>) -> bool {
    let numbers = column.numbers().unwrap_or_default();
    numbers.split_last().is_some_and(|(total, above)| {
        let above = above.iter().filter(|number| !number.is_nan());
        let (sum, size) = above.fold((0.0, 0.0), |(sum, size), x| (sum + x, size + x.abs()));
        (sum - total).abs() < ROUNDING * size
    })
}

/// For a file without a last line end: refuses a last label that is only the start of another.
pub(super) fn check_last_cell(table: &Table) -> Result<()> {
    let (row, column) = (table.rows() - 1, table.column_at(table.columns().len() - 1));
    let (Cell::Word(_), Some(last)) = (column.cell(row), column.text(column.cell(row))) else {
        return Ok(());
    };
    let is_repeated = |word: &str| column.texts().filter(|text| text == word).nth(1).is_some();
    let mut longer = column.words().filter(|word| word.len() > last.len());
    match longer.find(|word| word.starts_with(&*last)) {
        Some(whole) if is_repeated(whole) && !is_repeated(&last) => {
            let problem = format!(
                "ends the file with {}, which looks like {} cut off; get the whole file, or end the line if it is whole",
                quoted(&last),
                quoted(whole)
            );
            Err(column.error(row, problem))
        }
        _ => Ok(()),
    }
}
