use std::sync::Arc;

use mlval_core::{Error, IntoLearner, Learner, Result};

use crate::{Domain, Params, Value};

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
///
/// ```
/// let space = mlval_search::Space::new("knn", |p| Ok(mlval_models::Knn::new(p.count("k")?)));
/// let first = space.with("k", 3..=5).grid()?.remove(0);
/// assert_eq!((first.model.as_str(), first.params.count("k")?), ("knn", 3));
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Candidate {
    /// The name that the space gave this kind of model.
    pub model: String,
    /// The settings that were declared with [`Space::with`].
    pub params: Params,
    /// The learner with those settings.
    pub learner: Arc<dyn Learner>,
    /// Sorts candidates from the simplest.
    pub(crate) complexity: Vec<f64>,
}

/// A candidate before it is built: a kind of model, and for each setting a share of its domain.
pub(crate) struct Point {
    pub kind: usize,
    pub shares: Vec<f64>,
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
        self.check_domains()?;
        let count: f64 = self.options.iter().map(Alternative::grid_len).sum();
        if count > MAX_CANDIDATES as f64 {
            return Err(Error::Setting(format!(
                "a grid may have {MAX_CANDIDATES} candidates, but this one has {count}; \
                 narrow the ranges, or search at random"
            )));
        }
        let grid_of = |kind: usize| {
            let points = self.options[kind].grid().into_iter();
            points.map(move |values| self.build(kind, values))
        };
        (0..self.kinds()).flat_map(grid_of).collect()
    }

    /// The values that a grid would try for the setting `name`, in any kind of model.
    pub fn values_of<'a>(&'a self, name: &'a str) -> impl Iterator<Item = Value> + 'a {
        let settings = self.options.iter().flat_map(|option| &option.settings);
        let named = settings.filter(move |(own, _)| own == name);
        named.flat_map(|(_, domain)| domain.grid())
    }

    /// The only candidate, if nothing varies.
    pub fn only_candidate(&self) -> Option<Candidate> {
        let is_fixed = self.kinds() == 1 && self.domains(0).all(|domain| domain.choices() == 1.0);
        is_fixed.then(|| self.grid().ok()?.pop()).flatten()
    }

    /// Fails if a domain is wrong, or if a model refuses one of its values. It builds a few candidates
    /// for each setting, not the whole grid.
    pub fn check(&self) -> Result<()> {
        self.check_domains()?;
        for kind in 0..self.kinds() {
            let first: Vec<Value> = self.domains(kind).map(|domain| domain.at(0.0)).collect();
            self.build(kind, first.clone())?;
            for (setting, domain) in self.domains(kind).enumerate() {
                for value in domain.extremes() {
                    let mut values = first.clone();
                    values[setting] = value;
                    self.build(kind, values)?;
                }
            }
        }
        Ok(())
    }

    fn check_domains(&self) -> Result<()> {
        if self.options.is_empty() {
            return Err(Error::Setting(
                "a search needs at least one candidate".to_owned(),
            ));
        }
        let mut settings = self.options.iter().flat_map(|option| &option.settings);
        settings.try_for_each(|(name, domain)| domain.check(name))
    }

    /// The number of kinds of model.
    pub(crate) fn kinds(&self) -> usize {
        self.options.len()
    }

    pub(crate) fn model_names(&self) -> impl Iterator<Item = &str> {
        self.options.iter().map(|option| option.model.as_str())
    }

    pub(crate) fn domains(&self, kind: usize) -> impl Iterator<Item = &Domain> {
        self.options[kind].settings.iter().map(|(_, domain)| domain)
    }

    pub(crate) fn params(&self, point: &Point) -> Params {
        self.options[point.kind].params(self.values(point))
    }

    pub(crate) fn candidate(&self, point: &Point) -> Result<Candidate> {
        self.build(point.kind, self.values(point))
    }

    fn values(&self, point: &Point) -> Vec<Value> {
        let settings = self.domains(point.kind).zip(&point.shares);
        settings.map(|(domain, &share)| domain.at(share)).collect()
    }

    fn build(&self, kind: usize, values: Vec<Value>) -> Result<Candidate> {
        let settings = self.domains(kind).zip(&values);
        let of_settings = settings.map(|(domain, value)| domain.complexity(value));
        let complexity = std::iter::once(kind as f64).chain(of_settings).collect();
        let option = &self.options[kind];
        let params = option.params(values);
        let learner = (option.build)(&params)?;
        learner.check()?;
        Ok(Candidate {
            model: option.model.clone(),
            params,
            learner,
            complexity,
        })
    }
}

impl Alternative {
    fn grid_len(&self) -> f64 {
        let lengths = self.settings.iter().map(|(_, d)| d.grid_len() as f64);
        lengths.product()
    }

    fn grid(&self) -> Vec<Vec<Value>> {
        let mut points = vec![Vec::new()];
        for (_, domain) in &self.settings {
            let values = domain.grid();
            let extended = |point: &Vec<Value>| -> Vec<Vec<Value>> {
                values
                    .chunks(1)
                    .map(|value| [point, value].concat())
                    .collect()
            };
            points = points.iter().flat_map(extended).collect();
        }
        points
    }

    fn params(&self, values: Vec<Value>) -> Params {
        let names = self.settings.iter().map(|(name, _)| name.clone());
        names.zip(values).collect()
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
