//! Predicts for all members of a family from one list of support vectors.

use mlval_core::{Error, Features, Models, Note, Predictions, Result};
use pulp::{Arch, Simd, WithSimd};
use rayon::prelude::*;

use super::kernel::Formula;
use super::measure::{LANES, Line, Measure, TILE, pack};
use super::solver::Solution;
use crate::tasks::share_out;

/// Below this many products of cells, waking another thread costs more than it saves.
const LEAST_PARALLEL_WORK: usize = 1 << 20;

/// The score of a class that training lacked, which is below that of any other.
const UNSEEN: f64 = -1.0;

type Lanes = [f64; LANES];

/// One decision function.
pub(super) struct Machine {
    /// Each support vector's number and coefficient.
    terms: Vec<(usize, f64)>,
    intercept: f64,
    converged: bool,
}

impl Machine {
    /// `rows` numbers the solution's coefficients.
    pub fn new(solution: Solution, rows: &[usize]) -> Self {
        let terms = rows.iter().copied().zip(solution.coefficients);
        Self {
            terms: terms.filter(|&(_, factor)| factor != 0.0).collect(),
            intercept: solution.intercept,
            converged: solution.converged,
        }
    }

    #[inline(always)]
    fn decide(&self, kernel: &[Lanes]) -> Lanes {
        let mut sums = [self.intercept; LANES];
        for &(vector, factor) in &self.terms {
            for (sum, value) in sums.iter_mut().zip(&kernel[vector]) {
                *sum += factor * value;
            }
        }
        sums
    }
}

pub(super) struct Member {
    pub formula: Formula,
    pub machines: Vec<Machine>,
}

/// What the machines' decisions mean.
pub(super) enum Outputs {
    Value,
    Classes {
        /// Whether training had each class.
        seen: Vec<bool>,
        /// Each machine's classes. A positive decision favours the first.
        pairs: Vec<[usize; 2]>,
    },
}

impl Outputs {
    fn count(&self) -> usize {
        match self {
            Self::Value => 1,
            Self::Classes { seen, .. } => seen.len(),
        }
    }

    /// Each output for a block of rows, from each machine's decisions.
    #[inline(always)]
    fn combine(&self, decisions: Vec<Lanes>) -> Vec<Lanes> {
        let Self::Classes { seen, pairs } = self else {
            return decisions;
        };
        if seen == &[true, true] {
            return vec![decisions[0], decisions[0].map(|decision| -decision)];
        }
        let start = |&seen: &bool| [if seen { 0.0 } else { UNSEEN }; LANES];
        let mut scores: Vec<Lanes> = seen.iter().map(start).collect();
        let mut margins = vec![[0.0; LANES]; seen.len()];
        for (&[first, second], decisions) in pairs.iter().zip(decisions) {
            for (lane, decision) in decisions.into_iter().enumerate() {
                scores[if decision >= 0.0 { first } else { second }][lane] += 1.0;
                margins[first][lane] += decision;
                margins[second][lane] -= decision;
            }
        }
        for (score, margin) in (scores.iter_mut().flatten()).zip(margins.as_flattened()) {
            *score += margin / (3.0 * (margin.abs() + 1.0));
        }
        scores
    }
}

pub(super) struct Fitted {
    members: Vec<Result<Member>>,
    outputs: Outputs,
    measure: Measure,
    /// The rows that any machine uses, end to end, padded to whole tiles.
    support: Vec<f64>,
    width: usize,
    /// Each distinct kernel, with the members that use it.
    kernels: Vec<(Formula, Vec<usize>)>,
}

