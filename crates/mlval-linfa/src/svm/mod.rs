//! linfa's support vector machine.

mod memory;
mod pairs;

use std::fmt::Write;
use std::ops::RangeInclusive;
use std::sync::Arc;

use linfa::DatasetBase;
use linfa::traits::Fit;
use linfa_svm::{Svm, SvmParams};
use mlval_core::registry::{Entry, Given, InputKind, LearnerEntry, Setting, Settings};
use mlval_core::{Error, Learner, Model, Note, Predictions, Result, Training};
use mlval_data::Target;
use ndarray::{Array1, ArrayView2};
use rayon::prelude::*;

use crate::guard;
use memory::Kernel;
use pairs::Pairs;

/// scikit-learn's stopping tolerance. linfa's own is 1e-7.
const TOLERANCE: f64 = 1e-3;
/// scikit-learn's `epsilon`: a regression pays nothing for errors up to this.
const TUBE: f64 = 0.1;
/// Below this range linfa discards support vectors as noise; above it, the solver's steps are too
/// short to reach the bound when two equal rows disagree.
const C: RangeInclusive<f64> = 1e-10..=1e12;
const GAMMA: RangeInclusive<f64> = 1e-300..=1e300;
const DEFAULT_MEMORY: u64 = 4_000_000_000;
/// Fewer rows than this are not worth another thread.
const ROWS_PER_TASK: usize = 16;

/// linfa's support vector machine with the kernel `exp(-gamma · |a - b|²)`.
///
/// Settings and scores mean what they do in scikit-learn's `SVC(break_ties=True)` and `SVR`. With
/// two classes the scores are decision values. With more, one machine is fitted for each pair of
/// classes, and a class scores its votes plus less than a third for its summed decision values.
/// Scores rank; they are not probabilities. A regression ignores errors up to 0.1. Weights are
/// refused.
///
/// ```
/// use mlval_linfa::LinfaSvm;
/// use mlval_metrics::metric::Accuracy;
///
/// let svm = mlval_prep::standardised(LinfaSvm::new().c(10.0));
/// assert!(mlval_core::cross_validate(&svm, &mlval_data::demo::wine())?.score(&Accuracy)? > 0.95);
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LinfaSvm {
    c: Option<f64>,
    gamma: Option<f64>,
    memory: Option<u64>,
}

impl LinfaSvm {
    /// A machine with the default of each setting.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the cost of a training error, from 1e-10 to 1e12. The default is 1.
    #[must_use]
    pub fn c(mut self, c: f64) -> Self {
        self.c = Some(c);
        self
    }

    /// Sets the kernel's `gamma`. The default is `1 / (columns · variance of all training cells)`.
    #[must_use]
    pub fn gamma(mut self, gamma: f64) -> Self {
        self.gamma = Some(gamma);
        self
    }

    /// Caps the bytes that all kernels in the process hold at once. The default is 4 GB.
    ///
    /// A kernel takes 8 bytes for each pair of rows. One that exceeds the cap alone is a failed
    /// fit, on any number of threads. Others wait until there is room.
    #[must_use]
    pub fn memory(mut self, bytes: u64) -> Self {
        self.memory = Some(bytes);
        self
    }
}

impl Learner for LinfaSvm {
    fn fit(&self, train: &Training) -> Result<Box<dyn Model>> {
        self.check()?;
        let cells = guard::unweighted_cells("linfa-svm", train)?;
        let solver = Solver {
            c: self.c.unwrap_or(1.0),
            spread: self.gamma.map_or_else(|| spread(cells), f64::recip),
            memory: self.memory.unwrap_or(DEFAULT_MEMORY),
        };
        match train.target() {
            Target::Classes { codes, classes } => {
                let pairs = Pairs::fit(&solver, cells, codes, classes.len())?;
                let (notes, classes) = (notes(pairs.machines()), classes.len());
                Ok(guard::model(train, notes, move |x| {
                    let mut scores = vec![0.0; x.nrows() * classes];
                    let rows = scores.par_chunks_mut(classes).with_min_len(ROWS_PER_TASK);
                    (rows.enumerate()).for_each(|(row, out)| pairs.score(x.row(row), out));
                    Ok(Predictions::from_scores(scores, classes))
                }))
            }
            Target::Values(values) => {
                let (machine, centre) = solver.regress(cells, values)?;
                Ok(guard::model(train, notes([&machine]), move |x| {
                    let rows = (0..x.nrows()).into_par_iter().with_min_len(ROWS_PER_TASK);
                    let value = |row| machine.weighted_sum(&x.row(row)) - machine.rho + centre;
                    Ok(Predictions::Values(rows.map(value).collect()))
                }))
            }
        }
    }

