use std::sync::Arc;

use mlval_core::{Features, Result, Step, Training, Transform};
use mlval_data::{Column, Kind};

/// Fills in missing values: a number with the column's weighted mean on the training rows (0 if
/// they have none), and a category with a level of its own, since a gap often means something.
///
/// ```
/// use mlval_core::{Step, Training};
///
/// let train = Training::from(&mlval_data::demo::penguins());
/// assert!(train.x().has_missing());
/// assert!(!mlval_prep::Impute.fit(&train)?.apply(train.x())?.has_missing());
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Impute;

impl Step for Impute {
    fn fit(&self, train: &Training) -> Result<Box<dyn Transform>> {
        let summaries = train.summary().into_iter().zip(train.x().columns().iter());
        let (fills, columns): (_, Vec<Column>) = summaries
            .map(|(summary, column)| match &column.kind {
                Kind::Numeric => (Fill::Mean(summary.mean), column.clone()),
                Kind::Categorical { levels } => {
                    let added = ["(missing)", "(new)"].map(str::to_owned);
                    let kind = Kind::Categorical {
                        levels: levels.iter().cloned().chain(added).collect(),
                    };
                    let name = column.name.clone();
                    (Fill::Level(levels.len() as f64), Column { name, kind })
                }
            })
            .unzip();
        let columns = columns.into();
        Ok(Box::new(Imputer { fills, columns }))
    }

    fn name(&self) -> String {
        String::new()
    }

    fn key(&self) -> Option<String> {
        Some(String::new())
    }
}

enum Fill {
    Mean(f64),
    /// The index just past the known levels.
    Level(f64),
}

struct Imputer {
    fills: Vec<Fill>,
    columns: Arc<[Column]>,
}

impl Transform for Imputer {
    fn apply(&self, x: &Features) -> Result<Features> {
        x.check_width(self.fills.len())?;
        if !x.has_missing() && !self.columns.iter().any(Column::is_categorical) {
            // Untouched rows keep their link to the caches that folds share.
            return Ok(x.clone());
        }
        let mut matrix = x.to_matrix();
        for mut row in matrix.rows_mut() {
            for (cell, fill) in row.iter_mut().zip(&self.fills) {
                match *fill {
                    Fill::Mean(fill) | Fill::Level(fill) if cell.is_nan() => *cell = fill,
                    // A test file may bring further levels, which must not pass for gaps.
                    Fill::Level(missing) if *cell >= missing => *cell = missing + 1.0,
                    _ => {}
                }
            }
        }
        Features::new(matrix, self.columns.clone())
    }
}
