//! What the plain functions accept.

use std::borrow::Cow;
use std::fmt::{Debug, Display};
use std::hash::Hash;

use crate::{Metric, Outcomes, Result, Sample, check};

/// The first argument of every plain function: the true values, with or without weights.
///
/// A reference to a slice, an array or a `Vec` converts to it; [`weighted`] adds weights.
///
/// ```
/// let truth = vec!["cat", "dog"];
/// assert_eq!(mlval_metrics::accuracy(&truth, &["cat", "cat"]), Ok(0.5));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Truth<'a, T> {
    pub(crate) values: &'a [T],
    pub(crate) weights: Option<&'a [f64]>,
}

impl<'a, T, C: AsRef<[T]> + ?Sized> From<&'a C> for Truth<'a, T> {
    fn from(values: &'a C) -> Self {
        Self {
            values: values.as_ref(),
            weights: None,
        }
    }
}

/// Gives each row of the truth a weight. A weight of 2 is the same as two copies of the row.
///
/// ```
/// use mlval_metrics::{mae, weighted};
///
/// assert_eq!(mae(weighted(&[1.0, 2.0], &[3.0, 1.0]), &[1.0, 6.0]), Ok(1.0));
/// ```
pub fn weighted<'a, T>(truth: &'a [T], weights: &'a [f64]) -> Truth<'a, T> {
    Truth {
        values: truth,
        weights: Some(weights),
    }
}

/// A type that can name classes: integers, `bool`, `char`, `&str`, `String`, or your own enum.
///
/// It is implemented for every type with these traits.
///
/// ```
/// #[derive(Clone, Debug, Hash, PartialEq, Eq, PartialOrd, Ord)]
/// enum Mail { Spam, Ham }
/// use Mail::*;
///
/// assert_eq!(mlval_metrics::recall(&[Spam, Spam, Ham], &[Spam, Ham, Ham], &Spam), Ok(0.5));
/// ```
pub trait Label: Ord + Hash + Clone + Debug + Sync {}

impl<T: Ord + Hash + Clone + Debug + Sync> Label for T {}

/// `f32` or `f64`. All arithmetic is done in `f64`.
///
/// ```
/// assert_eq!(mlval_metrics::mae(&[1.0_f64, 2.0], &[1.5_f32, 2.5]), Ok(0.5));
/// ```
pub trait Float: Copy + Into<f64> + Display + Sync + sealed::Widen {}

impl Float for f32 {}
impl Float for f64 {}

mod sealed {
    use super::Cow;

    pub trait Widen: Sized {
        fn widen(values: &[Self]) -> Cow<'_, [f64]>;
    }

    impl Widen for f64 {
        fn widen(values: &[f64]) -> Cow<'_, [f64]> {
            Cow::Borrowed(values)
        }
    }

    impl Widen for f32 {
        fn widen(values: &[f32]) -> Cow<'_, [f64]> {
            values.iter().copied().map(f64::from).collect()
        }
    }
}

impl<T> Truth<'_, T> {
    /// Checks the weights, and that the column `name` is as long as the truth.
    pub(crate) fn check(&self, name: &str, length: usize) -> Result<()> {
        check::paired(self.values.len(), name, length)?;
        check::weights(length, self.weights)
    }

    pub(crate) fn weight(&self, row: usize) -> f64 {
        self.weights.map_or(1.0, |weights| weights[row])
    }
}

impl<T: Float> Truth<'_, T> {
    pub(crate) fn score_values<P: Float>(
        &self,
        predicted: &[P],
        metric: &dyn Metric,
    ) -> Result<f64> {
        let outcomes = Outcomes::Values {
            truth: &T::widen(self.values),
            predicted: &P::widen(predicted),
        };
        metric.score(&Sample {
            outcomes,
            weights: self.weights,
        })
    }
}

impl Truth<'_, bool> {
    pub(crate) fn check_scores(&self, scores: &[impl Float]) -> Result<()> {
        self.check("scores", scores.len())?;
        check::scores(scores)
    }

    pub(crate) fn check_probabilities(&self, probabilities: &[impl Float]) -> Result<()> {
        self.check("probabilities", probabilities.len())?;
        check::probabilities(probabilities)
    }
}