    fn name(&self) -> String {
        let mut name = "linfa-svm".to_owned();
        for (setting, value) in [("c", self.c), ("gamma", self.gamma)] {
            if let Some(value) = value {
                let _ = write!(name, " {setting}={value}");
            }
        }
        name
    }

    fn check(&self) -> Result<()> {
        for (setting, value, range) in [("c", self.c, C), ("gamma", self.gamma, GAMMA)] {
            if let Some(value) = value.filter(|value| !range.contains(value)) {
                let rule = format!("between {:e} and {:e}", range.start(), range.end());
                let value = format_args!("{value:?}");
                return Err(Error::setting("linfa-svm", setting, &rule, value));
            }
        }
        Ok(())
    }
}

/// The settings of one fit.
struct Solver {
    c: f64,
    /// `1 / gamma`, which linfa's kernel calls `eps`.
    spread: f64,
    memory: u64,
}

impl Solver {
    fn params<T>(&self) -> SvmParams<f64, T> {
        // With shrinking, linfa answers at chance or panics.
        let params = Svm::params().eps(TOLERANCE).shrinking(false);
        params.gaussian_kernel(self.spread)
    }

    fn separate(&self, cells: ArrayView2<f64>, sides: Array1<bool>) -> Result<Svm<f64, bool>> {
        let params = self.params::<bool>().pos_neg_weights(self.c, self.c);
        let data = DatasetBase::new(cells, sides.view());
        Kernel::new(sides.len(), self.memory)?.hold(|| params.fit(&data).map_err(Error::fit))
    }

    /// Fits the values less their median, which it returns. A large offset would swallow the
    /// solver's steps.
    fn regress(&self, cells: ArrayView2<f64>, values: &[f64]) -> Result<(Svm<f64, f64>, f64)> {
        let kernel = Kernel::new(values.len(), self.memory)?;
        let mut ranked = values.to_vec();
        let (_, &mut centre, _) = ranked.select_nth_unstable_by(values.len() / 2, f64::total_cmp);
        let centred: Array1<f64> = values.iter().map(|value| value - centre).collect();
        let params = self.params::<f64>().c_svr(self.c, Some(TUBE));
        let data = DatasetBase::new(cells, centred.view());
        let machine = kernel.hold(|| params.fit(&data).map_err(Error::fit))?;
        Ok((machine, centre))
    }
}

/// The inverse of scikit-learn's `gamma="scale"`.
fn spread(cells: ArrayView2<f64>) -> f64 {
    let spread = cells.ncols() as f64 * cells.var(0.0);
    if spread > 0.0 { spread } else { 1.0 }
}

fn notes<'a, T: 'a>(machines: impl IntoIterator<Item = &'a Svm<f64, T>>) -> Vec<Note> {
    // linfa tells why its solver stopped only in this text.
    let gave_up = |machine: &Svm<f64, T>| machine.to_string().starts_with("Reached maximal");
    let warning = "linfa-svm stopped before converging; lower c or standardise the features";
    let stopped = machines.into_iter().any(gave_up);
    Vec::from_iter(stopped.then(|| Note::Warning(warning.to_owned())))
}

pub(crate) const ENTRIES: &[LearnerEntry] = &[LearnerEntry {
    entry: Entry {
        name: "linfa-svm",
        summary: "linfa's RBF support vector machine, on standardised columns",
        settings: &[
            Setting::new("c", "the price of a training error (1)"),
            Setting::new("gamma", "how fast the kernel falls off, or scale (scale)"),
        ],
    },
    input: InputKind::Standardised,
    build: |s| {
        let svm = LinfaSvm::new().given(s.number("c")?, LinfaSvm::c).given(
            s.or_default("gamma", "scale", Settings::number)?,
            LinfaSvm::gamma,
        );
        Ok(Arc::new(svm))
    },
    test_grid: "c=1,10",
    test_laws: |laws| laws,
}];
