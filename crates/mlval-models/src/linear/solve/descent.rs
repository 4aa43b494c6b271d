//! What the iterative solvers share: the objective, the line search and the rule for stopping.

use faer::Mat;
use mlval_core::Result;

use super::Solution;
use crate::linear::fit::too_large;
use crate::linear::loss::{Loss, Point, add_scaled};

/// A step that promises less than this share of the objective is the last.
const TOLERANCE: f64 = 1e-11;
/// The same for a sample, which only gives a start. Going further would fit its own noise.
const ROUGH_TOLERANCE: f64 = 1e-4;
/// Added to the Hessian's diagonal, as a share of it, so that collinear columns can be factorised.
const DAMPING: f64 = 1e-10;

const UNFINISHED: &str =
    "the linear model stopped before it converged; raise alpha, or standardise the columns";
const SEPARATED: &str = "the columns separate the classes, so without a penalty the coefficients \
                         have no finite best value and the probabilities are extreme; raise alpha";

/// The current terms, and the objective around them.
pub struct Descent<'a> {
    pub loss: &'a dyn Loss,
    pub terms: Vec<f64>,
    pub point: Point,
    /// The factor of the coefficients' absolute values.
    pub l1: f64,
    /// The factor of half their squares.
    pub l2: f64,
    /// 1 for a coefficient, and 0 for an intercept.
    pub penalised: Vec<f64>,
    /// The loss of the intercepts alone, which sets the size of rounding errors.
    null_loss: f64,
    tolerance: f64,
}

impl<'a> Descent<'a> {
    pub fn new(loss: &'a dyn Loss) -> Self {
        let (terms, stride) = (loss.start(), loss.means().len() + 1);
        let point = loss.at(&terms);
        let penalised = (1..=terms.len()).map(|place| f64::from(place % stride != 0));
        Self {
            loss,
            penalised: penalised.collect(),
            null_loss: point.value,
            tolerance: TOLERANCE,
            terms,
            point,
            l1: 0.0,
            l2: 0.0,
        }
    }

    /// A descent that stops as soon as it is near the minimum.
    pub fn rough(loss: &'a dyn Loss) -> Self {
        Self {
            tolerance: ROUGH_TOLERANCE,
            ..Self::new(loss)
        }
    }

    /// Moves to `terms` if they are better.
    pub fn try_terms(&mut self, terms: Vec<f64>) {
        let point = self.loss.at(&terms);
        if self.objective(&terms, &point) < self.objective(&self.terms, &self.point) {
            (self.terms, self.point) = (terms, point);
        }
    }

    pub fn penalise(&mut self, l1: f64, l2: f64) -> Result<()> {
        (self.l1, self.l2) = (l1, l2);
        self.null_loss
            .is_finite()
            .then_some(())
            .ok_or_else(too_large)
    }

    /// The number of terms of each output.
    pub fn stride(&self) -> usize {
        self.loss.means().len() + 1
    }

    fn objective(&self, terms: &[f64], point: &Point) -> f64 {
        let penalty =
            |(t, on): (&f64, &f64)| on * t.abs() * (self.l1 + on * self.l2 * t.abs() / 2.0);
        point.value + terms.iter().zip(&self.penalised).map(penalty).sum::<f64>()
    }

    /// Adds to `gradient` that of the squared penalty at `terms`.
    pub fn with_ridge(&self, gradient: &[f64], terms: &[f64]) -> Vec<f64> {
        let all = gradient.iter().zip(terms).zip(&self.penalised);
        all.map(|((slope, term), on)| slope + on * self.l2 * term)
            .collect()
    }

    /// The gradient of the loss and the squared penalty.
    pub fn gradient(&self) -> Vec<f64> {
        self.with_ridge(&self.point.gradient, &self.terms)
    }

    /// Adds the squared penalty to the loss's `hessian`, and makes it positive definite.
    pub fn regularised(&self, mut hessian: Mat<f64>, set: &[usize]) -> Mat<f64> {
        for (at, &term) in set.iter().enumerate() {
            let curve = hessian[(at, at)] * (1.0 + DAMPING) + self.l2 * self.penalised[term];
            hessian[(at, at)] = if curve.is_normal() { curve } else { 1.0 };
        }
        hessian
    }

    /// The decrease below which the minimum counts as found.
    pub fn negligible(&self) -> f64 {
        self.tolerance * (self.objective(&self.terms, &self.point).max(0.0) + 1e-3 * self.null_loss)
    }

    pub fn moved(&self, length: f64, step: &[f64]) -> Vec<f64> {
        let mut terms = self.terms.clone();
        add_scaled(&mut terms, length, step);
        terms
    }

    /// Takes as much of `step` as delivers a fair part of the `promised` decrease, if any does.
    pub fn advance(&mut self, step: &[f64], promised: f64) -> bool {
        let ceiling = self.objective(&self.terms, &self.point) + 1e-14 * self.null_loss;
        for length in (0..30).map(|tries| 0.3_f64.powi(tries)) {
            let terms = self.moved(length, step);
            let point = self.loss.at(&terms);
            if self.objective(&terms, &point) <= ceiling - 1e-4 * length * promised {
                (self.terms, self.point) = (terms, point);
                return true;
            }
        }
        false
    }

    /// `minimum` is `None` if the solver gave up.
    pub fn solution(&self, minimum: Option<Vec<f64>>) -> Solution {
        let free = self.loss.is_logistic() && self.l1 + self.l2 == 0.0;
        let warning = match minimum {
            _ if free && self.point.value < 1e-8 * self.null_loss => Some(SEPARATED),
            None => Some(UNFINISHED),
            Some(_) => None,
        };
        let terms = minimum.unwrap_or_else(|| self.terms.clone());
        Solution { terms, warning }.uncentred(self.loss.means())
    }
}
