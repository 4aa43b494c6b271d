/// The confusion matrix of calling a row positive when its score is at least the threshold.
///
/// ```
/// let curves = mlval_metrics::Curves::new(&[true, false, true], &[0.9, 0.7, 0.2])?;
/// let step = curves.steps()[1];
/// assert_eq!((step.threshold, step.true_positives, step.false_positives), (0.7, 1.0, 1.0));
/// # Ok::<(), mlval_metrics::Error>(())
/// ```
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
///
/// ```
/// let curves = mlval_metrics::Curves::new(&[true, false, true], &[0.9, 0.7, 0.2])?;
/// let point = curves.roc()?[1];
/// assert_eq!((point.false_positive_rate, point.true_positive_rate), (0.0, 0.5));
/// # Ok::<(), mlval_metrics::Error>(())
/// ```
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
///
/// ```
/// let curves = mlval_metrics::Curves::new(&[true, false, true], &[0.9, 0.7, 0.2])?;
/// let point = curves.precision_recall()?[0];
/// assert_eq!((point.recall, point.precision), (0.5, 1.0));
/// # Ok::<(), mlval_metrics::Error>(())
/// ```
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
///
/// ```
/// let curves = mlval_metrics::Curves::new(&[true, false, true], &[0.9, 0.7, 0.2])?;
/// let upper = curves.calibration(2)?[1];
/// assert_eq!((upper.observed, upper.weight), (0.5, 2.0));
/// # Ok::<(), mlval_metrics::Error>(())
/// ```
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
///
/// ```
/// let curves = mlval_metrics::Curves::new(&[true, false, true], &[0.9, 0.7, 0.2])?;
/// let cutoff = curves.best_threshold(&mlval_metrics::metric::F1)?;
/// assert_eq!((cutoff.threshold, cutoff.score), (0.2, 0.8));
/// # Ok::<(), mlval_metrics::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cutoff {
    /// The lowest score to call positive; infinite if it is best to call none.
    pub threshold: f64,
    /// The metric at that threshold, on the rows that chose it, so it is optimistic.
    pub score: f64,
}
