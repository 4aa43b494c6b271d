use std::sync::Arc;

use mlval_core::{Error, IntoLearner, Learner, Result};

use crate::{Domain, Params};

/// The most candidates that one search may hold.
pub const MAX_CANDIDATES: usize = 100_000;

type Build = dyn Fn(&Params) -> Result<Arc<dyn Learner>> + Send + Sync;

/// The candidates of a search. Any list or iterator of learners converts into one.
///
/// ```
/// use mlval_models::{Knn, Tree};
/// use mlval_search::Space;
///
/// let neighbours = Space::new("knn", |p| Ok(Knn::new(p.count("k")?))).with("k", 1..=10);
/// let trees = [2, 4, 8].map(|depth| Tree::new().depth(depth));
/// assert_eq!(neighbours.or(trees).grid()?.len(), 13);
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Space {
    options: Vec<Alternative>,
}

/// One kind of model, with the settings that vary.
#[derive(Clone)]
struct Alternative {
    model: String,
    settings: Vec<(String, Domain)>,
    build: Arc<Build>,
}

/// One point of a [`Space`].
#[derive(Clone)]
pub struct Candidate {
    /// The name that the space gave this kind of model.
    pub model: String,
    /// The settings that were declared with [`Space::with`].
    pub params: Params,
    /// The learner with those settings.
    pub learner: Arc<dyn Learner>,
}

impl Space {
    /// One kind of model, which `build` makes from the settings declared by [`with`](Self::with).
    pub fn new<L: IntoLearner>(
        model: impl Into<String>,
        build: impl Fn(&Params) -> Result<L> + Send + Sync + 'static,
    ) -> Self {
        let options = vec![Alternative {
            model: model.into(),
            settings: Vec::new(),
            build: Arc::new(move |params| Ok(build(params)?.into_learner())),
        }];
        Self { options }
    }

    /// Declares a setting, for every kind of model that the space holds so far.
    #[must_use]
    pub fn with(mut self, name: &str, domain: impl Into<Domain>) -> Self {
        let setting = (name.to_owned(), domain.into());
        (self.options.iter_mut()).for_each(|option| option.settings.push(setting.clone()));
        self
    }

    /// The candidates of both spaces.
    #[must_use]
    pub fn or(mut self, other: impl Into<Self>) -> Self {
        self.options.extend(other.into().options);
        self
    }

    /// Puts each candidate so far inside another learner, such as a [`Calibrated`](crate::Calibrated).
    ///
    /// ```
    /// use mlval_search::{Calibrated, Space};
    ///
    /// let space = Space::from([5, 9].map(mlval_models::Knn::new)).map(Calibrated::new);
    /// assert_eq!(space.grid()?[1].learner.name(), "knn k=9 > sigmoid calibration");
    /// # Ok::<(), mlval_core::Error>(())
    /// ```
    #[must_use]
    pub fn map<L: IntoLearner>(
        mut self,
        wrap: impl Fn(Arc<dyn Learner>) -> L + Send + Sync + 'static,
    ) -> Self {
        let wrap = Arc::new(wrap);
        for option in &mut self.options {
            let (build, wrap) = (option.build.clone(), wrap.clone());
            option.build = Arc::new(move |params| Ok(wrap(build(params)?).into_learner()));
        }
        self
    }

    /// Every combination of grid values, with the last setting changing fastest.
    pub fn grid(&self) -> Result<Vec<Candidate>> {
        let mut settings = self.options.iter().flat_map(|option| &option.settings);
        settings.try_for_each(|(name, domain)| domain.check(name))?;
        let count: f64 = self.options.iter().map(Alternative::grid_len).sum();
        if count < 1.0 || count > MAX_CANDIDATES as f64 {
            return Err(Error::Setting(format!(
                "a grid must have 1 to {MAX_CANDIDATES} candidates, but this one has {count}; \
                 change the ranges"
            )));
        }
        self.options.iter().flat_map(Alternative::grid).collect()
    }
}

impl Alternative {
    fn grid_len(&self) -> f64 {
        let lengths = self.settings.iter().map(|(_, d)| d.grid_len() as f64);
        lengths.product()
    }

    fn grid(&self) -> impl Iterator<Item = Result<Candidate>> {
        let mut points = vec![Vec::new()];
        for (name, domain) in &self.settings {
            let values = domain.grid();
            let pairs = points
                .iter()
                .flat_map(|point| values.iter().map(move |v| (point, v)));
            points = pairs
                .map(|(point, value)| [&point[..], &[(name.clone(), value.clone())]].concat())
                .collect();
        }
        (points.into_iter()).map(|point| self.candidate(point.into_iter().collect()))
    }

    fn candidate(&self, params: Params) -> Result<Candidate> {
        let learner = (self.build)(&params)?;
        learner.check()?;
        Ok(Candidate {
            model: self.model.clone(),
            params,
            learner,
        })
    }
}

impl<I: IntoIterator<Item: IntoLearner>> From<I> for Space {
    fn from(learners: I) -> Self {
        let alone = |learner: Arc<dyn Learner>| {
            Self::new(learner.name(), move |_| Ok(learner.clone())).options
        };
        let learners = learners.into_iter().map(IntoLearner::into_learner);
        Self {
            options: learners.flat_map(alone).collect(),
        }
    }
}
