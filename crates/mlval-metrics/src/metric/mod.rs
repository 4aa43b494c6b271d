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

pub use from_fn::FromFn;

// One line for each file: its types, and after `+ fn` the plain functions that the crate root exports.
crate::registry::register! {
    labels {
        accuracy::{Accuracy, ErrorRate} + fn accuracy;
        balanced::{BalancedAccuracy, BalancedErrorRate} + fn balanced_accuracy;
        precision::{Precision, Npv} + fn precision;
        recall::{Recall, Sensitivity, FalseNegativeRate} + fn recall;
        specificity::{Specificity, FalsePositiveRate} + fn specificity;
        f_score::{F1, FBeta} + fn f1;
        agreement::{Mcc, Kappa} + fn mcc, kappa;
        likelihood_ratio::{PositiveLikelihoodRatio, NegativeLikelihoodRatio};
        cost::Cost;
    }
    scores {
        roc_auc::RocAuc + fn roc_auc;
        average_precision::AveragePrecision + fn average_precision;
        top_k::TopK;
        log_loss::LogLoss + fn log_loss;
        brier::Brier + fn brier;
        calibration::CalibrationError + fn calibration_error;
    }
    values {
        absolute::{Mae, Mape} + fn mae, mape;
        squared::{Mse, Rmse} + fn mse, rmse;
        median_error::MedianError + fn median_error;
        max_error::MaxError + fn max_error;
        r2::{R2, ExplainedVariance} + fn r2, explained_variance;
        pinball::Pinball + fn pinball;
        mean_error::MeanError + fn mean_error;
    }
}
