//! `mlval score`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use mlval::run::Scoring;

use crate::Outcome;
use crate::flags::{COLUMNS, Output, Page, Reading, Task};

const CLAIM_NOT_SUPPORTED: u8 = 1;
const EXAMPLES: &str = "Examples:
  mlval score demo:hospital --truth truth --positive cancer --score score --by subgroup
  mlval score results.csv --truth label --pred old_model --pred new_model
  mlval score forecast.csv --truth sales --pred predicted --claim 'mape<10%'";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Score {
    /// A file of truths and predictions, - for standard input, or demo:hospital
    file: PathBuf,

    /// A claim to judge, such as 'accuracy>=99%' or 'mae<5' (repeats). The exit status is 1 unless
    /// each is supported on all rows and refuted in no subgroup
    #[arg(long)]
    claim: Vec<String>,

    /// A metric, such as f1 (repeats; see `mlval list metrics`) [default: the main ones for the task]
    #[arg(long)]
    metric: Vec<String>,

    /// A score of at least this predicts its class [default: 0.5, for probabilities only]
    #[arg(long, value_name = "NUMBER", allow_hyphen_values = true)]
    threshold: Option<f64>,

    /// Also gives the scores where this share of the rows is positive, such as 0.001
    #[arg(long, value_name = "SHARE", allow_hyphen_values = true)]
    prevalence: Option<f64>,

    /// The model's training data: counts the test rows that are in it, and scores the others
    #[arg(long, value_name = "FILE")]
    train: Option<PathBuf>,

    /// The right answers; rows without one are left out
    #[arg(long, value_name = "COL", help_heading = COLUMNS)]
    truth: String,

    /// Predicted labels or numbers (repeats, to compare models)
    #[arg(long, value_name = "COL", help_heading = COLUMNS)]
    pred: Vec<String>,

    /// Scores or probabilities (repeats: to compare models of two classes, or one column for each
    /// class, named after it)
    #[arg(long, value_name = "COL", help_heading = COLUMNS)]
    score: Vec<String>,

    /// The class that counts as positive. --score needs it, unless the labels are 0 and 1, false
    /// and true or no and yes, or the column is named after a class
    #[arg(long, value_name = "LABEL", allow_hyphen_values = true, help_heading = COLUMNS)]
    positive: Option<String>,

    /// Overrides the guess: fractions, or a truth of over 20 numbers, mean regression
    #[arg(long, help_heading = COLUMNS)]
    task: Option<Task>,

    /// Scores each value of this column as a subgroup, worst first (repeats)
    #[arg(long, value_name = "COL", help_heading = COLUMNS)]
    by: Vec<String>,

    /// Rows with the same value, such as one patient's, are not independent; intervals allow for it
    #[arg(long, value_name = "COL", help_heading = COLUMNS)]
    group: Option<String>,

    /// How much each row counts
    #[arg(long, value_name = "COL", help_heading = COLUMNS)]
    weight: Option<String>,

    #[command(flatten)]
    reading: Reading,

    /// Fixes the bootstrap
    #[arg(long, default_value_t = 0, help_heading = "Running")]
    seed: u64,

    #[command(flatten)]
    output: Output,

    #[command(flatten)]
    page: Page,
}

impl Score {
    pub fn execute(&self) -> Outcome {
        let page = self.page.check(self.train.iter().chain([&self.file]))?;
        let report = self.scoring().run()?;
        self.output.present(&report, &report.overview.notes)?;
        page.write(&report)?;
        Ok(match report.claims_hold() {
            true => ExitCode::SUCCESS,
            false => ExitCode::from(CLAIM_NOT_SUPPORTED),
        })
    }

    fn scoring(&self) -> Scoring {
        let mut scoring = Scoring::new(self.reading.input(&self.file), &self.truth);
        scoring.predictions = self.pred.clone();
        scoring.scores = self.score.clone();
        scoring.positive = self.positive.clone();
        scoring.task = self.task.map(Into::into);
        scoring.threshold = self.threshold;
        scoring.metrics = self.metric.clone();
        scoring.claims = self.claim.clone();
        scoring.by = self.by.clone();
        scoring.group = self.group.clone();
        scoring.weight = self.weight.clone();
        scoring.prevalence = self.prevalence;
        scoring.train = self.train.as_ref().map(|file| {
            let mut train = self.reading.input(file);
            // These name columns of the test file, which the training file may lack.
            train.options.categorical.clear();
            train
        });
        scoring.pictures = self.page.is_wanted();
        scoring.seed = self.seed;
        scoring
    }
}
