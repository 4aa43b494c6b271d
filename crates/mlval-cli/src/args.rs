//! The flags, and how they describe a run.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use mlval::data::{DateOrder, Format, ReadOptions, TaskKind};
use mlval::run::{Input, Run};
use mlval::search::Choose;

use crate::help;
use crate::long_run::LongRun;
use crate::recipe::Recipe;
use crate::score::Score;
use crate::split::{Population, Split};
use crate::validate::Validate;
use crate::views::{Page, PageFile, Views};

/// How well will a model do on new data, and how sure can you be?
#[derive(Parser)]
#[command(name = "mlval", version, max_term_width = 100)]
#[command(after_help = "Examples:
  mlval validate demo:breast-cancer
  mlval tune houses.csv --target price --model 'knn k=1..50'")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,

    /// Threads to use; the result does not depend on it [default: one per core]
    #[arg(long, global = true, value_name = "N", help_heading = "Running")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

#[derive(Subcommand)]
pub enum Command {
    /// How well will these models do on new data?
    #[command(after_help = "Examples:
  mlval validate demo:breast-cancer
  mlval validate houses.csv --target price --metric mae --metric r2
  mlval validate visits.csv --target outcome --group patient --model 'tree depth=3'
  mlval validate demo:wine --model 'knn k=1..30'     (tuned inside each fold)")]
    Validate(Validate),

    /// Which settings are best, and how good is the winner really?
    #[command(after_help = "Examples:
  mlval tune demo:breast-cancer
  mlval tune houses.csv --target price --model 'knn k=1..50' --model 'tree depth=1..20'")]
    Tune(Fitting),

    /// Audits predictions that any tool made
    #[command(after_help = "Examples:
  mlval score demo:hospital --truth truth --positive cancer --score score --by subgroup --claim 'accuracy>=0.99'
  mlval score results.csv --truth label --pred old_model --pred new_model
  mlval score forecast.csv --truth sales --pred predicted --claim 'mape<10%'")]
    Score(Score),

    /// Writes the folds for any tool to use
    #[command(after_help = "Examples:
  mlval split visits.csv --out folds.csv --target outcome --group patient
  mlval split sales.csv --out windows.csv --time day --split 'time k=5 gap=7'
  mlval split survey.csv --out sample.csv --population 'sex female=0.5 male=0.5' --sample 1000")]
    Split(Split),
}

/// The flags of the commands that fit models.
#[derive(Args)]
pub struct Fitting {
    /// A file, - for standard input, or one of demo:breast-cancer, demo:diabetes, demo:iris,
    /// demo:penguins and demo:wine
    data: PathBuf,

    /// A model, such as 'knn k=5' or 'tree depth=1..10' (repeats; --help lists them)
    #[arg(long, long_help = help::models())]
    model: Vec<String>,

    /// A metric, such as f1 (repeats; --help lists them) [default: accuracy or rmse]
    #[arg(long, long_help = help::metrics())]
    metric: Vec<String>,

    /// How to split the rows, such as 'kfold k=5' or holdout [default: ten folds]
    #[arg(long, long_help = help::splits())]
    split: Option<String>,

    /// How searches, calibration and thresholds split each fold's training rows [default: five folds]
    #[arg(long, value_name = "SPLIT")]
    inner: Option<String>,

    /// How to search a model's ranges: grid, 'random trials=50' or 'tpe trials=50' [default: grid]
    #[arg(long, long_help = help::searches())]
    search: Option<String>,

    /// How a search picks its winner
    #[arg(long, default_value = "best", value_name = "RULE")]
    choose: Rule,

    /// A final test set with the same columns, scored once after a fit on all of DATA
    #[arg(long, value_name = "FILE")]
    test: Option<PathBuf>,

    /// Writes the out-of-fold predictions to a CSV file that `mlval score` reads
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    predictions: Option<PathBuf>,

    #[command(flatten)]
    recipe: Recipe,

    #[command(flatten)]
    population: Population,

    #[command(flatten)]
    columns: Columns,

    #[command(flatten)]
    reading: Reading,

    /// Fixes the splits and every fit
    #[arg(long, default_value_t = 0, help_heading = "Running")]
    seed: u64,

    #[command(flatten)]
    pub long_run: LongRun,

    #[command(flatten)]
    views: Views,

    #[command(flatten)]
    pub output: Output,

    #[command(flatten)]
    page: Page,
}

#[derive(Args)]
#[command(next_help_heading = "Columns (COL is a name, a number from 1, or last)")]
pub struct Columns {
    /// The column to predict
    #[arg(long, value_name = "COL")]
    target: Option<String>,

    /// The class that counts as positive [default: 1, true or yes; else the rarer class]
    #[arg(long, value_name = "LABEL", allow_hyphen_values = true)]
    positive: Option<String>,

