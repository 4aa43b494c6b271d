use std::sync::Arc;

use mlval_core::registry::{Entry, InputKind, LearnerEntry};
use mlval_core::{Features, Learner, Model, Predictions, Result, Training};
use mlval_data::Target;

/// Ignores the features: the score that any useful model must beat.
///
/// It predicts the commonest training class, with the classes' shares as probabilities, or the mean
/// of a numeric target.
///
/// ```
/// use mlval_metrics::metric::Accuracy;
///
/// let data = mlval_data::demo::breast_cancer();
/// let accuracy = mlval_core::cross_validate(&mlval_models::Baseline, &data)?.score(&Accuracy)?;
/// assert!((accuracy - 357.0 / 569.0).abs() < 1e-3);
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Baseline;

impl Learner for Baseline {
    fn fit(&self, train: &Training) -> Result<Box<dyn Model>> {
        let weight = |row: usize| train.weights().map_or(1.0, |weights| weights[row]);
        let (mut answer, is_class) = match train.target() {
            Target::Values(values) => {
                let weighted = values.iter().enumerate().map(|(row, y)| weight(row) * y);
                (vec![weighted.sum()], false)
            }
            Target::Classes { codes, classes } => {
                let mut totals = vec![0.0; classes.len()];
                for (row, &code) in codes.iter().enumerate() {
                    totals[code as usize] += weight(row);
                }
                (totals, true)
            }
        };
        let total: f64 = match is_class {
            true => answer.iter().sum(),
            false => (0..train.rows()).map(weight).sum(),
        };
        answer.iter_mut().for_each(|sum| *sum /= total);
        let width = train.x().width();
        Ok(Box::new(move |x: &Features| {
            x.check_width(width)?;
            let answers = answer.repeat(x.rows());
            Ok(match is_class {
                true => Predictions::from_probabilities(answers, answer.len()),
                false => Predictions::Values(answers),
            })
        }))
    }

    fn name(&self) -> String {
        "baseline".to_owned()
    }
}

pub(crate) const ENTRIES: &[LearnerEntry] = &[LearnerEntry {
    entry: Entry {
        name: "baseline",
        summary: "ignores the features: the commonest class, or the mean",
        settings: &[],
    },
    input: InputKind::Any,
    build: |_| Ok(Arc::new(Baseline)),
    test_grid: "",
    test_laws: |laws| laws.weights_are_counts(),
}];
