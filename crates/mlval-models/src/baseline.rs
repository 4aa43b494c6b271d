use std::sync::Arc;

use mlval_core::registry::{Entry, InputKind, LearnerEntry};
use mlval_core::{Features, Learner, Model, Predictions, Result, Training};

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
        let (answer, width) = (train.target_means(), train.x().width());
        let is_numeric = train.has_numeric_target();
        Ok(Box::new(move |x: &Features| {
            x.check_width(width)?;
            let answers = answer.repeat(x.rows());
            Ok(match is_numeric {
                true => Predictions::Values(answers),
                false => Predictions::from_probabilities(answers, answer.len()),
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
