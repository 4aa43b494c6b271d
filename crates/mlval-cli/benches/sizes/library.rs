//! A command's job, done through the library.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use mlval::data::Table;
use mlval::prelude::*;
use mlval::report::Illustrated;
use mlval::run::{ViewChoice, catalogue};

/// From the file to the text of the result, through the facade's `Run` and `Scoring`.
pub fn from_file(file: &Path, words: &[String]) -> Result<String> {
    let (run, scoring, output) = described(file, &words[1..])?;
    Ok(match words[0].as_str() {
        "read" => Table::read(file, &Default::default())?.rows().to_string(),
        "score" => scoring.run()?.to_string(),
        "split" => run.write_splits(output.unwrap_or_default())?.to_string(),
        "tune" => run.tune()?.to_string(),
        _ => match (run.validate()?, output) {
            (report, Some(_)) => report.to_html(words),
            (report, None) => report.to_string(),
        },
    })
}

/// The fits alone, on rows in memory, as a user of `mlval-core` makes them. Only for holdouts.
pub fn in_memory(file: &Path, words: &[String]) -> Result<Option<impl Fn() -> Result<()>>> {
    let (run, ..) = described(file, &words[1..])?;
    if run.split.as_deref() != Some("holdout") {
        return Ok(None);
    }
    let data = Table::read(file, &Default::default())?
        .into_dataset(&run.roles)?
        .dataset;
    let mut models = Vec::new();
    for text in &run.models {
        models.extend(
            catalogue::model(text)?
                .grid()?
                .into_iter()
                .map(|one| one.learner),
        );
    }
    Ok(Some(move || {
        CrossValidation::new(Holdout::new()).run_all(models.clone(), &data)?;
        Ok(())
    }))
}

fn described(file: &Path, flags: &[String]) -> Result<(Run, Scoring, Option<PathBuf>)> {
    let (mut run, mut scoring) = (Run::new(file).target("y"), Scoring::new(file, ""));
    let mut output = None;
    for [flag, value] in flags.as_chunks().0.iter().cloned() {
        match flag.as_str() {
            "--model" => run.models.push(value),
            "--step" => run.steps.push(value),
            "--metric" => run.metrics.push(value),
            "--split" => run.split = Some(value),
            "--drop" => run.roles.drop.push(value),
            "--weight" => run.roles.weight = Some(value),
            "--time" => run.roles.time = Some(value),
            "--group" => (run.roles.group, scoring.group) = (Some(value.clone()), Some(value)),
            "--predictions" => run.predictions = Some(value.into()),
            "--out" => output = Some(value.into()),
            "--report" => (run.views, output) = (ViewChoice::all(), Some(value.into())),
            "--truth" => scoring.truth = value,
            "--score" => scoring.scores.push(value),
            "--pred" => scoring.predictions.push(value),
            "--by" => scoring.by.push(value),
            _ => bail!("the bench does not know the flag {flag}"),
        }
    }
    Ok((run, scoring, output))
}
