//! Tests of the crate's public interface.

mod dataset;
mod demo;
mod formats;
mod forms;
mod generate;
mod matching;
mod refusals;
mod roles;
mod spellings;
mod writing;

use std::fmt::Debug;

use mlval_data::{Dataset, Loaded, ReadOptions, Result, Roles, Table};

fn table(text: &str) -> Table {
    Table::from_reader(text.as_bytes(), &ReadOptions::default()).unwrap()
}

fn load_with(bytes: impl AsRef<[u8]>, options: &ReadOptions, roles: &Roles) -> Result<Loaded> {
    Table::from_reader(bytes.as_ref(), options)?.into_dataset(roles)
}

/// With the last column as the target.
fn load(bytes: impl AsRef<[u8]>) -> Result<Loaded> {
    load_with(bytes, &ReadOptions::default(), &Roles::target("last"))
}

fn feature(data: &Dataset, column: usize) -> Vec<f64> {
    data.features().column(column).to_vec()
}

fn names(data: &Dataset) -> Vec<&str> {
    data.columns()
        .iter()
        .map(|column| column.name.as_str())
        .collect()
}

fn class_names(data: &Dataset) -> &[String] {
    data.target().as_classes().unwrap().names()
}

/// All of a data set, in a form under which NaN equals NaN.
fn contents(data: &Dataset) -> impl PartialEq + Debug + use<> {
    (
        data.columns().clone(),
        data.features().mapv(f64::to_bits),
        data.facts().clone(),
    )
}

#[track_caller]
fn assert_refused<T: Debug>(result: Result<T>, parts: &[&str]) {
    let message = result.unwrap_err().to_string();
    for part in parts {
        assert!(message.contains(part), "{part:?} is not in {message:?}");
    }
}
