//! Chooses a method by the shape of the data.

use mlval_core::{Error, Result, Training};

use super::loss::{Design, Loss, Squares};
use super::model::LinearModel;
use super::outputs::Outputs;
use super::row_space::RowSpace;
use super::solve::{self, Solution};

/// The largest Gram matrix that is worth forming only to shrink a problem.
const MOST_DECOMPOSED: usize = 2_048;
/// All that moments can hold beside the target. Data with more rows and more columns than this is
/// fitted iteratively.
const WIDEST_RIDGE: usize = 4_095;

/// A model for each of `alphas`.
pub fn path(train: &Training, alphas: &[f64], l1: f64) -> Result<Vec<Result<LinearModel>>> {
    let train = &train.counted()?;
    train.x().check_numeric()?;
    let outputs = Outputs::of(train);
    let (rows, width) = (train.rows(), train.x().width());
    let is_wide = l1 == 0.0 && width > rows;
    let solutions = if is_wide && train.has_numeric_target() && rows <= WIDEST_RIDGE {
        solve::ridge_of_rows(train, alphas)?
    } else if is_wide && rows <= MOST_DECOMPOSED {
        let space = RowSpace::new(train)?;
        let solutions = solutions(space.training(), &outputs, alphas, l1)?.into_iter();
        solutions.map(|s| s.map(|s| space.restore(s))).collect()
    } else {
        solutions(train, &outputs, alphas, l1)?
    };
    let model = |solution: Result<Solution>| LinearModel::new(solution?, width, outputs.clone());
    Ok(solutions.into_iter().map(model).collect())
}

fn solutions(
    train: &Training,
    outputs: &Outputs,
    alphas: &[f64],
    l1: f64,
) -> Result<Vec<Result<Solution>>> {
    let width = train.x().width();
    let narrow = width <= train.rows().min(MOST_DECOMPOSED);
    let loss: &dyn Loss = match outputs {
        Outputs::Value if l1 == 0.0 && width <= WIDEST_RIDGE => {
            return Ok(solve::ridge(&Squares::new(train)?, alphas));
        }
        Outputs::Value if narrow => &Squares::new(train)?,
        _ => &Design::new(train, outputs)?,
    };
    Ok(solve::descend(loss, alphas, l1))
}

pub fn too_large() -> Error {
    Error::fit("the values are too large for a linear model to compute with; rescale them")
}
