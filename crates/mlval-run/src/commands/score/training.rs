//! Which test rows also stand in the training file.

use mlval_audit::Overlap;
use mlval_data::{Labels, TableColumn};

use super::sheet::{Sheet, some_of};
use crate::{Error, Input, Result, Scoring};

/// From here on f64 skips whole numbers, so longer ids are compared as text.
const EXACT_BELOW: f64 = (1_u64 << 53) as f64;

pub struct Matched {
    pub columns: Vec<String>,
    /// The test rows with no match.
    pub unseen: Vec<usize>,
}

pub fn match_rows(scoring: &Scoring, sheet: &mut Sheet<'_>, input: &Input) -> Result<Matched> {
    let (train, table) = (input.read()?, sheet.table);
    let indices = |names: &[String]| -> Result<Vec<usize>> {
        names
            .iter()
            .map(|name| Ok(table.column(name)?.index()))
            .collect()
    };
    let ignored = indices(
        &[
            &scoring.predictions,
            &scoring.scores,
            scoring.weight.as_slice(),
        ]
        .concat(),
    )?;
    let (subgroups, group) = (indices(&scoring.by)?, indices(scoring.group.as_slice())?);

    let mut overlap = Overlap::new(table.rows(), train.rows());
    let (mut columns, mut has_detail, mut has_group) = (Vec::new(), false, false);
    for own in table
        .columns()
        .filter(|own| !ignored.contains(&own.index()))
    {
        let named = |same: fn(&str, &str) -> bool| {
            train.columns().find(|other| same(other.name(), own.name()))
        };
        let Some(other) = named(str::eq).or_else(|| named(str::eq_ignore_ascii_case)) else {
            continue;
        };
        let (is_truth, is_group) = (
            own.index() == sheet.truth.index(),
            group.contains(&own.index()),
        );
        if !is_truth
            && !is_group
            && counts_rows(own, sheet.source_rows.iter().copied())
            && counts_rows(other, 0..)
        {
            sheet.notes.push(format!(
                "column `{}` only numbers the rows of each file, so rows are not matched on it; if it is an id, name it with --group",
                own.name()
            ));
            continue;
        }
        let (own_keys, other_keys) = keys(own, other);
        if is_truth
            && !own
                .is_numeric()
                .is_ok_and(|is| is && other.is_numeric() == Ok(true))
        {
            check_same_coding(own, other)?;
        }
        overlap.require_equal(&own_keys, &other_keys)?;
        columns.push(own.name().to_owned());
        has_detail |= !is_truth && !subgroups.contains(&own.index());
        has_group |= is_group;
    }

    let (kinds, rows) = (overlap.distinct_rows(), table.rows());
    let problem = if columns.is_empty() {
        "share no column to match rows on".to_owned()
    } else if has_group || (has_detail && 2 * kinds > rows) {
        return Ok(Matched {
            columns,
            unseen: overlap.unseen_rows(),
        });
    } else {
        format!(
            "share only {}, which cannot identify a row ({kinds} different values in {rows} rows)",
            some_of(&columns)
        )
    };
    Err(Error::Setting(format!(
        "--train: {} and {} {problem}; give both files an id or the features, under the same names, and name an id that repeats with --group",
        scoring.input.name(),
        input.name()
    )))
}

/// As the index that R and pandas write does. `places` are those of the rows in their file.
fn counts_rows(column: TableColumn<'_>, places: impl Iterator<Item = usize> + Clone) -> bool {
    column.numbers().is_ok_and(|numbers| {
        let counts_from = |first: usize| {
            (numbers.iter().zip(places.clone())).all(|(&number, at)| number == (first + at) as f64)
        };
        !numbers.is_empty() && (counts_from(0) || counts_from(1))
    })
}

/// A key for each cell of two columns, equal where the cells are. Missing cells equal each other.
fn keys(own: TableColumn<'_>, other: TableColumn<'_>) -> (Vec<u64>, Vec<u64>) {
    let as_numbers = |column: TableColumn<'_>| -> Option<Vec<u64>> {
        let key = |number: f64| match number {
            _ if number.is_nan() => Some(u64::MAX),
            _ => (number.abs() < EXACT_BELOW).then(|| (number + 0.0).to_bits()),
        };
        column.numbers().ok()?.into_iter().map(key).collect()
    };
    as_numbers(own).zip(as_numbers(other)).unwrap_or_else(|| {
        let codes = |labels: &Labels| labels.codes().iter().map(|&code| code.into()).collect();
        let own = own.labels();
        (codes(&own), codes(&other.labels().aligned_to(own.levels())))
    })
}

/// A truth of `1` in one file and `yes` in the other would hide every match.
fn check_same_coding(own: TableColumn<'_>, other: TableColumn<'_>) -> Result<()> {
    let (labels, others) = (own.labels(), other.labels());
    let (known, foreign) = (labels.levels(), others.levels());
    let together = others.clone().aligned_to(known).levels().len();
    if together < known.len() + foreign.len() || together <= 2 && !foreign.is_empty() {
        return Ok(());
    }
    Err(Error::Setting(format!(
        "--train: column `{}` has {} in one file and none of them in the other; code both in the same way",
        own.name(),
        some_of(known)
    )))
}
