//! The flags for further views of a run.

use clap::Args;
use mlval::run::ViewChoice;

use super::Page;

#[derive(Args)]
#[command(next_help_heading = "More views of the best model")]
pub struct Views {
    /// Scores each value of this column as a subgroup, worst first (repeats)
    #[arg(long, value_name = "COL")]
    by: Vec<String>,

    /// Will more data help? Fits again on a half, a quarter and so on of the training rows
    #[arg(long)]
    learning_curve: bool,

    /// Training and test scores against each setting that is searched
    #[arg(long)]
    validation_curve: bool,

    /// How much worse held-out rows score when each column is shuffled
    #[arg(long)]
    importance: bool,
}

impl Views {
    pub fn choice(&self, page: &Page) -> ViewChoice {
        let mut choice = match page.is_wanted() {
            true => ViewChoice::all(),
            false => ViewChoice::default(),
        };
        choice.by = self.by.clone();
        choice.learning_curve |= self.learning_curve;
        choice.validation_curves |= self.validation_curve;
        choice.importance |= self.importance;
        choice
    }
}
