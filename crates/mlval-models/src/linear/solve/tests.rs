//! Endings that real data reaches only rarely, or after minutes.

use faer::Mat;
use mlval_core::{Model, Note, Training};
use mlval_data::generate::Regression;

use super::{descend, ridge_of_rows};
use crate::linear::LinearModel;
use crate::linear::loss::{Design, Loss, Point};
use crate::linear::outputs::Outputs;

/// A squared loss with a chosen start, and with its gradient times `slope`.
struct Altered {
    loss: Design,
    start: Vec<f64>,
    slope: f64,
}

fn altered(width: usize, coefficient: f64, slope: f64) -> Altered {
    let data = Regression::new(20, width).generate(0).unwrap();
    Altered {
        loss: Design::new(&Training::from(&data), &Outputs::Value).unwrap(),
        start: vec![coefficient; width + 1],
        slope,
    }
}

impl Loss for Altered {
    fn means(&self) -> &[f64] {
        self.loss.means()
    }

    fn start(&self) -> Vec<f64> {
        self.start.clone()
    }

    fn is_logistic(&self) -> bool {
        false
    }

    fn at(&self, terms: &[f64]) -> Point {
        let mut point = self.loss.at(terms);
        point.gradient.iter_mut().for_each(|g| *g *= self.slope);
        point
    }

    fn hessian(&self, point: &Point, set: &[usize]) -> Mat<f64> {
        self.loss.hessian(point, set)
    }
}

#[test]
fn a_solver_that_gives_up_leaves_a_warning() {
    for l1 in [0.0, 1.0] {
        let notes = |slope| {
            let solution = descend(&altered(10, 0.0, slope), &[0.01], l1).remove(0);
            let model = LinearModel::new(solution.unwrap(), 10, Outputs::Value);
            model.unwrap().notes()
        };
        assert_eq!(notes(1.0), []);
        // Against a gradient that points uphill, no step helps.
        let notes = notes(-1e6);
        assert!(
            matches!(&notes[..], [Note::Warning(text)] if text.contains("before it converged")),
            "l1={l1}: {notes:?}"
        );
    }
}

#[test]
fn a_lasso_with_too_many_coefficients_is_refused() {
    let refused = descend(&altered(4_097, 1.0, 1.0), &[0.01], 1.0).remove(0);
    let message = refused.err().unwrap().to_string();
    assert!(message.contains("at most 4096 non-zero"), "{message}");
    assert!(message.contains("raise alpha"), "{message}");
}

/// Ridge regression on over 4,095 rows and columns takes this way, here with two blocks of terms.
#[test]
fn iterative_ridge_equals_the_closed_form() {
    let train = Training::from(&Regression::new(80, 1_100).generate(0).unwrap());
    let alphas = [30.0, 3_000.0];
    let iterative = descend(&Design::new(&train, &Outputs::Value).unwrap(), &alphas, 0.0);
    for (ours, exact) in iterative
        .into_iter()
        .zip(ridge_of_rows(&train, &alphas).unwrap())
    {
        let (ours, exact) = (ours.unwrap(), exact.unwrap());
        assert_eq!(ours.warning, None);
        assert!((ours.terms.iter().zip(&exact.terms)).all(|(a, b)| (a - b).abs() < 1e-4));
    }
}
