//! The flags that give columns their roles.

use clap::{Args, ValueEnum};
use mlval::data::{Roles, TaskKind};

pub const HEADING: &str = "Columns (COL is a name, a number from 1, or last)";

#[derive(Args)]
#[command(next_help_heading = HEADING)]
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

impl Columns {
    pub fn roles(&self) -> Roles {
        Roles {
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