impl Fitted {
    /// Keeps those of the training `rows` that the machines' terms name.
    pub fn new(
        mut members: Vec<Result<Member>>,
        outputs: Outputs,
        measure: Measure,
        rows: &[&[f64]],
    ) -> Self {
        let width = rows[0].len();
        let (mut support, mut places) = (Vec::new(), vec![None; rows.len()]);
        let mut kernels: Vec<(Formula, Vec<usize>)> = Vec::new();
        for (number, member) in members.iter_mut().enumerate() {
            let Ok(member) = member else { continue };
            for (row, _) in member.machines.iter_mut().flat_map(|m| &mut m.terms) {
                *row = *places[*row].get_or_insert_with(|| {
                    support.extend(rows[*row]);
                    support.len() / width - 1
                });
            }
            match kernels.iter_mut().find(|(f, _)| *f == member.formula) {
                Some((_, users)) => users.push(number),
                None => kernels.push((member.formula, vec![number])),
            }
        }
        support.resize(support.len().next_multiple_of(TILE * width), 0.0);
        Self {
            members,
            outputs,
            measure,
            support,
            width,
            kernels,
        }
    }
}

impl Models for Fitted {
    fn predict(&self, x: &Features) -> Result<Vec<Result<Predictions>>> {
        x.check_width(self.width)?;
        x.check_numeric()?;
        let (rows, outputs) = (x.rows(), self.outputs.count());
        let mut answers = vec![vec![0.0; rows * outputs]; self.members.len()];
        let blocks = share_out(&mut answers, LANES * outputs);

        let fewest = LEAST_PARALLEL_WORK.div_ceil(LANES * self.support.len().max(1));
        let blocks = blocks.into_par_iter().enumerate().with_min_len(fewest);
        blocks.for_each_init(Vec::new, |scratch, (block, answers)| {
            let mut cells = vec![0.0; LANES.min(rows - block * LANES) * self.width];
            x.copy_rows(block * LANES, &mut cells);
            Arch::new().dispatch(Block {
                fitted: self,
                rows: &pack(cells.chunks(self.width), self.width),
                scratch,
                answers,
            });
        });

        let predictions = |(member, answer): (&Result<Member>, Vec<f64>)| {
            member.as_ref().map_err(Error::clone)?;
            if !answer.iter().all(|value| value.is_finite()) {
                return Err(Error::fit(
                    "a row to predict is too large to compute with; standardise the columns",
                ));
            }
            Ok(match self.outputs {
                Outputs::Value => Predictions::Values(answer),
                Outputs::Classes { .. } => Predictions::from_scores(answer, outputs),
            })
        };
        Ok(self.members.iter().zip(answers).map(predictions).collect())
    }

    fn notes(&self, member: usize) -> Vec<Note> {
        let mut machines = self.members[member].iter().flat_map(|m| &m.machines);
        match machines.all(|machine| machine.converged) {
            true => Vec::new(),
            false => vec![Note::Warning(
                "svm stopped before it converged; lower c, or standardise the columns".to_owned(),
            )],
        }
    }
}

/// Predicts one block of rows.
struct Block<'a> {
    fitted: &'a Fitted,
    rows: &'a [Line],
    scratch: &'a mut Vec<Lanes>,
    /// Each member's outputs, row after row.
    answers: Vec<&'a mut [f64]>,
}

impl WithSimd for Block<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(mut self, simd: S) {
        let (fitted, width) = (self.fitted, self.fitted.width);
        let vectors = fitted.support.len() / width;
        self.scratch.resize(2 * vectors, [0.0; LANES]);
        let (measures, kernel) = self.scratch.split_at_mut(vectors);
        let tiles = fitted.support.chunks(TILE * width);
        for (out, tile) in measures.as_chunks_mut::<TILE>().0.iter_mut().zip(tiles) {
            let tile = std::array::from_fn(|row| &tile[row * width..]);
            *out = fitted.measure.between(simd, tile, self.rows);
        }
        for (formula, users) in &fitted.kernels {
            kernel.copy_from_slice(measures);
            formula.apply(simd, kernel.as_flattened_mut());
            for &user in users {
                let mut decisions = Vec::new();
                for machine in fitted.members[user].iter().flat_map(|m| &m.machines) {
                    decisions.push(machine.decide(kernel));
                }
                let outputs = fitted.outputs.combine(decisions);
                for (lane, row) in self.answers[user].chunks_mut(outputs.len()).enumerate() {
                    for (answer, output) in row.iter_mut().zip(&outputs) {
                        *answer = output[lane];
                    }
                }
            }
        }
    }
}
