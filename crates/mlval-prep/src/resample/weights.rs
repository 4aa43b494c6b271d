use mlval_core::{Resampler, Result, Training};

use super::rows_by_class;

/// Reweights the training rows so that every class has the same total weight. The overall total and
/// the ratios within a class stay as they were, and scores keep the data set's own weights.
///
/// [`balanced`](crate::balanced) puts it before a learner.
///
/// ```
/// use mlval_core::{Resampler, Training};
///
/// let three_and_one = Training::from(&mlval_data::demo::iris()).select(&[0, 1, 2, 50])?;
/// let balanced = mlval_prep::BalanceWeights.resample(&three_and_one)?;
/// assert_eq!(balanced.weights(), Some(&[2.0 / 3.0, 2.0 / 3.0, 2.0 / 3.0, 2.0][..]));
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct BalanceWeights;

impl Resampler for BalanceWeights {
    fn resample(&self, train: &Training) -> Result<Training> {
        let by_class = rows_by_class(train, &self.name())?;
        let ones = || vec![1.0; train.rows()];
        let mut weights = train.weights().map_or_else(ones, <[f64]>::to_vec);
        let each = weights.iter().sum::<f64>() / by_class.len() as f64;
        for class in by_class {
            let total: f64 = class.iter().map(|&row| weights[row]).sum();
            for row in class {
                weights[row] = weights[row] / total * each;
            }
        }
        train.with_weights(weights)
    }

    fn name(&self) -> String {
        "class-weight=balanced".to_owned()
    }

    fn key(&self) -> Option<String> {
        Some(String::new())
    }
}
