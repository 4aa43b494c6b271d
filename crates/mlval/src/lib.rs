#![doc = include_str!("../README.md")]

#[cfg(doctest)]
mod manual;

pub use mlval_audit as audit;
pub use mlval_core::*;
pub use mlval_data as data;
#[cfg(feature = "linfa")]
pub use mlval_linfa as linfa;
pub use mlval_metrics as metrics;
pub use mlval_models as models;
pub use mlval_prep as prep;
pub use mlval_report as report;
pub use mlval_run as run;
pub use mlval_search as search;
pub use mlval_split as split;
pub use mlval_stats as stats;
pub use ndarray;

/// The names that most programs need.
pub mod prelude {
    pub use mlval_core::{
        CrossValidation, Features, FnLearner, IntoLearner, Learner, Model, Predictions, Steps,
        Training, cross_validate,
    };
    pub use mlval_data::{Dataset, Target, demo};
    #[cfg(feature = "linfa")]
    pub use mlval_linfa::{LinfaKnn, LinfaSvm, LinfaTree};
    pub use mlval_metrics::{Metric, metric};
    pub use mlval_models::*;
    pub use mlval_prep::*;
    pub use mlval_run::{Run, Scoring};
    pub use mlval_search::{Calibrated, Calibration, Domain, Search, Space, Tuned, TunedThreshold};
    pub use mlval_split::{
        Backtest, Bootstrap, BootstrapEstimate, Holdout, KFold, LeaveOneOut, Subsample,
    };
}
