//! The rows are a series in time, but the split shuffled them.

use mlval_data::Task;

use crate::findings::support::columns::{as_numbers, names_a_time, whole_column};
use crate::findings::support::numbers::{
    correlation, distinct, is_monotone, mean, ordered, ranks, runs, same,
};
use crate::findings::support::subjects::is_together;
use crate::findings::support::words::flag;
use crate::findings::{Case, Evidence};

const LEAST_CORRELATION: f64 = 0.4;
/// Classes agree so well with their neighbours where the file is a few batches, each sorted by class.
const SORTED_AGREEMENT: f64 = 0.9;
const FEWEST_TIMES: usize = 10;

pub fn check(case: &Case<'_>) -> Option<Evidence> {
    let facts = case.data.facts();
    if let Some(times) = &facts.times {
        return ignores_the_times(case, times);
    }
    if !is_shuffled(case.splits()?.test(0)) {
        return None;
    }
    let target = as_numbers(case.data.target());
    let (clock, evidence) = by_a_clock(case, &target).or_else(|| by_row_order(case, &target))?;
    let remedy = match clock {
        Some(column) => format!("pass {}", flag("time", case.column_name(column))),
        None => "add a column of ISO dates or row numbers and name it with --time".to_owned(),
    };
    let message = format!(
        "{evidence}. A shuffled split trains on the neighbours of each test row, even later ones, \
         which flatters a forecast. If the rows are a series in time, {remedy} to test on the future."
    );
    Some(Evidence {
        message,
        columns: case.column_names(clock),
    })
}

/// The user named the times, and also a split that pays them no heed.
fn ignores_the_times(case: &Case<'_>, times: &[f64]) -> Option<Evidence> {
    // A few splits tell: the first fold of a column may well be the latest.
    let later = case.splits()?.iter().take(3).find_map(|split| {
        let first_tested = split.test.iter().map(|&row| times[row]).reduce(f64::min)?;
        let later = split.train.iter().filter(|&&row| times[row] > first_tested);
        Some(later.count()).filter(|&count| count > 0)
    })?;
    Some(Evidence::from(format!(
        "The rows have times, but one split trains on {later} rows that are later than a row that \
         it tests, which flatters a forecast. Pass --split time to test on the future."
    )))
}

/// Whether the test rows are scattered, and not a few blocks.
fn is_shuffled(test: &[usize]) -> bool {
    5 * test.chunk_by(|a, b| a + 1 == *b).count() >= test.len()
}

/// A column of dates that orders the file, or a column of times along which the target drifts.
fn by_a_clock(case: &Case<'_>, target: &[f64]) -> Option<(Option<usize>, String)> {
    let columns = case
        .data
        .columns()
        .iter()
        .zip(&case.sample.columns)
        .enumerate();
    let mut clocks: Vec<(bool, usize, usize)> = columns
        .filter(|(_, (column, sampled))| {
            column.holds_dates() || (names_a_time(&column.name) && is_monotone(sampled))
        })
        .map(|(place, (column, sampled))| (column.holds_dates(), distinct(sampled), place))
        .filter(|&(_, count, _)| count >= FEWEST_TIMES)
        .collect();
    clocks.sort_by_key(|&(are_dates, count, _)| std::cmp::Reverse((are_dates, count)));
    clocks.into_iter().take(4).find_map(|(are_dates, _, column)| {
        let (name, times) = (case.column_name(column), whole_column(case.data, column));
        let along: Vec<f64> = ordered(&times).iter().map(|&(_, row)| target[row]).collect();
        let count = distinct(&times);
        // Dates that are not ISO sort wrongly, so the file's order is tried too.
        let sorted_by_target = is_sorted_by_target(case, target);
        let in_file = || (are_dates && !sorted_by_target).then(|| dependence(case, target))?;
        // Rows of one time keep the file's order, and with it any sorting by the target.
        let by_time = (!sorted_by_target || is_monotone(&times)).then(|| dependence(case, &along));
        let evidence = match by_time.flatten().or_else(in_file) {
            Some(r) => format!("`{name}` holds {count} times, and the target correlates {r:.2} with that of the row before"),
            None if are_dates && is_monotone(&times) => format!("The rows follow the {count} dates in `{name}`"),
            None => return None,
        };
        Some((Some(column), evidence))
    })
}

