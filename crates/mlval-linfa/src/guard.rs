//! The checks that stand between any input and linfa.

use std::panic::{AssertUnwindSafe, catch_unwind};

use mlval_core::{Error, Features, Model, Note, Predictions, Result, Training};
use ndarray::{Array2, ArrayView2};

/// Beyond this a sum of squares can overflow, and below its inverse a square vanishes.
const LARGEST: f64 = 1e150;

/// The training cells: numbers only, in standard layout, and at least one column of them.
pub(crate) fn cells(train: &Training) -> Result<ArrayView2<'_, f64>> {
    let cells = train.x().numeric()?;
    if cells.ncols() == 0 {
        return Err(Error::fit(
            "linfa needs at least one feature column, but there are none",
        ));
    }
    Ok(cells)
}

/// [`cells`] for an estimator that ignores weights and squares its input.
pub(crate) fn unweighted_cells<'a>(name: &str, train: &'a Training) -> Result<ArrayView2<'a, f64>> {
    if train.weights().is_some() {
        return Err(Error::Unsupported(format!(
            "{name} would ignore the rows' weights; leave them out, or choose a model that uses \
             them, such as linfa-tree"
        )));
    }
    let cells = cells(train)?;
    check_not_huge(cells)?;
    let tiny = |cell: &f64| cell.abs() < LARGEST.recip();
    if cells.iter().all(tiny) && cells.iter().any(|&cell| cell != 0.0) {
        return Err(out_of_range(cells));
    }
    Ok(cells)
}

/// Fails if a cell is too large to square.
pub(crate) fn check_not_huge(cells: ArrayView2<f64>) -> Result<()> {
    // Without an early exit the scan is vectorised.
    match cells.fold(false, |any, cell| any | (cell.abs() > LARGEST)) {
        true => Err(out_of_range(cells)),
        false => Ok(()),
    }
}

fn out_of_range(cells: ArrayView2<f64>) -> Error {
    let largest = cells.fold(0.0, |most: f64, cell| most.max(cell.abs()));
    Error::fit(format!(
        "the largest feature value must be between {:e} and {LARGEST:e} in size, so that linfa \
         can square it, but is {largest:e}; rescale the features",
        LARGEST.recip()
    ))
}

/// A copy of the given rows, in standard layout.
pub(crate) fn gather(cells: ArrayView2<f64>, rows: &[usize]) -> Array2<f64> {
    let (all, width) = (cells.as_standard_layout(), cells.ncols());
    let all = all.as_slice().expect("the layout is standard");
    let mut picked = Vec::with_capacity(rows.len() * width);
    for &row in rows {
        picked.extend_from_slice(&all[row * width..][..width]);
    }
    Array2::from_shape_vec((rows.len(), width), picked).expect("every row is whole")
}

/// Turns a panic in `work` into a failed fit.
pub(crate) fn contained<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or_else(|| panic.downcast_ref::<&str>().copied());
        let text = text.unwrap_or("no message");
        Err(Error::fit(format!("linfa panicked: {text}")))
    })
}

/// A model whose `predict` only ever sees numbers, in as many columns as `train` has.
pub(crate) fn model(
    train: &Training,
    notes: Vec<Note>,
    predict: impl Fn(ArrayView2<f64>) -> Result<Predictions> + Send + Sync + 'static,
) -> Box<dyn Model> {
    Box::new(Guarded {
        width: train.x().width(),
        notes,
        predict,
    })
}

struct Guarded<P> {
    width: usize,
    notes: Vec<Note>,
    predict: P,
}

impl<P> Model for Guarded<P>
where
    P: Fn(ArrayView2<f64>) -> Result<Predictions> + Send + Sync + 'static,
{
    fn predict(&self, x: &Features) -> Result<Predictions> {
        x.check_width(self.width)?;
        let cells = x.numeric()?;
        contained(|| (self.predict)(cells))
    }

    fn notes(&self) -> Vec<Note> {
        self.notes.clone()
    }
}
