//! The formats other than plain delimited text. `fixtures/formats/make.py` writes their files.

mod arff;
mod gzip;
mod libsvm;
#[cfg(feature = "parquet")]
mod parquet;
mod recognition;
#[cfg(feature = "xlsx")]
mod xlsx;

use std::path::PathBuf;

use mlval_data::{CsvFile, ReadOptions, Result, Roles, Table, Verbatim};
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::{RngExt, SeedableRng};

use crate::contents;

fn path(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/fixtures/formats", name]
        .iter()
        .collect()
}

fn fixture(name: &str) -> Result<Table> {
    Table::read(path(name), &ReadOptions::default())
}

fn read(bytes: impl AsRef<[u8]>) -> Result<Table> {
    Table::from_reader(bytes.as_ref(), &ReadOptions::default())
}

fn numbers(table: &Table, column: &str) -> Vec<Option<f64>> {
    let numbers = table.column(column).unwrap().numbers().unwrap();
    numbers
        .into_iter()
        .map(|x| (!x.is_nan()).then_some(x))
        .collect()
}

fn labels(table: &Table, column: &str) -> Vec<Option<String>> {
    let labels = table.column(column).unwrap().labels();
    let level = |&code| labels.levels().get(code as usize).cloned();
    labels.codes().iter().map(level).collect()
}

/// The file as `copy_to` writes it, with a column `fold`.
fn copied(bytes: impl AsRef<[u8]>) -> String {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out.csv");
    let input = Verbatim::from_reader(bytes.as_ref(), &ReadOptions::default()).unwrap();
    let file = CsvFile::new(&out, [""; 0]).unwrap();
    input
        .copy_to(file, &["fold"], |row| Some(vec![row.to_string()]))
        .unwrap();
    std::fs::read_to_string(out).unwrap()
}

/// By its name, by its content alone and once copied, the file gives what `plants.csv` gives.
#[track_caller]
fn assert_holds_plants(name: &str) {
    let roles = Roles {
        time: Some("sown".into()),
        ..Roles::target("grew")
    };
    let load = |table: Result<Table>, drop: &[&str]| {
        let drop = drop.iter().map(|&name| name.to_owned()).collect();
        let data = table
            .unwrap()
            .dataset(&Roles {
                drop,
                ..roles.clone()
            })
            .unwrap()
            .dataset;
        format!("{:?}", contents(&data)).to_lowercase()
    };
    let (expected, bytes) = (
        load(fixture("plants.csv"), &[]),
        std::fs::read(path(name)).unwrap(),
    );
    assert_eq!(load(fixture(name), &[]), expected, "{name}");
    assert_eq!(load(read(&bytes), &[]), expected, "{name}");
    assert_eq!(load(read(copied(&bytes)), &["fold"]), expected, "{name}");
}

/// Cuts the file short, which must be an error, and changes bytes, which must not be a panic.
#[cfg(any(feature = "parquet", feature = "xlsx"))]
fn assert_survives_damage(name: &str) {
    let (bytes, mut rng) = (std::fs::read(path(name)).unwrap(), Rng::seed_from_u64(0));
    let mut refused = 0;
    for _ in 0..300 {
        assert!(read(&bytes[..rng.random_range(8..bytes.len() - 2)]).is_err());
        let mut damaged = bytes.clone();
        damaged[rng.random_range(4..bytes.len())] = rng.random();
        refused += usize::from(read(damaged).is_err());
    }
    assert!(refused > 10, "{refused}");
}

/// Zeros, whole numbers, three decimals and any size.
fn any_number(rng: &mut Rng) -> f64 {
    match rng.random_range(0..5) {
        0 | 1 => 0.0,
        2 => f64::from(rng.random_range(-9..10)),
        3 => f64::from(rng.random_range(1000..9999)) / 1000.0,
        _ => rng.random_range(-1.0..1.0) * 10_f64.powi(rng.random_range(-300..300)),
    }
}

fn seeds() -> impl Iterator<Item = Rng> {
    (0..200).map(Rng::seed_from_u64)
}

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.random_range(0..choices.len())]
}
