use std::sync::{Arc, OnceLock};

use mlval_data::{Column, Dataset, zero_matrix};
use ndarray::{Array2, ArrayView2};

use super::Scaling;
use super::deferred::{Deferred, deferred};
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

struct View {
    source: Arc<Source>,
    /// Rows of the source, or all of them.
    rows: Option<Selection>,
    /// Applied on reading, so that a learner that works from moments never pays for a copy.
    scaling: Option<Arc<Scaling>>,
    copy: OnceLock<Array2<f64>>,
    positions: OnceLock<Option<Positions>>,
}

#[derive(Clone)]
struct Selection {
    count: usize,
    rows: Deferred<Vec<usize>>,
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
        let complete = all_finite(matrix.as_slice().unwrap_or_default());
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

    fn view(source: Arc<Source>, rows: Option<Selection>, scaling: Option<Arc<Scaling>>) -> Self {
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
        self.0.rows.as_ref().map_or_else(all, |own| own.count)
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
        let mut matrix = zero_matrix(self.rows(), self.width());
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
        let whole = |column| Self::view(source.clone(), None, None).column(column);
        let cached = || source.sorted.get(column, whole);
        let shared = match (rows, scaling) {
            (_, Some(_)) => None,
            (None, None) => cached(),
            (Some(own), None) => positions
                .get_or_init(|| Positions::new(&own.rows, source.matrix.nrows()))
                .as_ref()
                .and_then(|positions| Some(Arc::new(positions.filter(&*cached()?)))),
        };
        shared.unwrap_or_else(|| Arc::new(SortedColumn::new(&self.column(column))))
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
    pub(crate) fn pick(&self, rows: Vec<usize>) -> Self {
        self.pick_later(rows.len(), move || rows)
    }

    /// [`pick`](Self::pick) for `count` rows that are listed only if a cell is read.
    pub(super) fn pick_later(
        &self,
        count: usize,
        list: impl FnOnce() -> Vec<usize> + Send + 'static,
    ) -> Self {
        let own = self.0.rows.clone();
        let rows = deferred(move || {
            let mut rows = list();
            if let Some(own) = own {
                rows.iter_mut().for_each(|row| *row = own.rows[*row]);
            }
            rows
        });
        let (source, scaling) = (self.0.source.clone(), self.0.scaling.clone());
        Self::view(source, Some(Selection { count, rows }), scaling)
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

    /// Whether the source is known to have no missing cell.
    pub(super) fn is_complete(&self) -> bool {
        self.0.source.complete
    }

    pub(crate) fn scaling(&self) -> Option<&Scaling> {
        self.0.scaling.as_deref()
    }

    /// Whether both show the same cells of the same source, scaling aside.
    pub(crate) fn has_cells_of(&self, other: &Self) -> bool {
        let rows = |x: &Self| x.0.rows.as_ref().map(|own| Arc::as_ptr(&own.rows));
        Arc::ptr_eq(&self.0.source, &other.0.source) && rows(self) == rows(other)
    }

    /// One row before scaling.
    #[inline(always)]
    pub(crate) fn source_row(&self, row: usize) -> &[f64] {
        let row = self.0.rows.as_ref().map_or(row, |own| own.rows[row]);
        let cells = self.0.source.matrix.as_slice().unwrap_or_default();
        &cells[row * self.width()..][..self.width()]
    }
}

/// Without an early exit the scan is vectorised.
pub(crate) fn all_finite(values: &[f64]) -> bool {
    vectorised!(values.iter().fold(true, |all, v| all & v.is_finite()))
}
