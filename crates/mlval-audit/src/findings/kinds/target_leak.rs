//! One column, or a simple combination, gives the target away.

use mlval_data::Target;
use rayon::prelude::*;

use crate::findings::support::columns::{MOST_SAMPLED, Sampled};
use crate::findings::support::combination;
use crate::findings::support::numbers::{
    correlation, dot, mean, ordered, ranks, spread, ties, unit,
};
use crate::findings::support::words::{flags, list, names, percent};
use crate::findings::{Case, Evidence};

const FEWEST_ROWS: usize = 20;
const LEAST_EXPLAINED: f64 = 0.999;
/// Of the mistakes that the commonest class makes, the share that a leak may still make.
const MOST_MISTAKES: f64 = 0.02;
/// An exact relation shows on few rows.
const MOST_COMBINED_ROWS: usize = 300;

pub fn check(case: &Case<'_>) -> Option<Evidence> {
    let singles = match case.data.target() {
        Target::Values(_) => giving_numbers(case),
        Target::Classes { codes, classes } => giving_classes(case, codes, classes.len()),
    };
    // A label that each subject keeps is a matter for the split.
    let is_subject = |column| {
        case.subjects()
            .is_some_and(|s| s.column == column && s.is_named)
    };
    let (columns, evidence): (Vec<usize>, Vec<String>) = (singles.into_iter())
        .filter(|&(column, _)| !is_subject(column))
        .map(|(column, how)| {
            (
                column,
                format!("`{}` alone {how}", case.column_name(column)),
            )
        })
        .unzip();
    let (columns, evidence) = match columns.is_empty() {
        true => combined(case)?,
        false => (case.column_names(columns), list(evidence)),
    };
    let message = format!(
        "{evidence}. Unless that is known before the target is, the scores are too good; pass {} \
         to see what is left.",
        flags("drop", &columns)
    );
    Some(Evidence { message, columns })
}

fn giving_numbers(case: &Case<'_>) -> Vec<(usize, String)> {
    let (target, columns) = (&case.sample.target, case.data.columns());
    let target_ranks = unit(&ranks(target));
    let leak = |(column, values): (usize, &Vec<f64>)| {
        let present = values
            .iter()
            .zip(target)
            .filter(|(value, _)| !value.is_nan());
        let (values, beside): (Vec<f64>, Vec<f64>) = present.unzip();
        if values.len() < FEWEST_ROWS.max(target.len() / 2) {
            return None;
        }
        let explained = if columns[column].is_categorical() {
            explained_by_levels(&values, &beside)
        } else if values.len() == target.len() {
            dot(&unit(&ranks(&values)), &target_ranks).powi(2)
        } else {
            correlation(&ranks(&values), &ranks(&beside)).powi(2)
        };
        let how = || {
            format!(
                "explains {:.2}% of the order of the target's values",
                100.0 * explained
            )
        };
        (explained >= LEAST_EXPLAINED).then(|| (column, how()))
    };
    case.sample
        .columns
        .par_iter()
        .enumerate()
        .filter_map(leak)
        .collect()
}

/// Adjusted for the number of levels, which must be few, or any id would do.
fn explained_by_levels(levels: &[f64], target: &[f64]) -> f64 {
    let (target, mut count, mut left) = (unit(&ranks(target)), 0, 0.0);
    for tie in ties(&ordered(levels)) {
        let values: Vec<f64> = tie.iter().map(|&(_, row)| target[row]).collect();
        let mean = mean(&values);
        left += values
            .iter()
            .map(|value| (value - mean).powi(2))
            .sum::<f64>();
        count += 1;
    }
    match 2 * count <= levels.len() {
        true => 1.0 - left * levels.len() as f64 / (levels.len() - count) as f64,
        false => 0.0,
    }
}

