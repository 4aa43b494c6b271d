use std::sync::Arc;

use mlval_core::columns::Scaling;
use mlval_core::{Features, Result, Step, Training, Transform};

/// Gives each numeric column a mean of 0 and a population standard deviation of 1 on the training
/// rows, by weight. A constant column is only centred.
///
/// ```
/// use mlval_core::{Step, Training};
///
/// let train = Training::from(&mlval_data::demo::wine());
/// let scaled = mlval_prep::Scale.fit(&train)?.apply(train.x())?;
/// assert!((scaled.matrix().column(12).std(0.0) - 1.0).abs() < 1e-12);
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Scale;

impl Step for Scale {
    fn fit(&self, train: &Training) -> Result<Box<dyn Transform>> {
        let scaling = to_variance(train, 1.0);
        Ok(Box::new(move |x: &Features| x.scaled(&scaling)))
    }

    fn name(&self) -> String {
        String::new()
    }

    fn key(&self) -> Option<String> {
        Some(String::new())
    }
}

/// Centres each numeric column, and gives those that vary the `wanted` variance.
pub(crate) fn to_variance(train: &Training, wanted: f64) -> Arc<Scaling> {
    let summaries = train.summary().into_iter().zip(train.x().columns().iter());
    let (shift, scale) = summaries
        .map(|(summary, column)| match summary.variance / wanted {
            _ if column.is_categorical() => (0.0, 1.0),
            0.0 => (summary.mean, 1.0),
            ratio => (summary.mean, ratio.sqrt()),
        })
        .unzip();
    Arc::new(Scaling { shift, scale })
}
