//! Second-order gradient boosting on histograms, and its family across rounds.
//!
//! A round takes the `gradients` of the `loss`, and `grow`s one tree for each output. A node adds
//! its rows' gradients up in a `histogram` over the binned `lanes`, and looks there for its `split`.
//! A node of few rows takes a more `direct` way.

mod direct;
mod family;
mod gradients;
mod grow;
mod histogram;
mod lanes;
mod loss;
mod split;

use std::sync::Arc;

use mlval_core::registry::{Entry, Given, InputKind, LearnerEntry, Setting};
use mlval_core::{Error, Family, Learner, Model, Result, Training};

use family::Boosted;

/// Bounds the stack, and the histograms that wait on the path to a node.
const DEEPEST: usize = 64;

/// Fewer additions to a histogram are not worth another thread.
const WORK_PER_TASK: usize = 1 << 15;

/// Gradient-boosted trees, for classes or numbers.
///
/// The method and the defaults are those of XGBoost's `hist`, but for a rate of 0.1. Each column is
/// cut into at most 256 bins at quantiles of the training rows. The fit starts from the best
/// constant, and each round adds a tree that takes a Newton step on the squared or logistic loss,
/// or a tree for each class on the softmax loss. With `G` and `H` the sums of its rows' weighted
/// gradients and hessians, a leaf adds `-rate * G / (H + 1)`, and a split must leave an `H` of at
/// least 1 on each side. So the size of the weights matters: a weight of 2 stands for two rows.
///
/// Nothing is random. Candidates that differ only in rounds cost one fit, and all candidates share
/// the bins.
///
/// ```
/// use mlval_core::CrossValidation;
/// use mlval_metrics::metric::R2;
/// use mlval_models::Boost;
///
/// let grid = [1, 5, 50].map(|rounds| Boost::new().depth(2).rounds(rounds));
/// let results = CrossValidation::default().run_all(grid, &mlval_data::demo::diabetes())?;
/// assert_eq!(results.best(&R2)?, 2);
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Boost {
    rounds: usize,
    depth: usize,
    rate: f64,
}

impl Default for Boost {
    fn default() -> Self {
        Self::new()
    }
}

impl Boost {
    /// 100 rounds of depth 6 at a rate of 0.1.
    pub fn new() -> Self {
        Self {
            rounds: 100,
            depth: 6,
            rate: 0.1,
        }
    }

    /// Boosts for `rounds` rounds.
    ///
    /// ```
    /// # use mlval_core::Learner;
    /// assert_eq!(mlval_models::Boost::new().rounds(300).name(), "boost rounds=300");
    /// ```
    #[must_use]
    pub fn rounds(mut self, rounds: usize) -> Self {
        self.rounds = rounds;
        self
    }

    /// Allows at most `depth` splits, from 1 to 64, between a tree's root and a leaf.
    ///
    /// ```
    /// # use mlval_core::Learner;
    /// assert_eq!(mlval_models::Boost::new().depth(3).name(), "boost depth=3");
    /// ```
    #[must_use]
    pub fn depth(mut self, depth: usize) -> Self {
        self.depth = depth;
        self
    }

    /// Multiplies each tree's step by `rate`, which is above 0 and at most 1.
    ///
    /// ```
    /// # use mlval_core::Learner;
    /// assert_eq!(mlval_models::Boost::new().rate(0.3).name(), "boost rate=0.3");
    /// ```
    #[must_use]
    pub fn rate(mut self, rate: f64) -> Self {
        self.rate = rate;
        self
    }
}

impl Learner for Boost {
    fn fit(&self, train: &Training) -> Result<Box<dyn Model>> {
        Family::fit_alone(self, train)
    }

    fn name(&self) -> String {
        let (mut name, default) = ("boost".to_owned(), Self::new());
        if self.rounds != default.rounds {
            name += &format!(" rounds={}", self.rounds);
        }
        if self.depth != default.depth {
            name += &format!(" depth={}", self.depth);
        }
        if self.rate != default.rate {
            name += &format!(" rate={}", self.rate);
        }
        name
    }

    fn check(&self) -> Result<()> {
        if self.rounds == 0 {
            return Err(Error::setting("boost", "rounds", "at least 1", 0));
        }
        if !(1..=DEEPEST).contains(&self.depth) {
            let rule = format!("from 1 to {DEEPEST}");
            return Err(Error::setting("boost", "depth", &rule, self.depth));
        }
        if !(self.rate > 0.0 && self.rate <= 1.0) {
            let rule = "above 0 and at most 1";
            return Err(Error::setting("boost", "rate", rule, self.rate));
        }
        Ok(())
    }

    fn family(&self) -> Option<Family> {
        Some(Family::new("", Boosted::fit))
    }
}

/// Runs both jobs, and offers one to another thread only if that `is_worth_it`.
fn join_if<T: Send>(
    is_worth_it: bool,
    first: impl FnOnce() -> T + Send,
    second: impl FnOnce() -> T + Send,
) -> (T, T) {
    match is_worth_it {
        true => rayon::join(first, second),
        false => (first(), second()),
    }
}

pub(crate) const ENTRIES: &[LearnerEntry] = &[LearnerEntry {
    entry: Entry {
        name: "boost",
        summary: "gradient-boosted trees",
        settings: &[
            Setting::count("rounds", "the number of boosting rounds (100)"),
            Setting::count("depth", "the most splits on a path (6)"),
            Setting::new("rate", "the share of each tree's step that is taken (0.1)"),
        ],
    },
    input: InputKind::Numbers,
    build: |s| {
        let boost = Boost::new()
            .given(s.count("rounds")?, Boost::rounds)
            .given(s.count("depth")?, Boost::depth)
            .given(s.number("rate")?, Boost::rate);
        Ok(Arc::new(boost))
    },
    test_grid: "rounds=3,12 depth=2,4",
    test_laws: |laws| laws,
}];
