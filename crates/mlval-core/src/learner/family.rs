use std::any::{Any, TypeId};

use crate::{Error, Features, Learner, Model, Note, Predictions, Result, Training};

type FitAll = dyn Fn(&[&dyn Learner], &Training) -> Result<Box<dyn Models>> + Send + Sync;

/// How candidates of one learner are fitted in one go.
///
/// The engine gathers the candidates whose type and key are equal, and fits them with one call per
/// fold. The law, which [`conformance`](crate::conformance) tests: each member predicts what it
/// would have predicted had it been fitted alone.
///
/// ```
/// use mlval_core::*;
///
/// /// Predicts one quantile of the target. One sort serves every quantile.
/// struct Quantile(f64);
/// struct Constants(Vec<f64>);
///
/// impl Learner for Quantile {
///     fn fit(&self, train: &Training) -> Result<Box<dyn Model>> {
///         Family::fit_alone(self, train)
///     }
///
///     fn family(&self) -> Option<Family> {
///         Some(Family::new("", |members: &[&Self], train| {
///             let mut y = train.values()?.to_vec();
///             y.sort_by(f64::total_cmp);
///             let last = (y.len() - 1) as f64;
///             Ok(Constants(members.iter().map(|q| y[(q.0 * last) as usize]).collect()))
///         }))
///     }
/// }
///
/// impl Models for Constants {
///     fn predict(&self, x: &Features) -> Result<Vec<Result<Predictions>>> {
///         Ok(self.0.iter().map(|&y| Ok(Predictions::Values(vec![y; x.rows()]))).collect())
///     }
/// }
///
/// let grid = [0.1, 0.5, 0.9].map(Quantile);
/// let results = CrossValidation::default().run_all(grid, &mlval_data::demo::diabetes())?;
/// assert_eq!(results.best(&mlval_metrics::metric::Mae)?, 1);
/// # Ok::<(), Error>(())
/// ```
pub struct Family {
    pub(crate) identity: (TypeId, String),
    pub(crate) reads_moments: bool,
    fit_all: Box<FitAll>,
}

/// The fitted members of a [`Family`].
///
/// ```
/// use mlval_core::{Features, Models, Predictions, Result};
///
/// struct Constants(Vec<f64>);
///
/// impl Models for Constants {
///     fn predict(&self, x: &Features) -> Result<Vec<Result<Predictions>>> {
///         Ok(self.0.iter().map(|&y| Ok(Predictions::Values(vec![y; x.rows()]))).collect())
///     }
/// }
/// let x = Features::from(&mlval_data::demo::diabetes());
/// assert_eq!(Constants(vec![1.0, 2.0]).predict(&x)?.len(), 2);
/// # Ok::<(), mlval_core::Error>(())
/// ```
pub trait Models: Any + Send + Sync {
    /// Each member's predictions, in the order in which the members were given. A member that could
    /// not be fitted has its error here, so that it does not fail the others.
    fn predict(&self, x: &Features) -> Result<Vec<Result<Predictions>>>;

    /// What the user should know about one member's fit.
    fn notes(&self, _member: usize) -> Vec<Note> {
        Vec::new()
    }
}

impl Family {
    /// `key` spells out the settings that members must have in common for `fit_all` to serve them.
    pub fn new<L: Learner, M: Models>(
        key: impl Into<String>,
        fit_all: fn(&[&L], &Training) -> Result<M>,
    ) -> Self {
        Self {
            identity: (TypeId::of::<L>(), key.into()),
            reads_moments: false,
            fit_all: Box::new(move |members, train| {
                let members: Option<Vec<&L>> = members
                    .iter()
                    .map(|&member| (member as &dyn Any).downcast_ref())
                    .collect();
                let members = members
                    .ok_or_else(|| Error::fit("a learner must return a family of its own type"))?;
                Ok(Box::new(fit_all(&members, train)?))
            }),
        }
    }

    /// Announces that a fit to a numeric target calls [`Training::moments`]. The pass over the data
    /// that scales the columns then gathers the moments too. No result changes.
    #[must_use]
    pub fn reading_moments(mut self) -> Self {
        self.reads_moments = true;
        self
    }

    /// Fits `learner` as a family of one, so that [`Learner::fit`] needs no code of its own.
    pub fn fit_alone(learner: &dyn Learner, train: &Training) -> Result<Box<dyn Model>> {
        learner.check()?;
        let family = learner
            .family()
            .ok_or_else(|| Error::fit(format!("{} has no family to fit", learner.name())))?;
        let model = OnlyMember(family.fit(&[learner], train)?);
        // A member's failure surfaces when it predicts, but callers expect it from the fit.
        model.predict(&train.x().pick(Vec::new()))?;
        Ok(Box::new(model))
    }

    pub(crate) fn fit(
        &self,
        members: &[&dyn Learner],
        train: &Training,
    ) -> Result<Box<dyn Models>> {
        (self.fit_all)(members, train)
    }
}

struct OnlyMember(Box<dyn Models>);

impl Model for OnlyMember {
    fn predict(&self, x: &Features) -> Result<Predictions> {
        let missing = || Err(Error::fit("the family returned no predictions"));
        self.0.predict(x)?.pop().unwrap_or_else(missing)
    }

    fn notes(&self) -> Vec<Note> {
        self.0.notes(0)
    }
}
