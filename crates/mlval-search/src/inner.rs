//! The folds inside a fit.

use std::sync::Arc;

use mlval_core::{CrossValidation, Result, Training};
use mlval_split::{Auto, Splits, Splitter};

/// How a learner splits its own training rows.
#[derive(Clone)]
pub(crate) struct InnerFolds(Arc<dyn Splitter>);

impl Default for InnerFolds {
    /// Five folds, which follow the rows' classes, groups and times.
    fn default() -> Self {
        Self::new(Auto::new(5))
    }
}

impl InnerFolds {
    pub fn new(splitter: impl Splitter + 'static) -> Self {
        Self(Arc::new(splitter))
    }

    /// Validation rows that the outer split set aside come before the splitter.
    pub fn split(&self, train: &Training) -> Result<Splits> {
        let own = || Ok(self.0.split(&train.layout(), train.seed())?);
        train.validation_split().unwrap_or_else(own)
    }
}

pub(crate) fn validation(splits: Splits, train: &Training) -> CrossValidation {
    let validation = CrossValidation::new(splits).seed(train.seed());
    validation.training_scores(false)
}
