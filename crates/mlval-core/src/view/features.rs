use std::sync::{Arc, OnceLock};

use mlval_data::{Column, Dataset};
use ndarray::{Array2, ArrayView2};

use super::processor::{prefetch, vectorised};
use super::sorted::{Positions, SortedCache, SortedColumn};
use crate::{Error, Result};

/// A row is asked for this many rows before it is copied.
const AHEAD: usize = 16;

/// The feature columns of some rows. Cloning and selecting rows copy no cells.
///
/// NaN is a missing value, and a categorical cell holds the index of its level.
///
/// ```
/// use mlval_core::Features;
///
/// let x = Features::from_matrix(ndarray::array![[3.0, 1.0], [1.0, 5.0], [2.0, 9.0]])?;
/// let last_two = x.select(&[1, 2])?;
/// assert_eq!(last_two.column(1), [5.0, 9.0]);
/// assert_eq!(x.sorted_column(0).rows, [1, 2, 0]);
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Features(Arc<View>);

/// A shift and a scale for each column: a cell becomes `(cell - shift) / scale`.
#[derive(Clone, Debug, PartialEq)]
pub struct Scaling {
    /// Subtracted first.
    pub shift: Vec<f64>,
    /// Positive divisors.
    pub scale: Vec<f64>,
}

struct View {
    source: Arc<Source>,
    /// Rows of the source, or all of them.
    rows: Option<Arc<Vec<usize>>>,
    /// Applied on reading, so that a learner that works from moments never pays for a copy.
    scaling: Option<Arc<Scaling>>,
    copy: OnceLock<Array2<f64>>,
    positions: OnceLock<Option<Positions>>,
}

struct Source {
    /// In standard layout.
    matrix: Arc<Array2<f64>>,
    columns: Arc<[Column]>,
    complete: bool,
    sorted: SortedCache,
}

impl From<&Dataset> for Features {
    fn from(data: &Dataset) -> Self {
        let (matrix, columns) = (data.features().clone(), data.columns().clone());
        Self::over(matrix, columns, !data.has_missing())
    }
}

impl Features {
    /// Features with named columns. The matrix may have any layout, but no infinity.
    pub fn new(matrix: Array2<f64>, columns: impl Into<Arc<[Column]>>) -> Result<Self> {
        let columns: Arc<[Column]> = columns.into();
        if columns.len() != matrix.ncols() {
            return Err(Error::fit(format!(
                "the matrix has {} columns, but {} are described",
                matrix.ncols(),
                columns.len()
            )));
        }
        let matrix = match matrix.is_standard_layout() {
            true => matrix,
            false => matrix.as_standard_layout().into_owned(),
        };
        let complete = matrix.fold(true, |all, cell| all & cell.is_finite());
        if !complete && let Some(at) = matrix.iter().position(|cell| cell.is_infinite()) {
            return Err(Error::fit(format!(
                "column `{}` holds an infinity; its values may be too large to compute with",
                columns[at % columns.len()].name
            )));
        }
        Ok(Self::over(Arc::new(matrix), columns, complete))
    }

    /// Numeric features, named `x1`, `x2` and so on.
    pub fn from_matrix(matrix: Array2<f64>) -> Result<Self> {
        let names = (1..=matrix.ncols()).map(|j| Column::numeric(format!("x{j}")));
        Self::new(matrix, names.collect::<Vec<_>>())
    }

    fn over(matrix: Arc<Array2<f64>>, columns: Arc<[Column]>, complete: bool) -> Self {
        let sorted = SortedCache::new(matrix.nrows(), matrix.ncols());
        let source = Source {
            matrix,
            columns,
            complete,
            sorted,
        };
        Self::view(Arc::new(source), None, None)
    }

    fn view(
        source: Arc<Source>,
        rows: Option<Arc<Vec<usize>>>,
        scaling: Option<Arc<Scaling>>,
    ) -> Self {
        Self(Arc::new(View {
            source,
            rows,
            scaling,
            copy: OnceLock::new(),
            positions: OnceLock::new(),
        }))
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        let all = || self.0.source.matrix.nrows();
        self.0.rows.as_ref().map_or_else(all, |rows| rows.len())
    }

