//! Fitted coefficients, and their predictions.

use std::sync::atomic::{AtomicBool, Ordering};

use faer::linalg::matmul::matmul;
use faer::{Accum, Mat, MatMut, MatRef, Par};
use mlval_core::{Features, Model, Models, Note, Predictions, Result, Training, vectorised};
use ndarray::{Array2, ArrayView1, ArrayView2, s};
use rayon::prelude::*;

use super::fit::too_large;
use super::loss::link;
use super::solve::Solution;

/// Rows are predicted in batches that stay in cache.
const BATCH: usize = 5 * GROUP;
/// A group is multiplied while the first rows of the next arrive from memory.
const GROUP: usize = 48;
/// Below this many multiplications, waking another thread costs more than it saves.
const LEAST_PARALLEL_WORK: usize = 1 << 20;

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

/// What the weighted sums stand for.
#[derive(Clone, Debug)]
pub enum Outputs {
    Value,
    /// The classes that training has, out of `all`.
    Classes {
        seen: Vec<u32>,
        all: usize,
    },
}

impl Outputs {
    pub fn of(train: &Training) -> Self {
        let Ok((codes, classes)) = train.classes() else {
            return Self::Value;
        };
        let all = classes.len();
        let mut present = vec![false; all];
        codes.iter().for_each(|&code| present[code as usize] = true);
        let seen = (0..all as u32).filter(|&class| present[class as usize]);
        let seen = seen.collect();
        Self::Classes { seen, all }
    }

    pub fn count(&self) -> usize {
        match self {
            Self::Classes { seen, .. } if seen.len() > 2 => seen.len(),
            _ => 1,
        }
    }

    /// How many numbers a row's prediction has.
    fn answers(&self) -> usize {
        match self {
            Self::Value => 1,
            Self::Classes { all, .. } => *all,
        }
    }

    /// Turns `sums`, one output after another, into rows of `answers`, which start as zeros.
    fn answer(&self, sums: &mut [f64], answers: &mut [f64]) {
        let Self::Classes { seen, all } = self else {
            return answers.copy_from_slice(sums);
        };
        let rows = answers.chunks_exact_mut(*all);
        match seen[..] {
            [only] => rows.for_each(|row| row[only as usize] = 1.0),
            [first, second] => {
                link::sigmoid(sums);
                for (row, &chance) in rows.zip(&*sums) {
                    (row[first as usize], row[second as usize]) = (1.0 - chance, chance);
                }
            }
            _ => {
                let count = rows.len();
                link::softmax(sums, count);
                for (at, row) in rows.enumerate() {
                    for (output, &class) in seen.iter().enumerate() {
                        row[class as usize] = sums[output * count + at];
                    }
                }
            }
        }
    }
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

/// Predicts for models of the same training rows, with one matrix product per group of rows.
fn predict(models: &[&LinearModel], x: &Features) -> Result<Vec<Result<Predictions>>> {
    let Some(LinearModel { terms, outputs, .. }) = models.first() else {
        return Ok(Vec::new());
    };
    let (rows, width, count) = (x.rows(), terms.ncols() - 1, outputs.count());
    x.check_width(width)?;
    x.check_numeric()?;
    let all = Mat::from_fn(width + 1, models.len() * count, |term, output| {
        models[output / count].terms[[output % count, term]]
    });

    let per_row = outputs.answers();
    let mut answers: Vec<Vec<f64>> = models.iter().map(|_| vec![0.0; rows * per_row]).collect();
    let mut batches: Vec<Vec<&mut [f64]>> = Vec::new();
    batches.resize_with(rows.div_ceil(BATCH), Vec::new);
    for answer in &mut answers {
        for (batch, part) in batches.iter_mut().zip(answer.chunks_mut(BATCH * per_row)) {
            batch.push(part);
        }
    }
    let fewest = LEAST_PARALLEL_WORK.div_ceil(BATCH * all.nrows() * all.ncols());
    let batches = batches.into_par_iter().enumerate().with_min_len(fewest);
    let overflowed: Vec<AtomicBool> = models.iter().map(|_| false.into()).collect();
    batches.for_each_init(
        <(Vec<f64>, Vec<f64>)>::default,
        |(cells, sums), (batch, parts)| {
            let rows = BATCH.min(rows - batch * BATCH);
            sums.resize(rows * all.ncols(), 0.0);
            for first in (0..rows).step_by(GROUP) {
                let length = GROUP.min(rows - first);
                cells.resize(length * width, 0.0);
                x.copy_rows(batch * BATCH + first, cells);
                let sums = MatMut::from_column_major_slice_mut(sums, rows, all.ncols());
                matmul(
                    sums.subrows_mut(first, length),
                    Accum::Replace,
                    MatRef::from_row_major_slice(cells, length, width),
                    all.subrows(0, width),
                    1.0,
                    Par::Seq,
                );
            }
            vectorised!(for (sums, intercept) in
                sums.chunks_exact_mut(rows).zip(all.row(width).iter())
            {
                sums.iter_mut().for_each(|sum| *sum += intercept);
            });
            let members = sums.chunks_exact_mut(rows * count).zip(parts);
            for ((sums, part), overflowed) in members.zip(&overflowed) {
                if !vectorised!(sums.iter().fold(true, |all, sum| all & sum.is_finite())) {
                    overflowed.store(true, Ordering::Relaxed);
                }
                outputs.answer(sums, part);
            }
        },
    );

    let predictions = |(answer, overflowed): (Vec<f64>, AtomicBool)| match outputs {
        _ if overflowed.into_inner() => Err(too_large()),
        Outputs::Value => Ok(Predictions::Values(answer)),
        Outputs::Classes { all, .. } => Ok(Predictions::from_probabilities(answer, *all)),
    };
    Ok(answers
        .into_iter()
        .zip(overflowed)
        .map(predictions)
        .collect())
}
