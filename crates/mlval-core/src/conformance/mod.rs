//! The laws that every learner must keep, as a test that any implementer can run.
//!
//! | Law | What it asks |
//! |---|---|
//! | no leak | Changing held-out labels or other held-out rows changes no prediction. |
//! | shortcut | Fitted in a family and through the engine's caches, a candidate predicts what it does alone. |
//! | seed | One thread and several give the same bits. |
//! | weights | Weights change the fit, or are refused. |
//! | classes | A class that training lacks keeps its column, and probabilities add up to 1. |
//! | no panic | Odd input gives sound predictions or an error, and a wrong width always an error. |
//!
//! The laws run on small generated sets: binary, multiclass and regression, each with plain numbers
//! and with categories and missing values. A learner passes over a set by answering
//! [`Error::Unsupported`], but must take at least one.

mod cases;
mod laws;
mod odd_input;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use crate::{Error, IntoLearner, Learner, Training};

/// The laws, and the candidates to hold to them. Give several settings of one learner, so that
/// their shared work is tested too.
///
/// ```
/// use mlval_core::{Features, FnLearner, Predictions, conformance::Suite};
///
/// let careless = FnLearner::new("mean", |train| {
///     let mean = train.values()?.iter().sum::<f64>() / train.rows() as f64;
///     Ok(move |x: &Features| Ok(Predictions::Values(vec![mean; x.rows()])))
/// });
/// assert_eq!(Suite::new([careless]).run().unwrap_err().law, "weights");
/// ```
pub struct Suite {
    learners: Vec<Arc<dyn Learner>>,
    shortcut_tolerance: f64,
    weights_are_counts: bool,
    repeatable: bool,
}

/// A law that a learner broke.
///
/// ```
/// use mlval_core::{Features, FnLearner, Predictions, conformance::Suite};
///
/// let silent = FnLearner::new("silent", |_| Ok(|_: &Features| Ok(Predictions::Values(Vec::new()))));
/// let violation = Suite::new([silent]).run().unwrap_err();
/// assert!(violation.to_string().contains(violation.law));
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("the law `{law}` is broken on {case}: {detail}")]
pub struct Violation {
    /// The law's name in the [table](self).
    pub law: &'static str,
    /// The kind of data that showed it.
    pub case: String,
    /// What was seen.
    pub detail: String,
}

impl Suite {
    /// Holds `learners` to every law, exactly.
    pub fn new(learners: impl IntoIterator<Item: IntoLearner>) -> Self {
        Self {
            learners: learners.into_iter().map(|l| l.into_learner()).collect(),
            shortcut_tolerance: 0.0,
            weights_are_counts: false,
            repeatable: true,
        }
    }

    /// Lets a shortcut's scores and values differ by this much, for a solver with warm starts.
    #[must_use]
    pub fn shortcut_tolerance(mut self, tolerance: f64) -> Self {
        self.shortcut_tolerance = tolerance;
        self
    }

    /// Also requires that a whole-number weight acts as that many copies of its row.
    #[must_use]
    pub fn weights_are_counts(mut self) -> Self {
        self.weights_are_counts = true;
        self
    }

    /// For a model that answers differently on each fit, beyond its adapter's control: a tenth of
    /// the rows may differ wherever two fits are compared.
    #[must_use]
    pub fn not_repeatable(mut self) -> Self {
        self.repeatable = false;
        self
    }

    /// Returns the first violation.
    pub fn run(&self) -> Result<(), Violation> {
        let mut supported = false;
        for (case, data) in cases::all() {
            let refuses = |learner: &Arc<dyn Learner>| {
                let fit = AssertUnwindSafe(|| learner.fit(&Training::from(&data)).map(drop));
                matches!(catch_unwind(fit), Ok(Err(Error::Unsupported(_))))
            };
            if self.learners.iter().any(refuses) {
                continue;
            }
            supported = true;
            for (law, check) in laws::ALL {
                catch_unwind(AssertUnwindSafe(|| check(self, &data)))
                    .unwrap_or_else(|_| Err("the learner panicked".into()))
                    .map_err(|detail| Violation {
                        law,
                        case: case.clone(),
                        detail: detail.to_string(),
                    })?;
            }
        }
        match supported && !self.learners.is_empty() {
            true => Ok(()),
            false => Err(Violation {
                law: "support",
                case: "every case".to_owned(),
                detail: "there is no kind of data that all of the learners take".to_owned(),
            }),
        }
    }
}
