use std::sync::Arc;

use mlval_core::{
    ClassScores, Error, Family, IntoLearner, Learner, Model, Note, Predictions, Result, Training,
};
use mlval_data::Classes;
use mlval_metrics::{Curves, Metric, Needs, weighted};
use mlval_split::Splitter;

use crate::inner::InnerFolds;
use crate::wrapper::{self, Adjustment, HeldOut, Wrapper};

/// A binary classifier that calls a row positive from the score at which `metric` was best on inner
/// folds. Its scores are the wrapped learner's, and each fit reports a [`Note::Threshold`].
///
/// The threshold lies midway between the lowest inner score that is best called positive and the
/// next one below.
///
/// ```
/// use mlval_metrics::metric::{Cost, Recall};
/// use mlval_search::TunedThreshold;
///
/// let (knn, data) = (mlval_models::Knn::new(15), mlval_data::demo::breast_cancer());
/// let cautious = TunedThreshold::new(knn, Cost::new(1.0, 20.0)?);
/// let recall = |learner| mlval_core::cross_validate(learner, &data)?.score(&Recall);
/// assert!(recall(&cautious)? > recall(&knn)?);
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone)]
pub struct TunedThreshold {
    learner: Arc<dyn Learner>,
    metric: Arc<dyn Metric>,
    inner: InnerFolds,
}

impl TunedThreshold {
    /// Tunes for a metric of labels, such as F1, on the inner folds of [`Tuned::new`](crate::Tuned::new).
    pub fn new(learner: impl IntoLearner, metric: impl Metric + 'static) -> Self {
        Self {
            learner: learner.into_learner(),
            metric: Arc::new(metric),
            inner: InnerFolds::default(),
        }
    }

    /// Sets the inner splitter.
    #[must_use]
    pub fn inner(mut self, splitter: impl Splitter + 'static) -> Self {
        self.inner = InnerFolds::new(splitter);
        self
    }
}

impl Learner for TunedThreshold {
    fn fit(&self, train: &Training) -> Result<Box<dyn Model>> {
        Family::fit_alone(self, train)
    }

    fn name(&self) -> String {
        let metric = self.metric.info().name;
        format!("{} > threshold for {metric}", self.learner.name())
    }

    fn check(&self) -> Result<()> {
        let info = self.metric.info();
        if info.needs != Needs::Labels {
            return Err(Error::Setting(format!(
                "a threshold cannot be tuned for {}, which no threshold changes; tune for a metric \
                 of labels, such as f1, balanced-accuracy or cost",
                info.name
            )));
        }
        self.learner.check()
    }

    fn family(&self) -> Option<Family> {
        Some(Family::new("", wrapper::fit_all::<Self>))
    }
}

impl Wrapper for TunedThreshold {
    type Adjustment = Threshold;

    fn wrapped(&self) -> &dyn Learner {
        self.learner.as_ref()
    }

    fn folds(&self) -> &InnerFolds {
        &self.inner
    }

    fn classes(train: &Training) -> Result<&Classes> {
        let binary = train.target().as_classes().filter(|c| c.len() == 2);
        binary.ok_or_else(|| {
            Error::Unsupported(format!(
                "a tuned threshold needs two classes, but the task is {}; leave it out",
                train.target().task()
            ))
        })
    }

    fn learn(&self, held_out: &HeldOut<'_>, _: &Training) -> Result<Threshold> {
        let positive = held_out.classes.positive();
        let (truth, scores) = held_out.one_against_rest(positive);
        let curves = match held_out.weights {
            Some(weights) => Curves::new(weighted(&truth, weights), &scores),
            None => Curves::new(&truth, &scores),
        };
        let unusable = |why| Error::fit(format!("the inner folds give no threshold: {why}"));
        let curves = curves.map_err(unusable)?;
        let lowest = curves
            .best_threshold(&self.metric)
            .map_err(unusable)?
            .threshold;
        let mut steps = curves.steps().iter().map(|step| step.threshold);
        let from = match steps.find(|&score| score < lowest) {
            Some(below) => lowest.midpoint(below).max(below.next_up()),
            None => lowest,
        };
        Ok(Threshold { positive, from })
    }
}

pub(crate) struct Threshold {
    positive: usize,
    from: f64,
}

impl Adjustment for Threshold {
    fn apply(&self, scores: ClassScores) -> Predictions {
        let label = |row: &[f64]| match row[self.positive] >= self.from {
            true => self.positive as u32,
            false => 1 - self.positive as u32,
        };
        Predictions::Classes {
            labels: scores.values.chunks(2).map(label).collect(),
            scores: Some(scores),
        }
    }

    fn note(&self) -> Option<Note> {
        Some(Note::Threshold(self.from))
    }
}
