//! The flags for what is done around every model.

use clap::{Args, ValueEnum};
use mlval::run::Run;
use mlval::search::Calibration;

#[derive(Args)]
#[command(next_help_heading = "Around every model, inside each fold")]
pub struct Recipe {
    /// A step before the model, such as smote or 'poly degree=1..3' (repeats; see `mlval list steps`)
    #[arg(long)]
    step: Vec<String>,

    /// Turns scores into probabilities, by a curve fitted on inner folds [default curve: sigmoid]
    #[arg(long, value_name = "CURVE", num_args = 0..=1, default_missing_value = "sigmoid")]
    calibrate: Option<Curve>,

    /// For two classes: calls rows positive from the score that is best for the first metric on
    /// inner folds
    #[arg(long)]
    tune_threshold: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Curve {
    Sigmoid,
    Isotonic,
}

impl Recipe {
    pub fn add_to(&self, run: &mut Run) {
        run.steps = self.step.clone();
        run.tune_threshold = self.tune_threshold;
        run.calibrate = self.calibrate.map(|curve| match curve {
            Curve::Sigmoid => Calibration::Sigmoid,
            Curve::Isotonic => Calibration::Isotonic,
        });
    }
}