fn giving_classes(case: &Case<'_>, codes: &[u32], classes: usize) -> Vec<(usize, String)> {
    // Each class is sampled alone, so that a rare one is seen.
    let mut by_class = vec![Vec::new(); classes];
    (0..)
        .zip(codes)
        .for_each(|(row, &code)| by_class[code as usize].push(row));
    for rows in &mut by_class {
        let kept = spread(rows.len(), (MOST_SAMPLED / classes).max(4), case.seed);
        *rows = kept.into_iter().map(|place| rows[place]).collect();
    }
    let sample = Sampled::at(case.data, &by_class.concat());
    let rows = sample.target.len();
    let constant_mistakes = rows - by_class.iter().map(Vec::len).max().unwrap_or(0);
    if rows < FEWEST_ROWS || constant_mistakes < FEWEST_ROWS / 2 {
        return Vec::new();
    }
    let columns = case.data.columns();
    let lookups: Vec<Lookup> = (sample.columns.par_iter().zip(&columns[..]))
        .map(|(values, column)| {
            Lookup::new(values, &sample.target, !column.is_categorical(), classes)
        })
        .collect();
    let within =
        |lookup: &Lookup, share: f64| lookup.mistakes as f64 <= share * constant_mistakes as f64;
    // Where several measurements part the classes, the classes are simply far apart.
    let far_apart = lookups
        .iter()
        .filter(|l| l.is_measurement && within(l, 0.1))
        .count()
        > 1;
    let leaks = lookups.iter().enumerate();
    leaks
        .filter(|(_, lookup)| {
            within(lookup, MOST_MISTAKES) && !(far_apart && lookup.is_measurement)
        })
        .map(|(column, lookup)| {
            let right = percent(1.0 - lookup.mistakes as f64 / rows as f64);
            (column, format!("gives the class of {right} of {rows} rows"))
        })
        .collect()
}

/// How well a row's class follows from other rows with the same value, or the nearest.
struct Lookup {
    mistakes: usize,
    is_measurement: bool,
}

impl Lookup {
    /// Equal values must have equal classes next to each other in `target`, as rows sorted by class do.
    fn new(values: &[f64], target: &[f64], is_numeric: bool, classes: usize) -> Self {
        let (mut mistakes, mut changes, mut count, mut last) = (0, 0_usize, 0, None);
        for tie in ties(&ordered(values)) {
            let by_class = tie.chunk_by(|a, b| target[a.1] == target[b.1]);
            let commonest = by_class.max_by_key(|rows| rows.len()).unwrap_or(tie);
            let class = target[commonest[0].1];
            mistakes += tie.len() - commonest.len() + usize::from(!is_numeric && tie.len() == 1);
            if let Some((last_class, last_size)) = last.replace((class, tie.len())) {
                changes +=
                    usize::from(is_numeric && last_class != class && tie.len().min(last_size) < 3);
            }
            count += 1;
        }
        Self {
            // A stray row causes two changes, and the borders between classes are free.
            mistakes: mistakes + changes.saturating_sub(classes - 1).div_ceil(2),
            is_measurement: is_numeric && count > 3 * classes,
        }
    }
}

/// A sum, or in logarithms a product, of the columns. Classes count if they are numbers.
fn combined(case: &Case<'_>) -> Option<(Vec<String>, String)> {
    let rows = spread(case.sample.target.len(), MOST_COMBINED_ROWS, case.seed);
    let target = rows.iter().map(|&row| case.sample.target[row]);
    let target: Vec<f64> = match case.data.target().as_classes() {
        None => target.collect(),
        Some(classes) if classes.len() > 2 => (target
            .map(|code| classes.names()[code as usize].parse().ok()))
        .collect::<Option<_>>()?,
        Some(_) => return None,
    };
    let search = |(form, scale): (&str, fn(f64) -> f64)| {
        let target: Vec<f64> = target.iter().map(|&value| scale(value)).collect();
        if rows.len() < FEWEST_ROWS || target.iter().any(|value| !value.is_finite()) {
            return None;
        }
        let columns: Vec<(usize, Vec<f64>)> = (case.sample.columns.iter().enumerate())
            .filter(|&(column, _)| !case.data.columns()[column].is_categorical())
            .map(|(column, values)| (column, rows.iter().map(|&row| scale(values[row])).collect()))
            .collect();
        let (found, explained) = combination::find(&columns, &target)?;
        let found = case.column_names(found);
        let (terms, explained) = (names(&found), 100.0 * explained);
        Some((
            found,
            format!("{form} of {terms} explains {explained:.2}% of the target's variance"),
        ))
    };
    search(("A weighted sum", |value| value)).or_else(|| search(("A product or ratio", f64::ln)))
}
