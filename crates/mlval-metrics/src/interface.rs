use std::sync::Arc;

use crate::error::NO_WEIGHT;
use crate::{Info, Result, Sample, check};

/// Scores a sample with row `i` repeated `counts[i]` times. See [`Metric::resampler`].
pub type Resampler<'a> = Box<dyn Fn(&[u32]) -> Result<f64> + Send + Sync + 'a>;

/// A rule that turns a [`Sample`] into one number.
///
/// Two methods are required. The others are shortcuts, and each must agree with
/// [`score`](Metric::score) on the changed sample.
///
/// ```
/// use mlval_metrics::{Metric, Sample, metric};
///
/// let sample = Sample::values(&[1.0, 2.0, 3.0], &[1.0, 2.0, 6.0]);
/// assert_eq!(metric::Mae.score(&sample)?, 1.0);
/// assert_eq!(metric::Mae.without_each_row(&sample), Some(vec![1.5, 1.5, 0.0]));
/// assert_eq!(metric::Mae.resampler(&sample)?(&[1, 0, 2])?, 2.0);
/// # Ok::<(), mlval_metrics::Error>(())
/// ```
pub trait Metric: Send + Sync {
    /// The metric's name, direction, range and needs.
    fn info(&self) -> Info;

    /// The score, or an error where the sample is bad or the score is undefined.
    fn score(&self, sample: &Sample<'_>) -> Result<f64>;

    /// The score without row `i`, for every `i`, in O(n log n) in all; NaN where that is undefined.
    ///
    /// `None` if the metric has no such shortcut or the sample is bad.
    fn without_each_row(&self, _sample: &Sample<'_>) -> Option<Vec<f64>> {
        None
    }

    /// The score without each of `groups` groups, given each row's group, from one pass over the rows.
    /// `None` if the metric has no such shortcut, the sample is bad or a group is out of range.
    #[doc(hidden)]
    fn without_each_group(
        &self,
        _: &Sample<'_>,
        _of_row: &[u32],
        _groups: usize,
    ) -> Option<Vec<f64>> {
        None
    }

    /// Does the sorting and the per-row work once, for a bootstrap or a jackknife over groups.
    ///
    /// The closure scores the sample with row `i` repeated `counts[i]` times, each copy with the
    /// row's weight. The default copies the rows, so it is right for any metric.
    fn resampler<'a>(&'a self, sample: &Sample<'a>) -> Result<Resampler<'a>> {
        sample.check()?;
        let sample = *sample;
        Ok(Box::new(move |counts| {
            check::same_length(sample.len(), "counts", counts.len())?;
            let copies = |(row, &count): (usize, &u32)| std::iter::repeat_n(row, count as usize);
            let rows: Vec<usize> = counts.iter().enumerate().flat_map(copies).collect();
            if rows.is_empty() {
                return Err(NO_WEIGHT);
            }
            self.score(&sample.select(&rows).view())
        }))
    }

    /// For a share of rows: `None` for each row outside the denominator, else whether the row is in
    /// the numerator.
    ///
    /// `None` where the metric is no plain share, as a macro average is not.
    fn trials(&self, _sample: &Sample<'_>) -> Option<Vec<Option<bool>>> {
        None
    }
}

macro_rules! forward {
    ($($pointer:ty),*) => {$(
        impl<M: Metric + ?Sized> Metric for $pointer {
            fn info(&self) -> Info {
                (**self).info()
            }

            fn score(&self, sample: &Sample<'_>) -> Result<f64> {
                (**self).score(sample)
            }

            fn without_each_row(&self, sample: &Sample<'_>) -> Option<Vec<f64>> {
                (**self).without_each_row(sample)
            }

            fn without_each_group(&self, sample: &Sample<'_>, of_row: &[u32], groups: usize) -> Option<Vec<f64>> {
                (**self).without_each_group(sample, of_row, groups)
            }

            fn resampler<'a>(&'a self, sample: &Sample<'a>) -> Result<Resampler<'a>> {
                (**self).resampler(sample)
            }

            fn trials(&self, sample: &Sample<'_>) -> Option<Vec<Option<bool>>> {
                (**self).trials(sample)
            }
        }
    )*};
}

forward!(&M, Box<M>, Arc<M>);
