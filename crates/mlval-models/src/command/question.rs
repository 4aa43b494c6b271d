//! The files that the program reads.

use std::path::Path;

use mlval_core::{Error, Features, Result, Training};
use mlval_data::{CsvFile, Target};
use serde_json::{Map, Value, json};

const FORMAT: u32 = 1;

pub(super) fn write(
    folder: &Path,
    train: &Training,
    sets: &[&Features],
    settings: &Map<String, Value>,
) -> Result<()> {
    let file = |name: &str| CsvFile::new(folder.join(name), [""; 0]);
    write_features(&file("train_x.csv")?, &[train.x()])?;
    write_features(&file("test_x.csv")?, sets)?;
    write_facts(&file("train_y.csv")?, train)?;
    let classes = train.target().as_classes();
    let job = json!({
        "format": FORMAT,
        "task": train.target().task().to_string(),
        "classes": classes.map_or(&[][..], |classes| classes.names()),
        "positive": classes.filter(|classes| classes.len() == 2).map(|classes| classes.positive()),
        // Small enough for every language's random number generator.
        "seed": train.seed() >> 33,
        "settings": settings,
    });
    std::fs::write(folder.join("job.json"), format!("{job:#}\n")).map_err(Error::fit)
}

fn write_features(file: &CsvFile, sets: &[&Features]) -> Result<()> {
    Ok(file.write(|out| {
        out.row(sets[0].columns().iter().map(|column| &column.name))?;
        for x in sets {
            let cells = x.matrix();
            (cells.rows().into_iter()).try_for_each(|row| out.row(row.iter().map(exactly)))?;
        }
        Ok(())
    })?)
}

fn write_facts(file: &CsvFile, train: &Training) -> Result<()> {
    let facts = train.facts();
    let numbers = |values: &Vec<f64>| values.iter().map(exactly).collect::<Vec<_>>();
    let codes = |codes: &Vec<u32>| codes.iter().map(u32::to_string).collect::<Vec<_>>();
    let target = match &facts.target {
        Target::Classes { codes: classes, .. } => codes(classes),
        Target::Values(values) => numbers(values),
    };
    let columns = [
        ("target", Some(target)),
        ("weight", facts.weights.as_ref().map(numbers)),
        ("group", facts.groups.as_ref().map(codes)),
        ("time", facts.times.as_ref().map(numbers)),
    ];
    let present = || {
        columns
            .iter()
            .filter_map(|(name, cells)| Some((name, cells.as_ref()?)))
    };
    Ok(file.write(|out| {
        out.row(present().map(|(name, _)| name))?;
        (0..train.rows()).try_for_each(|row| out.row(present().map(|(_, cells)| &cells[row])))
    })?)
}

/// The shortest text that reads back as the same number.
fn exactly(number: &f64) -> String {
    format!("{number:?}")
}
