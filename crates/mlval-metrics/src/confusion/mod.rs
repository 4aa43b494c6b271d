//! The confusion matrix of labels of any type.

mod count;
mod display;
pub(crate) mod overlap;

use std::collections::BTreeSet;

use crate::error::NO_WEIGHT;
use crate::multiclass::code_table;
use crate::{Error, Label, Metric, Outcomes, Result, Sample, Truth, check};
use overlap::{check_overlap, some_of};

/// How often each true class was given each predicted class. Rows are the truth.
///
/// ```
/// use mlval_metrics::{ConfusionMatrix, metric};
///
/// let truth = ["ill", "ill", "well", "well", "well"];
/// let matrix = ConfusionMatrix::new(&truth, &["ill", "well", "well", "well", "well"])?;
/// assert_eq!(matrix.labels(), ["ill", "well"]);
/// assert_eq!(matrix.counts(), [[1.0, 1.0], [0.0, 3.0]]);
/// assert_eq!(matrix.score(&metric::Accuracy)?, 0.8);
/// assert_eq!(matrix.score_class(&"ill", &metric::Recall)?, 0.5);
/// assert_eq!(matrix.per_class(&metric::Precision), [Ok(1.0), Ok(0.75)]);
/// println!("{matrix}");
/// # Ok::<(), mlval_metrics::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct ConfusionMatrix<L> {
    labels: Vec<L>,
    // The occupied cells, row by row. Together they are a weighted sample.
    truth: Vec<u32>,
    predicted: Vec<u32>,
    weights: Vec<f64>,
}