    /// Overrides the guess: a numeric target with fractions or over 20 values means regression
    #[arg(long)]
    task: Option<Task>,

    /// Keeps rows with the same value, such as one patient's, on one side of every split
    #[arg(long, value_name = "COL")]
    group: Option<String>,

    /// Numbers or dates; models then train on the past and are tested on what follows
    #[arg(long, value_name = "COL")]
    time: Option<String>,

    /// How much each row counts, in fits and in scores
    #[arg(long, value_name = "COL")]
    weight: Option<String>,

    /// Leaves a column out of the features (repeats)
    #[arg(long, value_name = "COL")]
    drop: Vec<String>,

    /// Keeps a column that looks like an id among the features (repeats)
    #[arg(long, value_name = "COL")]
    keep: Vec<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Rule {
    /// The best score
    Best,
    /// The simplest candidate within one standard error of the best
    OneSe,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Task {
    Classification,
    Regression,
}

impl From<Task> for TaskKind {
    fn from(task: Task) -> Self {
        match task {
            Task::Classification => Self::Classification,
            Task::Regression => Self::Regression,
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Reading")]
pub struct Reading {
    /// The first row is data; name the columns by number
    #[arg(long)]
    no_header: bool,

    /// The first row names the columns, even if it looks like data
    #[arg(long, conflicts_with = "no_header")]
    header: bool,

    /// The encoding of the text, such as windows-1252 or shift_jis, where it cannot be told
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,

    /// Reads a column as categories, even if it holds numbers (repeats)
    #[arg(long, value_name = "COL")]
    categorical: Vec<String>,

    /// A further spelling of a missing value, such as -999 (repeats)
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    na: Vec<String>,

    /// The kind of file, where neither its content nor its extension shows it
    #[arg(long)]
    format: Option<FormatName>,

    /// The sheet of a workbook that has several: a name or a number
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,

    /// Whether 01/02/2024 has the day or the month first
    #[arg(long, value_name = "ORDER")]
    date_order: Option<DateOrderName>,
}

#[derive(Clone, Copy, ValueEnum)]
enum FormatName {
    #[value(alias = "tsv")]
    Csv,
    Arff,
    #[value(alias = "svmlight")]
    Libsvm,
    Parquet,
    Xlsx,
}

#[derive(Clone, Copy, ValueEnum)]
enum DateOrderName {
    Dmy,
    Mdy,
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// Prints the result as one JSON object
    #[arg(long)]
    pub json: bool,
}

impl Fitting {
    pub fn page_file(&self) -> mlval::Result<PageFile> {
        let page = self
            .page
            .check([&self.data].into_iter().chain(&self.test))?;
        page.apart_from(self.predictions.as_deref())
    }

    pub fn run(&self) -> Run {
        let mut run = Run::new(self.reading.input(&self.data));
        run.roles = self.columns.roles();
        run.models = self.model.clone();
        run.views = self.views.choice(&self.page);
        run.metrics = self.metric.clone();
        run.split = self.split.clone();
        run.inner = self.inner.clone();
        run.search = self.search.clone();
        run.choose = match self.choose {
            Rule::Best => Choose::Best,
            Rule::OneSe => Choose::OneStandardError,
        };
        self.recipe.add_to(&mut run);
        self.population.add_to(&mut run);
        run.test = self.test.as_ref().map(|file| self.reading.input(file));
        run.predictions = self.predictions.clone();
        run.seed = self.seed;
        run.journal = self.long_run.journal.clone();
        run
    }
}

impl Columns {
    pub fn roles(&self) -> mlval::data::Roles {
        mlval::data::Roles {
            target: self.target.clone(),
            positive: self.positive.clone(),
            task: self.task.map(Into::into),
            group: self.group.clone(),
            time: self.time.clone(),
            weight: self.weight.clone(),
            drop: self.drop.clone(),
            keep: self.keep.clone(),
            ..Default::default()
        }
    }
}

impl Reading {
    pub fn input(&self, source: &std::path::Path) -> Input {
        Input {
            source: source.to_owned(),
            options: ReadOptions {
                header: (self.header || self.no_header).then_some(self.header),
                encoding: self.encoding.clone(),
                na: self.na.clone(),
                categorical: self.categorical.clone(),
                format: self.format.map(|name| match name {
                    FormatName::Csv => Format::Csv,
                    FormatName::Arff => Format::Arff,
                    FormatName::Libsvm => Format::Libsvm,
                    FormatName::Parquet => Format::Parquet,
                    FormatName::Xlsx => Format::Xlsx,
                }),
                sheet: self.sheet.clone(),
                date_order: self.date_order.map(|name| match name {
                    DateOrderName::Dmy => DateOrder::DayFirst,
                    DateOrderName::Mdy => DateOrder::MonthFirst,
                }),
            },
        }
    }
}
