//! Fitted coefficients, and their predictions.

use mlval_core::{Features, Model, Models, Note, Predictions, Result, vectorised};
use ndarray::{Array2, ArrayView1, ArrayView2, s};
use rayon::prelude::*;

use super::fit::too_large;
use super::outputs::Outputs;
use super::solve::Solution;

/// Below this many sums, waking another thread costs more than it saves.
const LEAST_PARALLEL_WORK: usize = 1 << 16;

/// A fitted [`Linear`](super::Linear).
///
/// It has one output for a numeric target. Two classes have one too, the log odds of the second.
/// More classes have one each, which a softmax turns into probabilities.
///
/// ```
/// use mlval_data::{Dataset, Target};
/// use mlval_models::Linear;
///
/// let line = Dataset::new(ndarray::array![[0.0], [1.0], [2.0]], Target::values([1.0, 4.0, 7.0])?)?;
/// let model = Linear::new().alpha(0.0).fit_model(&(&line).into())?;
/// assert!((model.coefficients()[[0, 0]] - 3.0).abs() < 1e-12);
/// assert!((model.intercepts()[0] - 1.0).abs() < 1e-12);
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct LinearModel {
    /// For each output, the coefficients and then the intercept.
    terms: Array2<f64>,
    outputs: Outputs,
    warning: Option<&'static str>,
}

impl LinearModel {
    pub(super) fn new(solution: Solution, width: usize, outputs: Outputs) -> Result<Self> {
        let Solution { terms, warning } = solution;
        if !terms.iter().all(|term| term.is_finite()) {
            return Err(too_large());
        }
        let mut terms = Array2::from_shape_vec((outputs.count(), width + 1), terms)
            .expect("a solution has a term for each output and column");
        if outputs.count() > 1 {
            // A softmax ignores a common shift, so only a convention fixes the intercepts.
            let mut intercepts = terms.column_mut(width);
            intercepts -= intercepts.sum() / outputs.count() as f64;
        }
        Ok(Self {
            terms,
            outputs,
            warning,
        })
    }

    /// A row for each output, and a column for each feature.
    pub fn coefficients(&self) -> ArrayView2<'_, f64> {
        self.terms.slice(s![.., ..-1])
    }

    /// One for each output.
    pub fn intercepts(&self) -> ArrayView1<'_, f64> {
        self.terms.slice(s![.., -1])
    }

    /// The classes that training had, in the order of the outputs; none for a numeric target. Any
    /// other class has probability 0.
    pub fn classes(&self) -> &[u32] {
        match &self.outputs {
            Outputs::Value => &[],
            Outputs::Classes { seen, .. } => seen,
        }
    }
}

impl Model for LinearModel {
    fn predict(&self, x: &Features) -> Result<Predictions> {
        predict(&[self], x)?.remove(0)
    }

    fn notes(&self) -> Vec<Note> {
        Vec::from_iter(self.warning.map(|text| Note::Warning(text.to_owned())))
    }
}

/// The fitted members of a family.
pub struct Members(pub Vec<Result<LinearModel>>);

impl Models for Members {
    fn predict(&self, x: &Features) -> Result<Vec<Result<Predictions>>> {
        let fitted: Vec<&LinearModel> = self.0.iter().flatten().collect();
        let mut made = predict(&fitted, x)?.into_iter();
        let member = |model: &Result<LinearModel>| match model {
            Ok(_) => made.next().expect("each fitted member has predictions"),
            Err(error) => Err(error.clone()),
        };
        Ok(self.0.iter().map(member).collect())
    }

    fn notes(&self, member: usize) -> Vec<Note> {
        self.0[member].as_ref().map_or(Vec::new(), Model::notes)
    }
}

/// Predicts for models of the same training rows, with one pass over `x`.
fn predict(models: &[&LinearModel], x: &Features) -> Result<Vec<Result<Predictions>>> {
    let Some(LinearModel { terms, outputs, .. }) = models.first() else {
        return Ok(Vec::new());
    };
    x.check_width(terms.ncols() - 1)?;
    x.check_numeric()?;
    let all = (models.iter()).flat_map(|model| model.terms.as_slice());
    let all: Vec<&[f64]> = all.flat_map(|all| all.chunks(terms.ncols())).collect();
    let is_finite = |sums: &Vec<f64>| vectorised!(sums.iter().fold(true, |a, s| a & s.is_finite()));
    let predictions = |sums: &mut [Vec<f64>]| match sums.iter().all(is_finite) {
        true => Ok(outputs.predictions(sums)),
        false => Err(too_large()),
    };
    let fewest = LEAST_PARALLEL_WORK.div_ceil(x.rows().max(1));
    let mut sums = x.weighted_sums(&all);
    let by_model = sums.par_chunks_mut(outputs.count()).with_min_len(fewest);
    Ok(by_model.map(predictions).collect())
}
