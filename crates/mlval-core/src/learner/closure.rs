use crate::{Learner, Model, Result, Training};

type Fit = dyn Fn(&Training) -> Result<Box<dyn Model>> + Send + Sync;

/// A learner made from a closure that fits and returns a closure that predicts.
///
/// ```
/// use mlval_core::{Features, FnLearner, Predictions, cross_validate};
///
/// let by_petal_length = FnLearner::new("rule of thumb", |_train| {
///     Ok(|x: &Features| {
///         let class = |length: f64| u32::from(length > 2.5) + u32::from(length > 4.8);
///         Ok(Predictions::from_labels(x.column(2).into_iter().map(class).collect()))
///     })
/// });
/// let evaluation = cross_validate(&by_petal_length, &mlval_data::demo::iris())?;
/// assert!(evaluation.score(&mlval_metrics::metric::Accuracy)? > 0.9);
/// # Ok::<(), mlval_core::Error>(())
/// ```
pub struct FnLearner {
    name: String,
    fit: Box<Fit>,
}

impl FnLearner {
    /// Wraps `fit` under the name that results will show.
    pub fn new<M: Model>(
        name: impl Into<String>,
        fit: impl Fn(&Training) -> Result<M> + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            fit: Box::new(move |train| Ok(Box::new(fit(train)?))),
        }
    }
}

impl Learner for FnLearner {
    fn fit(&self, train: &Training) -> Result<Box<dyn Model>> {
        (self.fit)(train)
    }

    fn name(&self) -> String {
        self.name.clone()
    }
}
