//! The flags of the commands that fit models, and the course that both take.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, ValueEnum};
use mlval::report::{Illustrated, Overview};
use mlval::run::{Command, Run};
use mlval::search::Choose;

use super::long_run::LongRun;
use super::recipe::Recipe;
use super::views::Views;
use super::{Output, Page, Rows};
use crate::Outcome;
use crate::terminal::progress;

#[derive(Args)]
pub struct Fitting {
    /// A model, such as 'knn k=5' or 'tree depth=1..10' (repeats; see `mlval list models`)
    /// [default: linear, tree, knn, forest and boost]
    #[arg(long)]
    model: Vec<String>,

    /// A metric, such as f1; the first is tuned for and compared on (repeats; see `mlval list
    /// metrics`) [default: accuracy or rmse]
    #[arg(long)]
    metric: Vec<String>,

    /// How to search a model's ranges: grid, 'random trials=50' or 'tpe trials=50' [default: grid]
    #[arg(long)]
    search: Option<String>,

    /// How a search picks its winner; one-se takes the simplest candidate within one standard
    /// error of the best
    #[arg(long, default_value = "best", value_name = "RULE")]
    choose: Rule,

    /// A final test set with the same columns, scored once after a fit on all of DATA
    #[arg(long, value_name = "FILE")]
    test: Option<PathBuf>,

    /// How searches, calibration and thresholds split each fold's training rows [default: five folds]
    #[arg(long, value_name = "SPLIT")]
    inner: Option<String>,

    #[command(flatten)]
    rows: Rows,

    #[command(flatten)]
    recipe: Recipe,

    #[command(flatten)]
    views: Views,

    #[command(flatten)]
    output: Output,

    #[command(flatten)]
    page: Page,

    /// Writes the out-of-fold predictions to a CSV file that `mlval score` reads
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    predictions: Option<PathBuf>,

    #[command(flatten)]
    long_run: LongRun,
}

#[derive(Clone, Copy, ValueEnum)]
enum Rule {
    Best,
    OneSe,
}

impl Fitting {
    pub fn run(&self) -> Run {
        let mut run = self.rows.run();
        run.models = self.model.clone();
        run.metrics = self.metric.clone();
        run.inner = self.inner.clone();
        run.search = self.search.clone();
        run.choose = match self.choose {
            Rule::Best => Choose::Best,
            Rule::OneSe => Choose::OneStandardError,
        };
        self.recipe.add_to(&mut run);
        run.views = self.views.choice(&self.page);
        run.test = self.test.as_ref().map(|file| self.rows.reading.input(file));
        run.predictions = self.predictions.clone();
        run.journal = self.long_run.journal.clone();
        run
    }

    /// `finish` is the method of [`Run`] that `command` names.
    pub fn execute<R: Illustrated>(
        &self,
        run: Run,
        command: Command,
        finish: fn(&Run) -> mlval::Result<R>,
        overview: fn(&R) -> &Overview,
    ) -> Outcome {
        let inputs = [&self.rows.data].into_iter().chain(&self.test);
        let page = (self.page.check(inputs)?).apart_from(self.predictions.as_deref())?;
        if let Some(status) = self.long_run.spread(run.clone(), command)? {
            return Ok(status);
        }
        let report = progress::during(run, finish)?;
        self.output.present(&report, &overview(&report).notes)?;
        page.write(&report)?;
        Ok(ExitCode::SUCCESS)
    }
}
