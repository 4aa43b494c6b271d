//! Solves the dual problem of classification and regression alike:
//!
//! maximise Σ yᵢ βᵢ − ε Σ |βᵢ| − ½ Σ βᵢ βⱼ K(i, j), with Σ βᵢ = 0 and each βᵢ within its bounds.
//!
//! Each round shrinks the problem to the rows that are likely to move, improves those by SMO in
//! `f32`, and then updates every row's residual in `f64`. Convergence is judged on all rows, so
//! neither shrinking nor the steps' rounding can end a fit early.

mod shrink;
mod steps;
#[cfg(test)]
mod tests;

use super::gram::Gram;
use super::kernel::Formula;

/// How far the optimality conditions may be broken, unless the targets are tiny or huge.
const TOLERANCE: f64 = 1e-3;

/// A round ends when it has cut the gap to this share, or has taken so many steps for each row.
const ROUND_GOAL: f64 = 0.1;
const ROUND_STEPS_PER_ROW: usize = 100;

/// What a round counts as at least, so that the limit on steps bounds the rounds too.
const LEAST_ROUND_STEPS: usize = 1_000;

/// What one machine is to learn, whatever its settings.
pub(super) struct Problem<'a> {
    pub gram: Gram<'a>,
    /// 1 and −1 for classes.
    pub targets: Vec<f64>,
    /// The bounds on each coefficient when C is 1.
    pub bounds: Vec<[f64; 2]>,
}

/// One row's coefficient.
#[derive(Clone, Copy)]
struct Variable {
    value: f64,
    low: f64,
    high: f64,
}

impl Variable {
    /// Whether it lies at neither a bound nor 0.
    fn is_free(self) -> bool {
        self.low < self.value && self.value < self.high && self.value != 0.0
    }

    /// What to add to the residual for the objective's slope just above the value, and just below.
    /// Beyond a bound the slope is infinitely bad.
    fn offsets(self, epsilon: f64) -> (f64, f64) {
        let above = if self.value < 0.0 { epsilon } else { -epsilon };
        let below = if self.value > 0.0 { -epsilon } else { epsilon };
        let wall = |open, offset, wall| if open { offset } else { wall };
        (
            wall(self.value < self.high, above, f64::NEG_INFINITY),
            wall(self.value > self.low, below, f64::INFINITY),
        )
    }
}

/// The steepest slope of a coefficient that can rise, and the flattest of one that can fall. The
/// solution is optimal when `top` is not above `bottom`.
#[derive(Clone, Copy)]
struct Slopes {
    top: f64,
    bottom: f64,
}

pub(super) struct Solution {
    pub coefficients: Vec<f64>,
    pub intercept: f64,
    pub converged: bool,
}

/// Solves a problem for one C after another, in ascending order.
pub(super) struct Solver<'a> {
    problem: &'a Problem<'a>,
    formula: Formula,
    epsilon: f64,
    tolerance: f64,
    most_steps: usize,
    c: f64,
    variables: Vec<Variable>,
    /// y − K β.
    residuals: Vec<f64>,
    scratch: Vec<f32>,
}

impl<'a> Solver<'a> {
    pub fn new(problem: &'a Problem<'a>, formula: Formula, epsilon: f64) -> Self {
        let targets = &problem.targets;
        let least = targets.iter().copied().fold(f64::INFINITY, f64::min);
        let most = targets.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        let resolution = 1e-13 * most.max(-least);
        let (value, low, high) = (0.0, 0.0, 0.0);
        Self {
            problem,
            formula,
            epsilon,
            tolerance: (TOLERANCE * (most - least).min(1.0)).max(resolution),
            most_steps: (100 * targets.len()).max(30_000_000),
            c: 0.0,
            variables: vec![Variable { value, low, high }; targets.len()],
            residuals: targets.clone(),
            scratch: Vec::new(),
        }
    }

    pub fn solve(&mut self, c: f64) -> Solution {
        self.widen(c);
        let mut steps = 0;
        loop {
            let slopes = self.extremes();
            let converged = slopes.top - slopes.bottom <= self.tolerance;
            if converged || steps >= self.most_steps {
                return Solution {
                    coefficients: self.variables.iter().map(|v| v.value).collect(),
                    intercept: (slopes.top + slopes.bottom) / 2.0,
                    converged,
                };
            }
            steps += self.round(slopes).max(LEAST_ROUND_STEPS);
        }
    }

    /// Moves the bounds out to `c`. Where most support vectors are at a bound, they tend to stay
    /// there, so the whole solution is stretched along; that needs no kernel value.
    fn widen(&mut self, c: f64) {
        let support = self.variables.iter().filter(|v| v.value != 0.0).count();
        let free = self.variables.iter().filter(|v| v.is_free()).count();
        let ratio = c / self.c;
        // A long stretch would magnify the residuals' rounding, and start far from the solution.
        let stretch = support > 2 * free && ratio <= 1e3;
        for (row, variable) in self.variables.iter_mut().enumerate() {
            let [low, high] = self.problem.bounds[row].map(|bound| bound * c);
            let value = match variable.value {
                value if !stretch => value,
                value if value == variable.low => low,
                value if value == variable.high => high,
                value => (value * ratio).clamp(low, high),
            };
            *variable = Variable { value, low, high };
        }
        if stretch {
            for (residual, target) in self.residuals.iter_mut().zip(&self.problem.targets) {
                *residual = target - ratio * (target - *residual);
            }
        }
        self.c = c;
    }

    /// The objective's slope just above a row's coefficient, and just below.
    fn slopes(&self, row: usize) -> (f64, f64) {
        let (above, below) = self.variables[row].offsets(self.epsilon);
        (self.residuals[row] + above, self.residuals[row] + below)
    }

    fn extremes(&self) -> Slopes {
        let (mut top, mut bottom) = (f64::NEG_INFINITY, f64::INFINITY);
        for (above, below) in (0..self.variables.len()).map(|row| self.slopes(row)) {
            (top, bottom) = (top.max(above), bottom.min(below));
        }
        Slopes { top, bottom }
    }

    /// Returns the number of steps taken.
    fn round(&mut self, slopes: Slopes) -> usize {
        let members = shrink::working_set(self, slopes);
        let gap = slopes.top - slopes.bottom;
        let mut variables: Vec<_> = members.iter().map(|&row| self.variables[row]).collect();
        let residual = |&row: &usize| ((self.residuals[row] - slopes.top) / gap) as f32;
        let steps = pulp::Arch::new().dispatch(steps::Round {
            part: self.problem.gram.part(self.formula, &members),
            variables: &mut variables,
            residuals: members.iter().map(residual).collect(),
            epsilon: self.epsilon / gap,
            unit: gap,
            // Stopping well inside the tolerance mostly spares another round.
            goal: ROUND_GOAL.max(0.5 * self.tolerance / gap) as f32,
            most_steps: ROUND_STEPS_PER_ROW * members.len(),
            scratch: &mut self.scratch,
        });

        let (mut moved, mut changes) = (Vec::new(), Vec::new());
        for (&row, after) in members.iter().zip(variables) {
            let change = after.value - self.variables[row].value;
            if change != 0.0 {
                moved.push(row);
                changes.push(change);
                self.variables[row] = after;
            }
        }
        (self.problem.gram).subtract(self.formula, &moved, &changes, &mut self.residuals);
        steps
    }
}
