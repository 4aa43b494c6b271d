use std::sync::Arc;

use mlval_core::registry::{Entry, Setting, StepEntry, StepKind};
use mlval_core::{Error, Features, Result, Step, Training, Transform};
use mlval_data::{Column, Target, zero_matrix};

/// Keeps the `k` columns with the highest F statistic on the training rows, in their own order: that
/// of a one-way analysis of variance for classes, and of a one-column regression for numbers.
///
/// Rows count by their weights. Constant columns come last, and a tie goes to the earlier column.
/// With `k` columns or fewer, all are kept. The statistic looks at one column at a time, so it
/// misses a column that matters only beside another.
///
/// ```
/// use mlval_core::{Step, Training};
///
/// let train = Training::from(&mlval_data::demo::iris());
/// let petals = mlval_prep::Select::new(2).fit(&train)?.apply(train.x())?;
/// assert_eq!(petals.columns()[..], train.x().columns()[2..]);
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Select {
    k: usize,
}

impl Select {
    /// Keeps `k` columns.
    pub fn new(k: usize) -> Self {
        Self { k }
    }
}

impl Default for Select {
    /// Keeps ten columns.
    fn default() -> Self {
        Self::new(10)
    }
}

impl Step for Select {
    fn fit(&self, train: &Training) -> Result<Box<dyn Transform>> {
        self.check()?;
        train.x().check_numeric()?;
        let (width, strengths) = (train.x().width(), strengths(train));
        let mut kept: Vec<usize> = (0..width).collect();
        kept.sort_by(|&a, &b| strengths[b].total_cmp(&strengths[a]));
        kept.truncate(self.k);
        kept.sort_unstable();
        let column = |&j: &usize| train.x().columns()[j].clone();
        let columns: Arc<[Column]> = kept.iter().map(column).collect();
        Ok(Box::new(move |x: &Features| {
            x.check_width(width)?;
            let (mut selected, mut cells) = (zero_matrix(x.rows(), kept.len()), vec![0.0; width]);
            for (row, mut out) in selected.rows_mut().into_iter().enumerate() {
                x.copy_rows(row, &mut cells);
                out.iter_mut().zip(&kept).for_each(|(o, &j)| *o = cells[j]);
            }
            Features::new(selected, columns.clone())
        }))
    }

    fn name(&self) -> String {
        format!("select k={}", self.k)
    }

    fn check(&self) -> Result<()> {
        match self.k {
            0 => Err(Error::setting("select", "k", "at least 1", 0)),
            _ => Ok(()),
        }
    }

    fn key(&self) -> Option<String> {
        Some(self.name())
    }
}

/// For each column, a multiple of the share of its variance that the target explains. F rises with
/// that share, and the share stays finite where F does not.
fn strengths(train: &Training) -> Vec<f64> {
    let weight = |row: usize| train.weights().map_or(1.0, |weights| weights[row]);
    let rows = || train.counted_rows();
    let (summary, width) = (train.summary(), train.x().width());
    let (mut explained, mut cells) = (vec![0.0; width], vec![0.0; width]);
    // Adds the squared projection of each centred column on a contrast between rows.
    let mut project = |contrast: &[(usize, f64)]| {
        let (mut sums, mut length) = (vec![0.0; width], 0.0);
        for &(row, value) in contrast {
            let factor = weight(row) * value;
            train.x().copy_rows(row, &mut cells);
            for ((sum, cell), column) in sums.iter_mut().zip(&cells).zip(&summary) {
                *sum += factor * (cell - column.mean);
            }
            length += factor * value;
        }
        for (explained, sum) in explained.iter_mut().zip(sums) {
            *explained += sum / length * sum;
        }
    };
    match train.target() {
        Target::Classes { .. } => {
            for class in crate::resample::rows_by_class(train, "select")
                .into_iter()
                .flatten()
            {
                project(&class.into_iter().map(|row| (row, 1.0)).collect::<Vec<_>>());
            }
        }
        Target::Values(y) => {
            let total: f64 = rows().map(weight).sum();
            let mean = rows().map(|row| weight(row) * y[row]).sum::<f64>() / total;
            project(&rows().map(|row| (row, y[row] - mean)).collect::<Vec<_>>());
        }
    }
    let columns = explained.into_iter().zip(&summary);
    columns
        .map(|(explained, column)| explained / column.variance)
        .map(|share| if share.is_finite() { share } else { -1.0 })
        .collect()
}

pub(crate) const ENTRIES: &[StepEntry] = &[StepEntry {
    entry: Entry {
        name: "select",
        summary: "keeps the columns with the highest F statistic",
        settings: &[Setting::count("k", "the number of columns to keep (10)")],
    },
    kind: StepKind::Selects,
    add: |steps, s| Ok(steps.step(s.count("k")?.map_or_else(Select::default, Select::new))),
}];