/// Neighbouring rows have like targets, and no sorting by class, subject or feature explains it.
fn by_row_order(case: &Case<'_>, target: &[f64]) -> Option<(Option<usize>, String)> {
    if case.data.facts().groups.is_some() || is_sorted_by_target(case, target) {
        return None;
    }
    let r = dependence(case, target)?;
    if case.data.task() != Task::Regression && r >= SORTED_AGREEMENT {
        return None;
    }
    let is_subject = |column| {
        case.subjects()
            .is_some_and(|subjects| subjects.column == column)
    };
    let mut counter = None;
    for (column, sampled) in case.sample.columns.iter().enumerate() {
        let count = distinct(sampled);
        let is_sorted = is_monotone(sampled);
        if count < 2 || names_a_time(case.column_name(column)) {
            continue;
        } else if case.ids.contains(&column) {
            let is_counter = is_sorted && !case.data.columns()[column].is_categorical();
            counter = counter.or(is_counter.then_some(column));
        } else if is_subject(column) || is_together(sampled, count) {
            let values = whole_column(case.data, column);
            if is_together(&values, distinct(&values)) {
                (!is_subject(column)).then_some(())?;
                neighbour_correlation(&within_runs(&ranks(target), &values))
                    .filter(|&r| r >= LEAST_CORRELATION)?;
            }
        } else if is_sorted {
            return None;
        }
    }
    let evidence = format!(
        "In the file's order, the target correlates {r:.2} with that of the row before, as it does \
         for neighbours in time or place"
    );
    Some((counter, evidence))
}

fn is_sorted_by_target(case: &Case<'_>, target: &[f64]) -> bool {
    let classes = case.data.target().as_classes();
    is_monotone(target) || classes.is_some_and(|classes| runs(target) <= 3 * classes.len())
}

/// The likeness of neighbouring targets, if it is strong and far beyond chance.
fn dependence(case: &Case<'_>, target: &[f64]) -> Option<f64> {
    // A row's copies would be its best neighbours.
    let x = case.data.features();
    let is_new = |&row: &usize| {
        row == 0
            || target[row] != target[row - 1]
            || !x
                .row(row)
                .iter()
                .zip(x.row(row - 1))
                .all(|(&a, &b)| same(a, b))
    };
    let target: Vec<f64> = (0..target.len())
        .filter(is_new)
        .map(|row| target[row])
        .collect();
    let r = match case.data.task() {
        Task::Regression => neighbour_correlation(&ranks(&target))?,
        _ => neighbour_agreement(&target),
    };
    (r >= LEAST_CORRELATION.max(4.0 / (target.len() as f64).sqrt())).then_some(r)
}

fn neighbour_correlation(values: &[f64]) -> Option<f64> {
    Some(correlation(values.split_last()?.1, &values[1..]))
}

/// Cohen's kappa between each class and the next, which for two classes is their correlation.
fn neighbour_agreement(codes: &[f64]) -> f64 {
    let rows = codes.len() as f64;
    let mut shares = vec![0.0; codes.iter().copied().fold(0.0, f64::max) as usize + 1];
    codes
        .iter()
        .for_each(|&code| shares[code as usize] += 1.0 / rows);
    let changes_by_chance =
        (rows - 1.0) * (1.0 - shares.iter().map(|share| share * share).sum::<f64>());
    // A class of a few rows can stand together by luck.
    if changes_by_chance < 20.0 {
        0.0
    } else {
        1.0 - (runs(codes) - 1) as f64 / changes_by_chance
    }
}

/// Each value less the mean of its stretch of equal `keys`.
fn within_runs(values: &[f64], keys: &[f64]) -> Vec<f64> {
    let mut centred = Vec::with_capacity(values.len());
    for run in keys.chunk_by(|&a, &b| same(a, b)) {
        let run = &values[centred.len()..][..run.len()];
        let mean = mean(run);
        centred.extend(run.iter().map(|value| value - mean));
    }
    centred
}
