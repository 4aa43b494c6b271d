//! A data set in memory: features, their columns, and the facts of each row.

mod classes;
mod column;
mod facts;
mod target;

use std::fmt::Display;
use std::sync::Arc;

use ndarray::Array2;
use rayon::prelude::*;

pub use classes::Classes;
pub(crate) use column::are_dates;
pub use column::{Column, Kind};
pub use facts::RowFacts;
pub use target::{Target, Task};

use crate::names::quoted;
use crate::{Error, Labels, Result};

/// Features and a target, checked once, with any weights, groups and times. Cheap to clone.
///
/// ```
/// use mlval_data::{Dataset, Target, Task};
/// use ndarray::array;
///
/// let features = array![[61.0, 1.2], [48.0, f64::NAN], [55.0, 0.7]];
/// let data = Dataset::new(features, Target::classes(["ill", "well", "well"])?)?
///     .with_names(["age", "marker"])?
///     .with_groups(["Oslo", "Oslo", "Lima"])?;
/// assert_eq!((data.rows(), data.task()), (3, Task::Binary));
/// assert!(data.has_missing());
/// assert!(!data.select(&[0, 2])?.has_missing());
/// # Ok::<(), mlval_data::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Dataset {
    features: Arc<Array2<f64>>,
    columns: Arc<[Column]>,
    facts: Arc<RowFacts>,
    has_missing: bool,
}

impl Dataset {
    /// Numeric features named `x1`, `x2` and so on, in any memory layout. NaN is a missing cell.
    ///
    /// Infinities, no rows, a target of another length and a single class are errors.
    pub fn new(features: Array2<f64>, target: Target) -> Result<Self> {
        let columns = (1..=features.ncols()).map(|number| Column::numeric(format!("x{number}")));
        Self::from_parts(features, columns.collect(), RowFacts::new(target))
    }

    /// As [`new`](Self::new), with the columns and the facts of each row given.
    pub fn from_parts(
        features: Array2<f64>,
        columns: Vec<Column>,
        facts: RowFacts,
    ) -> Result<Self> {
        Self::checked(features, columns.into(), facts)
    }

    fn checked(features: Array2<f64>, columns: Arc<[Column]>, facts: RowFacts) -> Result<Self> {
        if features.nrows() == 0 {
            return Err(Error::invalid(
                "features",
                "there are no rows; give at least one",
            ));
        }
        check_width("columns", columns.len(), features.ncols())?;
        facts::check_length("target", facts.len(), features.nrows())?;
        facts.check()?;
        if let Some([only]) = facts.target.as_classes().map(Classes::names) {
            let problem = format!(
                "every row has the single class {}; give rows of at least two classes",
                quoted(only)
            );
            return Err(Error::invalid("target", problem));
        }
        let features = if features.is_standard_layout() {
            features
        } else {
            features.as_standard_layout().into_owned()
        };
        let has_missing = check_cells(&features, &columns)?;
        Ok(Self {
            features: Arc::new(features),
            columns,
            facts: Arc::new(facts),
            has_missing,
        })
    }

    /// Renames the columns, in order.
    pub fn with_names(mut self, names: impl IntoIterator<Item: Display>) -> Result<Self> {
        let names: Vec<String> = names.into_iter().map(|name| name.to_string()).collect();
        check_width("names", names.len(), self.columns.len())?;
        for (column, name) in Arc::make_mut(&mut self.columns).iter_mut().zip(names) {
            column.name = name;
        }
        Ok(self)
    }

    /// Gives each row a weight: finite, at least 0, and not all 0.
    pub fn with_weights(self, weights: Vec<f64>) -> Result<Self> {
        self.with_facts(|facts| facts.weights = Some(weights))
    }

    /// Gives each row a group, by any label that prints.
    pub fn with_groups(self, groups: impl IntoIterator<Item: Display>) -> Result<Self> {
        self.with_facts(|facts| facts.groups = Some(Labels::new(groups).codes))
    }

    /// Gives each row a finite time, in any unit.
    pub fn with_times(self, times: Vec<f64>) -> Result<Self> {
        self.with_facts(|facts| facts.times = Some(times))
    }

