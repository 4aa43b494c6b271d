//! The built-in metrics, as values that implement [`Metric`](crate::Metric).
//!
//! ```
//! use mlval_metrics::{Average, Metric, Sample, metric};
//!
//! let sample = Sample::classes(2, &[1, 1, 0, 0], &[1, 0, 0, 0]);
//! assert_eq!(metric::Recall.score(&sample)?, 0.5);
//! assert_eq!(metric::Recall.average(Average::Macro).score(&sample)?, 0.75);
//! assert_eq!(metric::Cost::new(1.0, 8.0)?.score(&sample)?, 2.0);
//! # Ok::<(), mlval_metrics::Error>(())
//! ```

mod from_fn;

mod labels {
    pub mod accuracy;
    pub mod agreement;
    pub mod balanced;
    pub mod cost;
    pub mod f_score;
    pub mod likelihood_ratio;
    pub mod precision;
    pub mod recall;
    pub mod specificity;
}

mod scores {
    pub mod average_precision;
    pub mod brier;
    pub mod calibration;
    pub mod log_loss;
    pub mod roc_auc;
    pub mod top_k;
}

mod values {
    pub mod absolute;
    pub mod max_error;
    pub mod mean_error;
    pub mod median_error;
    pub mod pinball;
    pub mod r2;
    pub mod squared;
}

pub use from_fn::FromFn;
pub use labels::accuracy::{Accuracy, ErrorRate};
pub use labels::agreement::{Kappa, Mcc};
pub use labels::balanced::{BalancedAccuracy, BalancedErrorRate};
pub use labels::cost::Cost;
pub use labels::f_score::{F1, FBeta};
pub use labels::likelihood_ratio::{NegativeLikelihoodRatio, PositiveLikelihoodRatio};
pub use labels::precision::{Npv, Precision};
pub use labels::recall::{FalseNegativeRate, Recall, Sensitivity};
pub use labels::specificity::{FalsePositiveRate, Specificity};
pub use scores::average_precision::AveragePrecision;
pub use scores::brier::Brier;
pub use scores::calibration::CalibrationError;
pub use scores::log_loss::LogLoss;
pub use scores::roc_auc::RocAuc;
pub use scores::top_k::TopK;
pub use values::absolute::{Mae, Mape};
pub use values::max_error::MaxError;
pub use values::mean_error::MeanError;
pub use values::median_error::MedianError;
pub use values::pinball::Pinball;
pub use values::r2::{ExplainedVariance, R2};
pub use values::squared::{Mse, Rmse};

/// The plain functions, which the crate root exports.
pub(crate) mod functions {
    pub use super::labels::{
        accuracy::accuracy,
        agreement::{kappa, mcc},
        balanced::balanced_accuracy,
        f_score::f1,
        precision::precision,
        recall::recall,
        specificity::specificity,
    };
    pub use super::scores::{
        average_precision::average_precision, brier::brier, calibration::calibration_error,
        log_loss::log_loss, roc_auc::roc_auc,
    };
    pub use super::values::{
        absolute::{mae, mape},
        max_error::max_error,
        mean_error::mean_error,
        median_error::median_error,
        pinball::pinball,
        r2::{explained_variance, r2},
        squared::{mse, rmse},
    };
}
