use std::any::Any;
use std::sync::Arc;

use super::Stage;
use crate::{
    Features, IntoLearner, Learner, Model, Note, Predictions, Resampler, Result, Step, Training,
    Transform,
};

/// The steps that come before a learner, in order. See [`Pipeline`].
///
/// ```
/// # use mlval_core::*;
/// # let learner = FnLearner::new("first", |_| Ok(|x: &Features| Ok(Predictions::from_labels(vec![0; x.rows()]))));
/// struct EveryOtherRow;
/// impl Resampler for EveryOtherRow {
///     fn resample(&self, train: &Training) -> Result<Training> {
///         train.select(&(0..train.rows()).step_by(2).collect::<Vec<_>>())
///     }
/// }
/// let steps = Steps::new().resample(EveryOtherRow);
/// assert_eq!(steps.then(learner).name(), "EveryOtherRow > first");
/// ```
#[derive(Clone, Default)]
pub struct Steps(Vec<Stage>);

impl Steps {
    /// No steps yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a change to the columns.
    #[must_use]
    pub fn step(mut self, step: impl Step) -> Self {
        self.0.push(Stage::Step(Arc::new(step)));
        self
    }

    /// Adds a change to the training rows.
    #[must_use]
    pub fn resample(mut self, resampler: impl Resampler) -> Self {
        self.0.push(Stage::Resampler(Arc::new(resampler)));
        self
    }

    /// These steps, then `learner`.
    pub fn then(&self, learner: impl IntoLearner) -> Pipeline {
        let learner = learner.into_learner();
        let (later_stages, _) = Pipeline::parts(learner.as_ref());
        Pipeline {
            name: None,
            stages: [&self.0, later_stages].concat(),
            learner: match (learner.as_ref() as &dyn Any).downcast_ref::<Pipeline>() {
                Some(inner) => inner.learner.clone(),
                None => learner,
            },
        }
    }
}

/// Steps, then a learner. A pipeline is a learner too, so its steps are fitted inside each fold.
///
/// ```
/// use mlval_core::*;
///
/// struct FirstColumn;
/// impl Step for FirstColumn {
///     fn fit(&self, _: &Training) -> Result<Box<dyn Transform>> {
///         Ok(Box::new(|x: &Features| Features::from_matrix(x.matrix().select(ndarray::Axis(1), &[0]))))
///     }
/// }
/// let echo = FnLearner::new("echo", |_| Ok(|x: &Features| Ok(Predictions::Values(x.column(0)))));
/// let pipeline = Steps::new().step(FirstColumn).then(echo);
/// assert_eq!(cross_validate(&pipeline, &mlval_data::demo::diabetes())?.name(), "FirstColumn > echo");
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Pipeline {
    name: Option<String>,
    stages: Vec<Stage>,
    learner: Arc<dyn Learner>,
}

impl Pipeline {
    /// Sets the name that results show, instead of the steps' and the learner's.
    #[must_use]
    pub fn named(mut self, name: impl Into<String>) -> Self {
        self.name = Some(name.into());
        self
    }

    /// Any learner as a pipeline, perhaps of no stages.
    pub(crate) fn parts(learner: &dyn Learner) -> (&[Stage], &dyn Learner) {
        match (learner as &dyn Any).downcast_ref::<Self>() {
            Some(pipeline) => (&pipeline.stages, pipeline.learner.as_ref()),
            None => (&[], learner),
        }
    }
}

impl Learner for Pipeline {
    fn fit(&self, train: &Training) -> Result<Box<dyn Model>> {
        self.check()?;
        let width = train.x().width();
        let mut train = train.clone();
        let mut transforms = Vec::new();
        for (position, stage) in self.stages.iter().enumerate() {
            let transform;
            (train, transform) = stage.fit(&train, position)?;
            transforms.push(transform);
        }
        let model = self.learner.fit(&train)?;
        Ok(Box::new(FittedPipeline {
            width,
            transforms,
            model,
        }))
    }

    fn name(&self) -> String {
        if let Some(name) = &self.name {
            return name.clone();
        }
        let shown = self.stages.iter().map(Stage::name);
        let mut names: Vec<String> = shown.filter(|name| !name.is_empty()).collect();
        names.push(self.learner.name());
        names.join(" > ")
    }

    fn check(&self) -> Result<()> {
        self.stages.iter().try_for_each(Stage::check)?;
        self.learner.check()
    }
}

struct FittedPipeline {
    width: usize,
    transforms: Vec<Box<dyn Transform>>,
    model: Box<dyn Model>,
}

impl FittedPipeline {
    fn transform(&self, x: &Features) -> Result<Features> {
        x.check_width(self.width)?;
        let mut transforms = self.transforms.iter();
        transforms.try_fold(x.clone(), |x, transform| transform.apply(&x))
    }
}

impl Model for FittedPipeline {
    fn predict(&self, x: &Features) -> Result<Predictions> {
        self.model.predict(&self.transform(x)?)
    }

    fn predict_sets(&self, sets: &[&Features]) -> Result<Vec<Predictions>> {
        let sets: Vec<Features> = sets
            .iter()
            .map(|x| self.transform(x))
            .collect::<Result<_>>()?;
        self.model.predict_sets(&sets.iter().collect::<Vec<_>>())
    }

    fn notes(&self) -> Vec<Note> {
        self.model.notes()
    }
}
