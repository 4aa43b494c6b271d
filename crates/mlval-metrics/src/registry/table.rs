use std::sync::Arc;

use super::{Built, Entry, Parameters};
use crate::family::ranking::{Area, Scheme, WithScheme};
use crate::family::rate::{Averaged, Rate};
use crate::metric::*;
use crate::{Average, Error, Metric};

const AVERAGE: &[&str] = &["average"];

#[rustfmt::skip]
pub(super) static ENTRIES: &[Entry] = &[
    entry("accuracy", "share of rows predicted correctly", &[], |_| plain(Accuracy)),
    entry("error-rate", "share of rows predicted wrongly", &[], |_| plain(ErrorRate)),
    entry("balanced-accuracy", "mean recall of the classes", &[], |_| plain(BalancedAccuracy)),
    entry("balanced-error-rate", "mean error rate of the classes", &[], |_| plain(BalancedErrorRate)),
    entry("precision", "share of positive predictions that are right", AVERAGE, |p| rate(Precision, p)),
    entry("recall", "share of positive rows that are found", AVERAGE, |p| rate(Recall, p)),
    entry("sensitivity", "another name for recall", AVERAGE, |p| rate(Sensitivity, p)),
    entry("specificity", "share of negative rows that are cleared", AVERAGE, |p| rate(Specificity, p)),
    entry("npv", "share of negative predictions that are right", AVERAGE, |p| rate(Npv, p)),
    entry("false-positive-rate", "share of negative rows that raise an alarm", AVERAGE, |p| rate(FalsePositiveRate, p)),
    entry("false-negative-rate", "share of positive rows that are missed", AVERAGE, |p| rate(FalseNegativeRate, p)),
    entry("f1", "harmonic mean of precision and recall", AVERAGE, |p| rate(F1, p)),
    entry("f-beta", "F1 with recall beta times as important", &["beta", "average"], |p| rate(FBeta::new(p.number("beta", 1.0)?)?, p)),
    entry("mcc", "Matthews' correlation of truth and prediction", &[], |_| plain(Mcc)),
    entry("kappa", "Cohen's agreement beyond chance", &[], |_| plain(Kappa)),
    entry("positive-likelihood-ratio", "factor on the odds after a positive answer", &[], |_| plain(PositiveLikelihoodRatio)),
    entry("negative-likelihood-ratio", "factor on the odds after a negative answer", &[], |_| plain(NegativeLikelihoodRatio)),
    entry("cost", "mean cost of a row, when mistakes differ in cost", &["fp", "fn", "matrix"], cost),

    entry("roc-auc", "chance that a positive row outscores a negative one", AVERAGE, |p| area(RocAuc, &Scheme::NAMED, p)),
    entry("average-precision", "area under the precision-recall curve", AVERAGE, |p| area(AveragePrecision, &Scheme::NAMED[..2], p)),
    entry("top-k", "share of rows whose class is among the k likeliest", &["k"], |p| plain(TopK::new(p.count("k", 2)?)?)),
    entry("log-loss", "mean negative log of the true class's probability", &[], |_| plain(LogLoss)),
    entry("brier", "mean squared error of the probabilities", &[], |_| plain(Brier)),
    entry("calibration-error", "mean gap between probability and observed share", &["bins"], |p| plain(CalibrationError::new(p.count("bins", 10)?)?)),

    entry("mae", "mean absolute error", &[], |_| plain(Mae)),
    entry("mse", "mean squared error", &[], |_| plain(Mse)),
    entry("rmse", "root of the mean squared error", &[], |_| plain(Rmse)),
    entry("mape", "mean absolute error as a percentage of the truth", &[], |_| plain(Mape)),
    entry("median-error", "median absolute error", &[], |_| plain(MedianError)),
    entry("max-error", "largest absolute error", &[], |_| plain(MaxError)),
    entry("r2", "share of the truth's variance that is predicted", &[], |_| plain(R2)),
    entry("explained-variance", "R² that forgives a constant bias", &[], |_| plain(ExplainedVariance)),
    entry("pinball", "mean loss of a predicted quantile", &["quantile"], |p| plain(Pinball::new(p.number("quantile", 0.5)?)?)),
];

const fn entry(
    name: &'static str,
    summary: &'static str,
    parameters: &'static [&'static str],
    build: fn(&Parameters<'_>) -> Built,
) -> Entry {
    Entry {
        name,
        summary,
        parameters,
        build,
    }
}

fn plain(metric: impl Metric + 'static) -> Built {
    Ok(Arc::new(metric))
}

fn rate(rate: impl Rate, parameters: &Parameters<'_>) -> Built {
    match parameters.choice("average", &Average::NAMED)? {
        Some(average) => plain(Averaged(rate, average)),
        None => plain(rate),
    }
}

fn area(
    area: impl Area + Metric + 'static,
    schemes: &[(&str, Scheme)],
    parameters: &Parameters<'_>,
) -> Built {
    match parameters.choice("average", schemes)? {
        Some(scheme) => plain(WithScheme(area, scheme)),
        None => plain(area),
    }
}

fn cost(parameters: &Parameters<'_>) -> Built {
    match parameters.matrix("matrix")? {
        Some(_) if parameters.has("fp") || parameters.has("fn") => Err(Error::invalid(
            "`matrix` sets every cost; leave out `fp` and `fn`",
        )),
        Some(matrix) => plain(Cost::matrix(&matrix)?),
        None => plain(Cost::new(
            parameters.number("fp", 1.0)?,
            parameters.number("fn", 1.0)?,
        )?),
    }
}
