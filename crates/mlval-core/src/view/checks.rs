//! What a learner asks of its features before it reads them.

use mlval_data::Column;

use super::Features;
use crate::{Error, Result};

impl Features {
    /// Whether any cell is missing.
    pub fn has_missing(&self) -> bool {
        self.column_with_missing().is_some()
    }

    fn column_with_missing(&self) -> Option<usize> {
        if self.is_complete() {
            return None;
        }
        (0..self.rows()).find_map(|row| self.source_row(row).iter().position(|c| c.is_nan()))
    }

    /// Fails unless every cell is a number, so neither a category nor missing.
    pub fn check_numeric(&self) -> Result<()> {
        let (column, fault) = match self.columns().iter().position(Column::is_categorical) {
            Some(column) => (column, "holds categories"),
            None => match self.column_with_missing() {
                Some(column) => (column, "has missing values"),
                None => return Ok(()),
            },
        };
        Err(Error::Unsupported(format!(
            "column `{}` {fault}, but only numbers will do here; wrap the learner in `prepared` \
             or `standardised`, which impute and encode inside each fold",
            self.columns()[column].name
        )))
    }

    /// Fails unless there are as many columns as a model was fitted on.
    pub fn check_width(&self, fitted: usize) -> Result<()> {
        if self.width() == fitted {
            return Ok(());
        }
        Err(Error::fit(format!(
            "the model was fitted on {fitted} columns, but was given {}",
            self.width()
        )))
    }
}