    /// Names the positive class of a binary target.
    pub fn with_positive(mut self, label: &str) -> Result<Self> {
        let Target::Classes { classes, .. } = &mut Arc::make_mut(&mut self.facts).target else {
            let problem = format!(
                "a regression has no classes, so {} cannot be the positive one; leave it out",
                quoted(label)
            );
            return Err(Error::invalid("positive", problem));
        };
        *classes = classes.with_positive(label)?;
        Ok(self)
    }

    fn with_facts(mut self, change: impl FnOnce(&mut RowFacts)) -> Result<Self> {
        change(Arc::make_mut(&mut self.facts));
        self.facts.check()?;
        Ok(self)
    }

    /// A copy of the given rows, in the given order. It keeps every class and level.
    pub fn select(&self, rows: &[usize]) -> Result<Self> {
        let rule = format!("below {}, the number of rows", self.rows());
        facts::check_each("rows", rows, &rule, |row| row < self.rows())?;
        let features = self.features.select(ndarray::Axis(0), rows);
        Self::checked(features, self.columns.clone(), self.facts.select(rows))
    }

    /// The rows × columns matrix, in standard (row-major) layout.
    pub fn features(&self) -> &Arc<Array2<f64>> {
        &self.features
    }

    /// The name and kind of each feature.
    pub fn columns(&self) -> &Arc<[Column]> {
        &self.columns
    }

    /// The target, weights, groups and times.
    pub fn facts(&self) -> &Arc<RowFacts> {
        &self.facts
    }

    /// What is to be predicted.
    pub fn target(&self) -> &Target {
        &self.facts.target
    }

    /// The kind of prediction asked for.
    pub fn task(&self) -> Task {
        self.target().task()
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.features.nrows()
    }

    /// Whether any feature cell is missing. This takes constant time.
    pub fn has_missing(&self) -> bool {
        self.has_missing
    }
}

fn check_width(argument: &'static str, given: usize, width: usize) -> Result<()> {
    if given == width {
        return Ok(());
    }
    let problem = format!("there are {given} for {width} features; give one for each feature");
    Err(Error::invalid(argument, problem))
}

/// Refuses infinities and codes of no level, and tells whether any cell is missing.
fn check_cells(features: &Array2<f64>, columns: &[Column]) -> Result<bool> {
    const PART: usize = 1 << 18;
    let refuse = |row: usize, column: usize, rule: &str| {
        let (name, value) = (quoted(&columns[column].name), features[[row, column]]);
        let problem = format!(
            "column {name} has {value} at index {row}, but a cell must be {rule}, or NaN where it is missing"
        );
        Err(Error::invalid("features", problem))
    };
    // The number of levels of each column, which is infinite for a numeric one.
    let limit = |column: &Column| match &column.kind {
        Kind::Categorical { levels } => levels.len() as f64,
        Kind::Numeric => f64::INFINITY,
    };
    let limits: Vec<f64> = columns.iter().map(limit).collect();
    let has_levels = limits.iter().any(|limit| limit.is_finite());
    let is_allowed = |cell: f64, limit: f64| match limit.is_finite() {
        true => cell.is_nan() | ((f64::from(cell as u32) == cell) & (cell < limit)),
        false => !cell.is_infinite(),
    };
    let cells = features.as_slice().unwrap_or_default();
    let is_finite = |part: &[f64]| part.iter().fold(true, |all, cell| all & cell.is_finite());
    let all_finite = match cells.len() > PART {
        true => cells.par_chunks(PART).all(is_finite),
        false => is_finite(cells),
    };
    if has_levels || !all_finite {
        for (row, cells) in cells.chunks(columns.len()).enumerate() {
            let mut checks = cells.iter().zip(&limits);
            if let Some(column) = checks.position(|(&cell, &limit)| !is_allowed(cell, limit)) {
                return match limits[column] {
                    f64::INFINITY => refuse(row, column, "finite"),
                    levels => refuse(
                        row,
                        column,
                        &format!("the index of one of its {levels} levels"),
                    ),
                };
            }
        }
    }
    Ok(!all_finite)
}
