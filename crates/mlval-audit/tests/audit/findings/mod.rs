//! Each kind of finding fires on a planted fault, and not on its look-alikes or on clean data.

mod clean;
mod data;
mod models;

use mlval_audit::{Finding, Review};
use mlval_core::{CrossValidation, IntoLearner};
use mlval_data::{Column, Dataset, RowFacts, Target};
use mlval_models::{Linear, Tree};
use mlval_prep::{prepared, standardised};
use mlval_split::derive_seed;
use ndarray::Array2;

/// The `index`th draw of a stream that is close to standard normal.
fn noise(stream: u64, index: usize) -> f64 {
    let uniform =
        |part| derive_seed(derive_seed(stream, index as u64), part) as f64 / u64::MAX as f64;
    (0..12).map(uniform).sum::<f64>() - 6.0
}

fn draw(stream: u64, index: usize, below: u64) -> f64 {
    (derive_seed(stream, index as u64) % below) as f64
}

fn numbers(rows: usize, value: impl Fn(usize) -> f64) -> Target {
    Target::values((0..rows).map(value)).unwrap()
}

fn classes(rows: usize, is_positive: impl Fn(usize) -> bool) -> Target {
    Target::classes((0..rows).map(is_positive)).unwrap()
}

type Cells<'a> = &'a dyn Fn(usize) -> f64;

fn table(target: Target, columns: &[(Column, Cells<'_>)]) -> Dataset {
    let x = Array2::from_shape_fn((target.len(), columns.len()), |(row, c)| columns[c].1(row));
    let columns = columns.iter().map(|(column, _)| column.clone()).collect();
    Dataset::from_parts(x, columns, RowFacts::new(target)).unwrap()
}

fn numeric(target: Target, columns: &[(&str, Cells<'_>)]) -> Dataset {
    let columns = columns
        .iter()
        .map(|&(name, cells)| (Column::numeric(name), cells));
    table(target, &columns.collect::<Vec<_>>())
}

/// The findings of a linear model and a tree.
fn review(data: &Dataset) -> Vec<Finding> {
    let learners = [
        standardised(Linear::new()).into_learner(),
        prepared(Tree::new()).into_learner(),
    ];
    let evaluations = CrossValidation::default()
        .run_all(learners.clone(), data)
        .unwrap();
    Review::new(data, &evaluations)
        .learners(&learners)
        .findings()
        .unwrap()
}

#[track_caller]
fn expect(findings: &[Finding], kind: &str, columns: &[&str], words: &str) {
    let found = findings.iter().find(|finding| finding.kind == kind);
    let found = found.unwrap_or_else(|| panic!("no {kind} in {findings:#?}"));
    assert_eq!(found.columns, columns, "{found}");
    assert!(found.message.contains(words), "{found}");
}

#[track_caller]
fn expect_no(findings: &[Finding], kind: &str) {
    assert!(
        findings.iter().all(|finding| finding.kind != kind),
        "{findings:#?}"
    );
}
