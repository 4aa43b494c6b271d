//! Minimises a loss plus each of several penalties.

mod descent;
mod lasso;
mod ridge;
mod smooth;
mod sparse;
mod spectrum;
#[cfg(test)]
mod tests;
mod tridiagonal;

use mlval_core::Result;

use super::loss::{Loss, dot};
use descent::Descent;
pub use ridge::{ridge, ridge_of_rows};
use smooth::QuasiNewton;
pub use spectrum::Spectrum;

#[derive(Clone)]
pub struct Solution {
    /// For each output, the coefficients and then the intercept.
    pub terms: Vec<f64>,
    pub warning: Option<&'static str>,
}

impl Solution {
    /// The same predictions from columns that still have their `means`.
    pub fn uncentred(mut self, means: &[f64]) -> Self {
        for output in self.terms.chunks_exact_mut(means.len() + 1) {
            output[means.len()] -= dot(&output[..means.len()], means);
        }
        self
    }
}

/// Solves from the largest of `alphas` down, each from where the last one ended.
pub fn descend(loss: &dyn Loss, alphas: &[f64], l1: f64) -> Vec<Result<Solution>> {
    let mut order: Vec<usize> = (0..alphas.len()).collect();
    order.sort_by(|&a, &b| alphas[b].total_cmp(&alphas[a]));
    let (mut descent, mut quasi_newton) = (Descent::new(loss), QuasiNewton::default());
    let mut is_first = true;
    let mut solve = |alpha: f64| {
        descent.penalise(alpha * l1, alpha * (1.0 - l1))?;
        if std::mem::take(&mut is_first) {
            start_from_sample(&mut descent);
        }
        let minimum = minimise(&mut descent, &mut quasi_newton)?;
        Ok(descent.solution(minimum))
    };
    let mut solved: Vec<_> = order
        .into_iter()
        .map(|at| (at, solve(alphas[at])))
        .collect();
    solved.sort_by_key(|&(at, _)| at);
    solved.into_iter().map(|(_, solution)| solution).collect()
}

fn minimise(descent: &mut Descent<'_>, known: &mut QuasiNewton) -> Result<Option<Vec<f64>>> {
    match descent.l1 {
        0.0 => Ok(known.minimise(descent)),
        _ => sparse::minimise(descent),
    }
}

/// Takes the first, long steps on a sample of the rows, where they cost little.
fn start_from_sample(descent: &mut Descent<'_>) {
    let Some(sample) = descent.loss.sample() else {
        return;
    };
    let mut rough = Descent::rough(&*sample);
    if rough.penalise(descent.l1, descent.l2).is_ok() {
        start_from_sample(&mut rough);
        if let Ok(Some(terms)) = minimise(&mut rough, &mut QuasiNewton::default()) {
            descent.try_terms(terms);
        }
    }
}
