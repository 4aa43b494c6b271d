//! Support vector machines.

mod cache;
mod fit;
mod gram;
mod kernel;
mod measure;
mod predict;
mod solver;

use std::sync::Arc;

use mlval_core::registry::{Entry, Given, InputKind, LearnerEntry, Setting, Settings};
use mlval_core::{Error, Family, Learner, Model, Result, Training};

pub use kernel::Kernel;

/// A support vector machine: C-classification, or regression with an epsilon-insensitive loss.
///
/// The defaults are scikit-learn's, and so is the stopping rule: no pair of rows breaks the
/// optimality conditions by more than 0.001. A row's weight multiplies its `c`.
///
/// Scores rank, and are not probabilities. With two classes they are the decision value and its
/// negative. With more, each pair of classes has a machine, and a class scores its votes plus a
/// fraction that grows with its summed decision values and so breaks ties.
///
/// Candidates in a grid share the distances or dot products between rows, and each `c` starts from
/// the solution for the one below. At most 128 MiB of these are kept per thread; beyond that, at
/// about 5,800 rows, some are computed again, which changes no result. Time grows at least with the
/// square of the rows. Kernels depend on the columns' units, so most data needs `standardised`.
///
/// ```
/// use mlval_core::CrossValidation;
/// use mlval_metrics::metric::Accuracy;
/// use mlval_models::Svm;
///
/// let grid = [0.1, 1.0, 10.0].map(|c| mlval_prep::standardised(Svm::new().c(c).gamma(0.05)));
/// let results = CrossValidation::default().run_all(grid, &mlval_data::demo::wine())?;
/// assert!(results[results.best(&Accuracy)?].score(&Accuracy)? > 0.95);
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Svm {
    c: f64,
    gamma: Option<f64>,
    kernel: Kernel,
    degree: usize,
    epsilon: f64,
}

impl Default for Svm {
    fn default() -> Self {
        Self::new()
    }
}

impl Svm {
    /// An RBF kernel with `c` at 1 and `gamma` from the training rows.
    pub fn new() -> Self {
        Self {
            c: 1.0,
            gamma: None,
            kernel: Kernel::Rbf,
            degree: 3,
            epsilon: 0.1,
        }
    }

    /// Sets the price of a training error.
    #[must_use]
    pub fn c(self, c: f64) -> Self {
        Self { c, ..self }
    }

    /// Sets the scale of the RBF or polynomial kernel. Without it, gamma is 1 / (columns × the
    /// variance of all training cells), which scikit-learn calls `scale`; rows count by their weight.
    #[must_use]
    pub fn gamma(self, gamma: f64) -> Self {
        let gamma = Some(gamma);
        Self { gamma, ..self }
    }

    /// Sets the kernel.
    #[must_use]
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// Sets the polynomial kernel's degree, 3 by default. Other kernels have none.
    #[must_use]
    pub fn degree(self, degree: usize) -> Self {
        Self { degree, ..self }
    }

    /// Sets the error that costs nothing in regression, in the target's units; 0.1 by default.
    #[must_use]
    pub fn epsilon(self, epsilon: f64) -> Self {
        Self { epsilon, ..self }
    }
}

impl Learner for Svm {
    fn fit(&self, train: &Training) -> Result<Box<dyn Model>> {
        Family::fit_alone(self, train)
    }

    fn name(&self) -> String {
        let usual = Self::new();
        let settings = [
            (self.c != usual.c).then(|| format!(" c={}", self.c)),
            self.gamma.map(|gamma| format!(" gamma={gamma}")),
            (self.kernel != usual.kernel).then(|| format!(" kernel={}", self.kernel.name())),
            (self.degree != usual.degree).then(|| format!(" degree={}", self.degree)),
            (self.epsilon != usual.epsilon).then(|| format!(" epsilon={}", self.epsilon)),
        ];
        format!("svm{}", String::from_iter(settings.into_iter().flatten()))
    }

    fn check(&self) -> Result<()> {
        for (setting, value) in [("c", self.c), ("gamma", self.gamma.unwrap_or(1.0))] {
            if !(value > 0.0 && value.is_finite()) {
                return Err(Error::setting("svm", setting, "finite and above 0", value));
            }
        }
        if !(1..=100).contains(&self.degree) {
            let rule = "from 1 to 100";
            return Err(Error::setting("svm", "degree", rule, self.degree));
        }
        if !(self.epsilon >= 0.0 && self.epsilon.is_finite()) {
            let rule = "finite and at least 0";
            return Err(Error::setting("svm", "epsilon", rule, self.epsilon));
        }
        Ok(())
    }

    fn family(&self) -> Option<Family> {
        Some(Family::new(
            format!("{:?}", self.kernel.measure()),
            fit::fit,
        ))
    }
}

pub(crate) const ENTRIES: &[LearnerEntry] = &[LearnerEntry {
    entry: Entry {
        name: "svm",
        summary: "a support vector machine, on standardised columns",
        settings: &[
            Setting::new("c", "the price of a training error (1)"),
            Setting::new(
                "gamma",
                "the scale of an rbf or poly kernel, or scale (scale)",
            ),
            Setting::new("kernel", "rbf, linear or poly (rbf)"),
            Setting::count("degree", "the power of the poly kernel (3)"),
            Setting::new("epsilon", "the error that is free in regression (0.1)").regularising(),
        ],
    },
    input: InputKind::Standardised,
    build: |s| {
        let kernels = [
            ("rbf", Kernel::Rbf),
            ("linear", Kernel::Linear),
            ("poly", Kernel::Polynomial),
        ];
        let gamma = s.or_default("gamma", "scale", Settings::number)?;
        let svm = Svm::new()
            .given(s.number("c")?, Svm::c)
            .given(gamma, Svm::gamma)
            .given(s.choice("kernel", &kernels)?, Svm::kernel)
            .given(s.count("degree")?, Svm::degree)
            .given(s.number("epsilon")?, Svm::epsilon);
        Ok(Arc::new(svm))
    },
    test_grid: "c=0.5,4 gamma=scale,0.05 kernel=rbf,linear",
    test_laws: |laws| laws.shortcut_tolerance(2e-2),
}];
