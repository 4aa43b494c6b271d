use mlval_metrics::Metric;

use super::Evaluation;

impl Evaluation {
    /// The score on training rows alone, if they were predicted and define it.
    ///
    /// ```
    /// use mlval_core::{FnLearner, Features, Predictions, cross_validate};
    ///
    /// let first = |x: &Features| Ok(Predictions::from_labels(vec![0; x.rows()]));
    /// let run = cross_validate(&FnLearner::new("first", move |_| Ok(first)), &mlval_data::demo::iris())?;
    /// assert!(run.training_score(&mlval_metrics::metric::Accuracy).unwrap() < 0.34);
    /// # Ok::<(), mlval_core::Error>(())
    /// ```
    pub fn training_score(&self, metric: &dyn Metric) -> Option<f64> {
        self.failure().is_none().then_some(())?;
        let scores = self.probed()?.score(metric).ok()?;
        scores.combine(metric, scores.need_pooling(metric)).ok()
    }
}
