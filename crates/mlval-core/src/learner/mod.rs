//! What users implement: learners, their models, and the steps before them.

mod closure;
mod family;
mod pipeline;
mod predictions;
mod step;

use std::any::{Any, type_name};
use std::sync::Arc;

pub use closure::FnLearner;
pub use family::{Family, Models};
pub use pipeline::{Pipeline, Steps};
pub use predictions::{ClassScores, Predictions};
pub(crate) use step::Stage;
pub use step::{Resampler, Step, Transform};

use crate::{Features, Result, Training};

/// The settings of a model, which can be fitted any number of times.
///
/// Only [`fit`](Self::fit) is required.
///
/// ```
/// use mlval_core::{Features, Learner, Model, Predictions, Result, Training, cross_validate};
///
/// struct Always(u32);
///
/// impl Learner for Always {
///     fn fit(&self, _: &Training) -> Result<Box<dyn Model>> {
///         let class = self.0;
///         Ok(Box::new(move |x: &Features| Ok(Predictions::from_labels(vec![class; x.rows()]))))
///     }
/// }
/// assert_eq!(cross_validate(&Always(0), &mlval_data::demo::iris())?.name(), "Always");
/// # Ok::<(), mlval_core::Error>(())
/// ```
pub trait Learner: Any + Send + Sync {
    /// Fits a model. All randomness must come from [`Training::seed`].
    fn fit(&self, train: &Training) -> Result<Box<dyn Model>>;

    /// What results and errors call this learner, such as `knn k=5`.
    fn name(&self) -> String {
        short_type_name::<Self>()
    }

    /// Rejects settings that no data could make right, before any work starts.
    fn check(&self) -> Result<()> {
        Ok(())
    }

    /// Lets candidates of this type be fitted together, sharing work.
    fn family(&self) -> Option<Family> {
        None
    }
}

/// A fitted model. Closures from [`Features`] to [`Predictions`] are models.
///
/// A model is [`Any`], so that callers who know its type can reach what it learnt.
///
/// ```
/// use mlval_core::{Features, Model, Predictions, Result};
///
/// struct Slope(f64);
///
/// impl Model for Slope {
///     fn predict(&self, x: &Features) -> Result<Predictions> {
///         x.check_width(1)?;
///         Ok(Predictions::Values(x.column(0).iter().map(|x| self.0 * x).collect()))
///     }
/// }
/// let x = Features::from_matrix(ndarray::array![[1.0], [4.0]])?;
/// assert_eq!(Slope(2.0).predict(&x)?, Predictions::Values(vec![2.0, 8.0]));
/// # Ok::<(), mlval_core::Error>(())
/// ```
pub trait Model: Any + Send + Sync {
    /// Predicts each row of `x`, whatever the other rows are.
    fn predict(&self, x: &Features) -> Result<Predictions>;

    /// Predicts several sets of rows. A model with a high cost per call can take them in one go.
    fn predict_sets(&self, sets: &[&Features]) -> Result<Vec<Predictions>> {
        sets.iter().map(|x| self.predict(x)).collect()
    }

    /// What the user should know about this fit.
    fn notes(&self) -> Vec<Note> {
        Vec::new()
    }
}

impl<F> Model for F
where
    F: Fn(&Features) -> Result<Predictions> + Send + Sync + 'static,
{
    fn predict(&self, x: &Features) -> Result<Predictions> {
        self(x)
    }
}

/// Something that a fit reports beside its predictions.
///
/// ```
/// # use mlval_core::*;
/// # let learner = FnLearner::new("first", |_| Ok(|x: &Features| Ok(Predictions::from_labels(vec![0; x.rows()]))));
/// let evaluation = cross_validate(&learner, &mlval_data::demo::iris())?;
/// let mut notes = evaluation.folds().iter().flatten().flat_map(|fold| &fold.notes);
/// assert!(!notes.any(|note| matches!(note, Note::Warning(_))));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Note {
    /// The fit is usable but suspect; it stopped before converging, say.
    Warning(String),
    /// A search chose the candidate of this name.
    Chose(String),
    /// Rows are called positive from this score upwards; infinite if none are.
    Threshold(f64),
}

/// A learner, or one that is already shared.
///
/// ```
/// use mlval_core::{Features, FnLearner, IntoLearner, Predictions};
///
/// let zero = |x: &Features| Ok(Predictions::Values(vec![0.0; x.rows()]));
/// let learners = [FnLearner::new("zero", move |_| Ok(zero)).into_learner()];
/// assert_eq!(learners[0].name(), "zero");
/// ```
pub trait IntoLearner {
    /// Erases the type, so that different learners fit in one list.
    fn into_learner(self) -> Arc<dyn Learner>;
}

impl<L: Learner> IntoLearner for L {
    fn into_learner(self) -> Arc<dyn Learner> {
        Arc::new(self)
    }
}

impl IntoLearner for Arc<dyn Learner> {
    fn into_learner(self) -> Arc<dyn Learner> {
        self
    }
}

fn short_type_name<T: ?Sized>() -> String {
    let path = type_name::<T>().split('<').next().unwrap_or_default();
    path.rsplit("::").next().unwrap_or(path).to_owned()
}