impl<L: Label> ConfusionMatrix<L> {
    /// Counts the rows. The labels are those of both columns, sorted.
    ///
    /// Columns that share no label are an error, unless each is constant.
    pub fn new<'a>(truth: impl Into<Truth<'a, L>>, predicted: &'a [L]) -> Result<Self> {
        let truth = truth.into();
        truth.check("predicted", predicted.len())?;
        let cells = count::count_pairs(&truth, predicted);
        let in_truth: BTreeSet<&L> = cells.keys().map(|pair| pair.0).collect();
        let in_predicted: BTreeSet<&L> = cells.keys().map(|pair| pair.1).collect();
        if in_truth.is_disjoint(&in_predicted) {
            // Rows of no weight still show how the columns are coded.
            let [all_truth, all_predicted] = [truth.values, predicted].map(BTreeSet::from_iter);
            check_overlap(
                &Vec::from_iter(&all_truth),
                &Vec::from_iter(&all_predicted),
                !all_truth.is_disjoint(&all_predicted),
            )?;
        }
        let labels: Vec<&L> = in_truth.union(&in_predicted).copied().collect();
        let code = |label: &L| labels.partition_point(|&other| other < label) as u32;
        let cells = cells
            .into_iter()
            .map(|((truth, predicted), weight)| (code(truth), code(predicted), weight));
        Self::from_cells(labels.iter().copied().cloned().collect(), cells.collect())
    }

    /// A matrix that is already counted, with a row for each true label.
    ///
    /// ```
    /// use mlval_metrics::{ConfusionMatrix, metric};
    ///
    /// let matrix = ConfusionMatrix::from_counts(&["yes", "no"], &[[81.0, 2.0], [6.0, 46.0]])?;
    /// assert_eq!(matrix.score(&metric::Accuracy)?, 127.0 / 135.0);
    /// # Ok::<(), mlval_metrics::Error>(())
    /// ```
    pub fn from_counts(labels: &[L], counts: &[impl AsRef<[f64]>]) -> Result<Self> {
        code_table("labels", labels)?;
        let size = labels.len();
        let cells = check::square("counts", counts, size)?
            .into_iter()
            .enumerate();
        Self::from_cells(
            labels.to_vec(),
            cells
                .map(|(at, count)| ((at / size) as u32, (at % size) as u32, count))
                .collect(),
        )
    }

    /// Counts a sample of coded classes; `labels` names each code, whether or not it occurs.
    ///
    /// ```
    /// use mlval_metrics::{ConfusionMatrix, Sample};
    ///
    /// let matrix = ConfusionMatrix::from_sample(&Sample::classes(2, &[0, 0], &[0, 0]), &["no", "yes"])?;
    /// assert_eq!(matrix.counts(), [[2.0, 0.0], [0.0, 0.0]]);
    /// # Ok::<(), mlval_metrics::Error>(())
    /// ```
    pub fn from_sample(sample: &Sample<'_>, labels: &[L]) -> Result<Self> {
        let Outcomes::Classes {
            classes,
            truth,
            predicted,
            ..
        } = sample.outcomes
        else {
            return Err(Error::invalid(
                "a confusion matrix needs classes, but `sample` holds numbers",
            ));
        };
        sample.check()?;
        code_table("labels", labels)?;
        if labels.len() != classes {
            return Err(Error::invalid(format!(
                "`labels` has {} names; give one for each of the {classes} classes",
                labels.len()
            )));
        }
        let cells = count::count_pairs(
            &Truth {
                values: truth,
                weights: sample.weights,
            },
            predicted,
        );
        Self::from_cells(
            labels.to_vec(),
            cells
                .into_iter()
                .map(|((&truth, &predicted), weight)| (truth, predicted, weight))
                .collect(),
        )
    }

    /// The same counts under this list of labels, which sets their order and may add absent ones.
    ///
    /// ```
    /// let matrix = mlval_metrics::ConfusionMatrix::new(&[0, 0, 0], &[0, 0, 0])?.with_labels(&[0, 1])?;
    /// assert_eq!(matrix.counts(), [[3.0, 0.0], [0.0, 0.0]]);
    /// # Ok::<(), mlval_metrics::Error>(())
    /// ```
    pub fn with_labels(self, labels: &[L]) -> Result<Self> {
        let table = code_table("labels", labels)?;
        let code = |label: &L| {
            table.get(label).copied().ok_or_else(|| {
                Error::invalid(format!(
                    "`labels` lacks {label:?}; list every label of the matrix"
                ))
            })
        };
        let codes = self.labels.iter().map(code).collect::<Result<Vec<u32>>>()?;
        let cells = self
            .cells()
            .map(|(truth, predicted, weight)| (codes[truth], codes[predicted], weight));
        Self::from_cells(labels.to_vec(), cells.collect())
    }

    fn from_cells(labels: Vec<L>, mut cells: Vec<(u32, u32, f64)>) -> Result<Self> {
        cells.retain(|cell| cell.2 > 0.0);
        if cells.is_empty() {
            return Err(NO_WEIGHT);
        }
        cells.sort_by_key(|cell| (cell.0, cell.1));
        let (truth, predicted, weights) = cells.into_iter().collect();
        Ok(Self {
            labels,
            truth,
            predicted,
            weights,
        })
    }

    /// A metric of labels, on the whole matrix. Each cell is given to it as one weighted row.
    ///
    /// With two labels, a score that depends on which is positive is an error: use
    /// [`score_class`](Self::score_class), or ask for an [`Average`](crate::Average).
    pub fn score(&self, metric: &dyn Metric) -> Result<f64> {
        let with_positive = |positive| {
            let outcomes = Outcomes::Classes {
                classes: self.labels.len(),
                positive,
                truth: &self.truth,
                predicted: &self.predicted,
                scores: None,
            };
            metric.score(&Sample {
                outcomes,
                weights: Some(&self.weights),
            })
        };
        let score = with_positive(0);
        if self.labels.len() == 2 && score.as_ref().ok() != with_positive(1).as_ref().ok() {
            return Err(Error::invalid(format!(
                "`{}` depends on which of {} is positive; name that class with `score_class`",
                metric.info().name,
                some_of(&self.labels)
            )));
        }
        score
    }

    /// A metric of labels, for one class against the rest.
    ///
    /// A label that the matrix lacks is an error, unless the matrix has only one label.
    pub fn score_class(&self, positive: &L, metric: &dyn Metric) -> Result<f64> {
        let class = self.labels.iter().position(|label| label == positive);
        if class.is_none() && self.labels.len() > 1 {
            return Err(Error::invalid(format!(
                "`positive` is {positive:?}, which is in no row; use one of {}",
                some_of(&self.labels)
            )));
        }
        self.against_rest(class, metric)
    }

    /// [`score_class`](Self::score_class) for each label in turn.
    pub fn per_class(&self, metric: &dyn Metric) -> Vec<Result<f64>> {
        (0..self.labels.len())
            .map(|class| self.against_rest(Some(class), metric))
            .collect()
    }

    fn against_rest(&self, class: Option<usize>, metric: &dyn Metric) -> Result<f64> {
        let mut cells = [0.0; 4];
        for (truth, predicted, weight) in self.cells() {
            cells[2 * usize::from(Some(truth) == class) + usize::from(Some(predicted) == class)] +=
                weight;
        }
        metric.score(&Sample::two_by_two(&cells))
    }
}

impl<L> ConfusionMatrix<L> {
    /// The labels of the rows and of the columns.
    pub fn labels(&self) -> &[L] {
        &self.labels
    }

    /// The counts, or the summed weights: `counts()[truth][predicted]`.
    pub fn counts(&self) -> Vec<Vec<f64>> {
        let mut counts = vec![vec![0.0; self.labels.len()]; self.labels.len()];
        self.cells()
            .for_each(|(truth, predicted, weight)| counts[truth][predicted] = weight);
        counts
    }

    fn cells(&self) -> impl Iterator<Item = (usize, usize, f64)> {
        (0..self.weights.len()).map(|at| {
            (
                self.truth[at] as usize,
                self.predicted[at] as usize,
                self.weights[at],
            )
        })
    }
}
