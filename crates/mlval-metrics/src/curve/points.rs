/// The confusion matrix of calling a row positive when its score is at least the threshold.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Step {
    /// One of the scores.
    pub threshold: f64,
    /// The weight of the positive rows that reach it.
    pub true_positives: f64,
    /// The weight of the negative rows that reach it.
    pub false_positives: f64,
}

/// A point of a ROC curve.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct RocPoint {
    /// The lowest score that is called positive; infinite at the origin.
    pub threshold: f64,
    /// The share of negative rows that are called positive.
    pub false_positive_rate: f64,
    /// The share of positive rows that are called positive.
    pub true_positive_rate: f64,
}

/// A point of a precision-recall curve.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PrecisionRecallPoint {
    /// The lowest score that is called positive.
    pub threshold: f64,
    /// The share of positive rows that are called positive.
    pub recall: f64,
    /// The share of the rows called positive that are.
    pub precision: f64,
}

/// The rows whose probabilities fall in one bin of a calibration curve.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct CalibrationBin {
    /// Their mean probability.
    pub predicted: f64,
    /// The share of them that are positive.
    pub observed: f64,
    /// Their number, or their weight.
    pub weight: f64,
}

/// The best threshold for a metric.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cutoff {
    /// The lowest score to call positive; infinite if it is best to call none.
    pub threshold: f64,
    /// The metric at that threshold, on the rows that chose it, so it is optimistic.
    pub score: f64,
}