    pub(super) fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.columns().len()
    }

    /// The name and kind of each column.
    pub fn columns(&self) -> &Arc<[Column]> {
        &self.0.source.columns
    }

    /// All cells, in standard layout. The first call may copy them; later calls are free.
    pub fn matrix(&self) -> ArrayView2<'_, f64> {
        if self.0.rows.is_none() && self.0.scaling.is_none() {
            return self.0.source.matrix.view();
        }
        self.0.copy.get_or_init(|| self.to_matrix()).view()
    }

    /// [`matrix`](Self::matrix), after [`check_numeric`](Self::check_numeric).
    pub fn numeric(&self) -> Result<ArrayView2<'_, f64>> {
        self.check_numeric()?;
        Ok(self.matrix())
    }

    /// A copy of all cells, in standard layout.
    pub fn to_matrix(&self) -> Array2<f64> {
        let mut matrix = Array2::zeros((self.rows(), self.width()));
        self.copy_rows(0, matrix.as_slice_mut().unwrap_or_default());
        matrix
    }

    /// Fills `buffer` with whole rows, starting at row `first`, and returns how many it wrote. A
    /// learner can so stream over the rows without a copy of them all.
    ///
    /// The next few rows start to load meanwhile, so with a small buffer the wait for memory overlaps
    /// with the caller's work.
    pub fn copy_rows(&self, first: usize, buffer: &mut [f64]) -> usize {
        let rows = (first..self.rows()).zip(buffer.chunks_exact_mut(self.width().max(1)));
        let written = rows.len();
        vectorised!(for (row, out) in rows {
            if row + AHEAD < self.rows() {
                prefetch(self.source_row(row + AHEAD));
            }
            let cells = self.source_row(row);
            match self.0.scaling.as_deref() {
                None => out.iter_mut().zip(cells).for_each(|(o, c)| *o = *c),
                Some(Scaling { shift, scale }) => {
                    let terms = cells.iter().zip(shift).zip(scale);
                    for (out, ((cell, shift), scale)) in out.iter_mut().zip(terms) {
                        *out = (cell - shift) / scale;
                    }
                }
            }
        });
        written
    }

    /// A copy of one column; empty if there is no such column.
    pub fn column(&self, column: usize) -> Vec<f64> {
        if column >= self.width() {
            return Vec::new();
        }
        let cells = (0..self.rows()).map(|row| self.source_row(row)[column]);
        match self.0.scaling.as_deref() {
            None => cells.collect(),
            Some(by) => {
                let (shift, scale) = (by.shift[column], by.scale[column]);
                cells.map(|cell| (cell - shift) / scale).collect()
            }
        }
    }

    /// One column in ascending order. All folds share one sort, which each filters to its own rows.
    pub fn sorted_column(&self, column: usize) -> Arc<SortedColumn> {
        let View {
            source,
            rows,
            scaling,
            positions,
            ..
        } = &*self.0;
        let whole = || Self::view(source.clone(), None, None).column(column);
        let cached = || source.sorted.get(column, whole);
        let shared = match (rows, scaling) {
            (_, Some(_)) => None,
            (None, None) => cached(),
            (Some(rows), None) => positions
                .get_or_init(|| Positions::new(rows, source.matrix.nrows()))
                .as_ref()
                .and_then(|positions| Some(Arc::new(positions.filter(&*cached()?)))),
        };
        shared.unwrap_or_else(|| Arc::new(SortedColumn::new(&self.column(column))))
    }

    /// Whether any cell is missing.
    pub fn has_missing(&self) -> bool {
        self.column_with_missing().is_some()
    }

    fn column_with_missing(&self) -> Option<usize> {
        if self.0.source.complete {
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

    /// The given rows, in the given order. Rows may repeat.
    pub fn select(&self, rows: &[usize]) -> Result<Self> {
        match rows.iter().max().filter(|&&row| row >= self.rows()) {
            None => Ok(self.pick(rows.to_vec())),
            Some(row) => Err(Error::Setting(format!(
                "cannot select row {row} of {} rows, which count from 0",
                self.rows()
            ))),
        }
    }

    /// [`select`](Self::select) for rows that are known to exist.
    pub(crate) fn pick(&self, mut rows: Vec<usize>) -> Self {
        if let Some(own) = &self.0.rows {
            rows.iter_mut().for_each(|row| *row = own[*row]);
        }
        let (source, scaling) = (self.0.source.clone(), self.0.scaling.clone());
        Self::view(source, Some(Arc::new(rows)), scaling)
    }

    /// The same rows, shifted and scaled.
    pub fn scaled(&self, scaling: &Arc<Scaling>) -> Result<Self> {
        self.check_width(scaling.shift.len())?;
        self.check_width(scaling.scale.len())?;
        let usable = |(shift, scale): (&f64, &f64)| (shift + scale).is_finite() && *scale > 0.0;
        let mut terms = scaling.shift.iter().zip(&scaling.scale);
        if let Some(column) = terms.position(|term| !usable(term)) {
            return Err(Error::fit(format!(
                "column `{}` cannot be shifted by {} and scaled by {}; its values may be too \
                 large to compute with",
                self.columns()[column].name,
                scaling.shift[column],
                scaling.scale[column]
            )));
        }
        if self.0.scaling.is_some() {
            return Self::new(self.to_matrix(), self.columns().clone())?.scaled(scaling);
        }
        let (source, rows) = (self.0.source.clone(), self.0.rows.clone());
        Ok(Self::view(source, rows, Some(scaling.clone())))
    }

    pub(crate) fn scaling(&self) -> Option<&Scaling> {
        self.0.scaling.as_deref()
    }

    /// Whether both show the same cells of the same source, scaling aside.
    pub(crate) fn has_cells_of(&self, other: &Self) -> bool {
        let rows = |x: &Self| x.0.rows.as_ref().map(Arc::as_ptr);
        Arc::ptr_eq(&self.0.source, &other.0.source) && rows(self) == rows(other)
    }

    /// One row before scaling.
    #[inline]
    pub(crate) fn source_row(&self, row: usize) -> &[f64] {
        let row = self.0.rows.as_ref().map_or(row, |rows| rows[row]);
        let cells = self.0.source.matrix.as_slice().unwrap_or_default();
        &cells[row * self.width()..][..self.width()]
    }
}
