//! Penalised linear and logistic regression.

mod fit;
mod loss;
mod model;
mod outputs;
mod row_space;
mod solve;

use std::sync::Arc;

use mlval_core::registry::{Entry, Given, InputKind, LearnerEntry, Setting};
use mlval_core::{Error, Family, Learner, Model, Result, Training};

pub use model::LinearModel;
use model::Members;

/// Ridge, lasso or elastic net for a numeric target, and logistic regression for classes.
///
/// It minimises
///
/// ```text
/// loss + alpha · (l1 · Σ|β| + (1 − l1) · Σβ² / 2)
/// ```
///
/// where the loss is half the summed squared error, or the summed log loss, each row counted by its
/// weight. The intercept is free. Three or more classes share one multinomial model.
///
/// | scikit-learn, on `n` rows (or a total weight of `n`) | Here |
/// |---|---|
/// | `Ridge(alpha=a)` | `alpha(a)` |
/// | `Lasso(alpha=a)` | `alpha(a * n).l1(1.0)` |
/// | `ElasticNet(alpha=a, l1_ratio=r)` | `alpha(a * n).l1(r)` |
/// | `LogisticRegression(C=c, l1_ratio=r)` | `alpha(1.0 / c).l1(r)` |
///
/// The penalty depends on the columns' units, so most data needs `standardised`. Columns may be
/// collinear or outnumber the rows, even with `alpha(0.0)`; least squares on standardised columns
/// then gives the solution of least norm. With an `l1` above 0, a fit that needs more than 4,096
/// non-zero coefficients fails.
///
/// Candidates with the same `l1` are fitted together: ridge from one decomposition, and the others
/// each from the solution for the next larger `alpha`.
///
/// ```
/// use mlval_core::CrossValidation;
/// use mlval_metrics::metric::Accuracy;
/// use mlval_models::Linear;
///
/// let grid = [0.1, 1.0, 10.0].map(|alpha| mlval_prep::standardised(Linear::new().alpha(alpha)));
/// let results = CrossValidation::default().run_all(grid, &mlval_data::demo::wine())?;
/// assert!(results[results.best(&Accuracy)?].score(&Accuracy)? > 0.97);
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Linear {
    alpha: f64,
    l1: f64,
}

impl Default for Linear {
    fn default() -> Self {
        Self::new()
    }
}

impl Linear {
    /// A ridge penalty with an `alpha` of 1.
    pub fn new() -> Self {
        Self {
            alpha: 1.0,
            l1: 0.0,
        }
    }

    /// Sets the strength of the penalty; 0 is none.
    #[must_use]
    pub fn alpha(self, alpha: f64) -> Self {
        Self { alpha, ..self }
    }

    /// Sets the lasso's share of the penalty, from 0 (ridge) to 1 (lasso).
    #[must_use]
    pub fn l1(self, share: f64) -> Self {
        Self { l1: share, ..self }
    }

    /// [`Learner::fit`], with a result whose coefficients can be read. See [`LinearModel`].
    pub fn fit_model(&self, train: &Training) -> Result<LinearModel> {
        self.check()?;
        fit::path(train, &[self.alpha], self.l1)?.remove(0)
    }
}

impl Learner for Linear {
    fn fit(&self, train: &Training) -> Result<Box<dyn Model>> {
        Ok(Box::new(self.fit_model(train)?))
    }

    fn name(&self) -> String {
        match self.l1 {
            0.0 => format!("linear alpha={}", self.alpha),
            l1 => format!("linear alpha={} l1={l1}", self.alpha),
        }
    }

    fn check(&self) -> Result<()> {
        if !(0.0..f64::INFINITY).contains(&self.alpha) {
            let rule = "a finite number that is not negative";
            return Err(Error::setting("linear", "alpha", rule, self.alpha));
        }
        if !(0.0..=1.0).contains(&self.l1) {
            return Err(Error::setting("linear", "l1", "from 0 to 1", self.l1));
        }
        Ok(())
    }

    fn family(&self) -> Option<Family> {
        Some(
            Family::new(self.l1.to_string(), |members: &[&Self], train| {
                let alphas: Vec<f64> = members.iter().map(|member| member.alpha).collect();
                fit::path(train, &alphas, members[0].l1).map(Members)
            })
            .reading_moments(),
        )
    }
}

pub(crate) const ENTRIES: &[LearnerEntry] = &[LearnerEntry {
    entry: Entry {
        name: "linear",
        summary: "ridge, lasso, elastic net or logistic regression, on standardised columns",
        settings: &[
            Setting::new("alpha", "the strength of the penalty; 1/C for classes (1)")
                .regularising(),
            Setting::new("l1", "the lasso's share of the penalty, from 0 to 1 (0)").regularising(),
        ],
    },
    input: InputKind::Standardised,
    build: |s| {
        let linear = Linear::new()
            .given(s.number("alpha")?, Linear::alpha)
            .given(s.number("l1")?, Linear::l1);
        Ok(Arc::new(linear))
    },
    test_grid: "alpha=0.1,1,10 l1=0,0.5,1",
    test_laws: |laws| laws.shortcut_tolerance(1e-5).weights_are_counts(),
}];
