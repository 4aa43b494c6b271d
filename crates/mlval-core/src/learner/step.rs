use std::any::{Any, TypeId};
use std::sync::Arc;

use mlval_split::derive_seed;

use super::short_type_name;
use crate::{Error, Features, Result, Training};

/// A change to the columns that is learnt from training rows, then applied to any rows.
///
/// ```
/// use mlval_core::{Features, Result, Step, Steps, Training, Transform};
///
/// struct Centre;
///
/// impl Step for Centre {
///     fn fit(&self, train: &Training) -> Result<Box<dyn Transform>> {
///         let means = train.x().numeric()?.mean_axis(ndarray::Axis(0)).unwrap_or_default();
///         Ok(Box::new(move |x: &Features| Features::new(&x.numeric()? - &means, x.columns().clone())))
///     }
/// }
/// let steps = Steps::new().step(Centre);
/// ```
pub trait Step: Any + Send + Sync {
    /// Learns the change from training rows.
    fn fit(&self, train: &Training) -> Result<Box<dyn Transform>>;

    /// What a pipeline's name shows for this step. Routine steps return an empty name.
    fn name(&self) -> String {
        short_type_name::<Self>()
    }

    /// Rejects settings that no data could make right.
    fn check(&self) -> Result<()> {
        Ok(())
    }

    /// All of the settings, as text. Pipelines that begin with steps of equal type and key fit them
    /// once per fold. Without a key, only pipelines built from the same [`Steps`](crate::Steps) do.
    fn key(&self) -> Option<String> {
        None
    }
}

/// A fitted [`Step`]. Closures from [`Features`] to [`Features`] are transforms.
///
/// ```
/// use mlval_core::{Features, Transform};
///
/// let roots = |x: &Features| Features::new(x.numeric()?.mapv(f64::sqrt), x.columns().clone());
/// let x = Features::from_matrix(ndarray::array![[4.0], [9.0]])?;
/// assert_eq!(roots.apply(&x)?.column(0), [2.0, 3.0]);
/// # Ok::<(), mlval_core::Error>(())
/// ```
pub trait Transform: Send + Sync {
    /// Changes each row of `x`, whatever the other rows are.
    fn apply(&self, x: &Features) -> Result<Features>;
}

impl<F: Fn(&Features) -> Result<Features> + Send + Sync> Transform for F {
    fn apply(&self, x: &Features) -> Result<Features> {
        self(x)
    }
}

/// A change to the training rows. It has no part in prediction, so it cannot touch held-out rows.
///
/// ```
/// use mlval_core::{Resampler, Result, Steps, Training};
///
/// struct EveryOtherRow;
///
/// impl Resampler for EveryOtherRow {
///     fn resample(&self, train: &Training) -> Result<Training> {
///         train.select(&(0..train.rows()).step_by(2).collect::<Vec<_>>())
///     }
/// }
/// let steps = Steps::new().resample(EveryOtherRow);
/// ```
pub trait Resampler: Any + Send + Sync {
    /// The rows to train on instead.
    fn resample(&self, train: &Training) -> Result<Training>;

    /// As [`Step::name`].
    fn name(&self) -> String {
        short_type_name::<Self>()
    }

    /// As [`Step::check`].
    fn check(&self) -> Result<()> {
        Ok(())
    }

    /// As [`Step::key`].
    fn key(&self) -> Option<String> {
        None
    }
}

/// One link of a pipeline.
#[derive(Clone)]
pub(crate) enum Stage {
    Step(Arc<dyn Step>),
    Resampler(Arc<dyn Resampler>),
}

impl Stage {
    pub fn name(&self) -> String {
        match self {
            Self::Step(step) => step.name(),
            Self::Resampler(resampler) => resampler.name(),
        }
    }

    pub fn check(&self) -> Result<()> {
        match self {
            Self::Step(step) => step.check(),
            Self::Resampler(resampler) => resampler.check(),
        }
    }

    /// Equal for stages that are sure to do the same thing.
    pub fn identity(&self) -> (TypeId, String) {
        let (stage, key): (&dyn Any, _) = match self {
            Self::Step(step) => (step.as_ref(), step.key()),
            Self::Resampler(resampler) => (resampler.as_ref(), resampler.key()),
        };
        let address = || format!("{:p}", std::ptr::from_ref(stage).cast::<()>());
        (stage.type_id(), key.unwrap_or_else(address))
    }

    /// Returns what the next stage trains on, and what to do to rows that are to be predicted.
    pub fn fit(&self, train: &Training, position: usize) -> Result<(Training, Box<dyn Transform>)> {
        let own = train.with_seed(derive_seed(train.seed(), position as u64));
        match self {
            Self::Step(step) => {
                let transform = step.fit(&own)?;
                let x = transform.apply(train.x())?;
                Ok((train.with_features(x)?, transform))
            }
            Self::Resampler(resampler) => {
                let resampled = resampler.resample(&own)?.with_seed(train.seed());
                if resampled.x().width() != train.x().width() {
                    let name = resampler.name();
                    return Err(Error::fit(format!(
                        "{name} changed the columns; a resampler may only change rows"
                    )));
                }
                let resampled = resampled.with_journal(train.journal());
                Ok((resampled, Box::new(|x: &Features| Ok(x.clone()))))
            }
        }
    }
}
