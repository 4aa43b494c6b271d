//! The one cross-validation loop.

mod apparent;
mod final_test;
mod journal;
mod permutation;
mod plan;
mod probe;
mod schedule;
mod shuffle;
mod together;
mod unit;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use mlval_data::Dataset;
use mlval_split::{Auto, Splits, Splitter, derive_seed};

use crate::evaluation::Setting;
use crate::view::Blocks;
use crate::{Evaluation, Evaluations, Fold, IntoLearner, Learner, Result, Training};
use journal::Ledger;
pub use journal::{Journal, Store};
pub use permutation::PermutationTest;
use plan::Plan;
pub use together::fit_together;
use unit::Job;

/// Cross-validates `learner` with the defaults of [`CrossValidation`].
///
/// ```
/// # use mlval_core::*;
/// # let learner = FnLearner::new("first", |_| Ok(|x: &Features| Ok(Predictions::from_labels(vec![0; x.rows()]))));
/// let evaluation = cross_validate(&learner, &mlval_data::demo::iris())?;
/// println!("{evaluation}");
/// # Ok::<(), Error>(())
/// ```
pub fn cross_validate(learner: &dyn Learner, data: &Dataset) -> Result<Evaluation> {
    CrossValidation::default().run(learner, data)
}

/// How to split, and with which seed.
///
/// The default is ten shuffled folds: stratified for classes, grouped where rows have groups, and
/// forward in time where they have times. Work runs on the current rayon pool, and the result does
/// not depend on its size.
///
/// ```
/// # use mlval_core::*;
/// # let learner = FnLearner::new("first", |_| Ok(|x: &Features| Ok(Predictions::from_labels(vec![0; x.rows()]))));
/// let five_folds = CrossValidation::new(mlval_split::KFold::new(5)).seed(7);
/// let evaluation = five_folds.run(&learner, &mlval_data::demo::iris())?;
/// assert_eq!(evaluation.folds().len(), 5);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct CrossValidation {
    splitter: Arc<dyn Splitter>,
    seed: u64,
    training_scores: bool,
    progress: Option<Arc<dyn Fn(usize, usize) + Send + Sync>>,
    journal: Option<Journal>,
}

impl Default for CrossValidation {
    fn default() -> Self {
        Self::new(Auto::new(10))
    }
}

impl CrossValidation {
    /// Uses `splitter`, with seed 0.
    pub fn new(splitter: impl Splitter + 'static) -> Self {
        Self {
            splitter: Arc::new(splitter),
            seed: 0,
            training_scores: true,
            progress: None,
            journal: None,
        }
    }

    /// Sets the seed that fixes the splits and every fit.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Replaces the splitter, and keeps all else.
    #[must_use]
    pub fn splitter(mut self, splitter: impl Splitter + 'static) -> Self {
        self.splitter = Arc::new(splitter);
        self
    }

    /// Whether to predict a sample of each fold's training rows too, as is the default.
    #[must_use]
    pub fn training_scores(mut self, wanted: bool) -> Self {
        self.training_scores = wanted;
        self
    }

    /// Calls `report(done, total)`, from any thread, at the start and as each family of candidates
    /// finishes a fold.
    #[must_use]
    pub fn progress(mut self, report: impl Fn(usize, usize) + Send + Sync + 'static) -> Self {
        self.progress = Some(Arc::new(report));
        self
    }

    /// Reuses the work that `journal` has, and adds to it.
    #[must_use]
    pub fn journal(mut self, journal: Journal) -> Self {
        self.journal = Some(journal);
        self
    }

    /// The seed that was set.
    #[doc(hidden)]
    pub fn root_seed(&self) -> u64 {
        self.seed
    }

    /// The splits that a run on these rows would use.
    pub fn splits(&self, rows: &Training) -> Result<Splits> {
        let splits = self.splitter.split(&rows.layout(), self.seed)?;
        // Guards against a splitter that answered for another number of rows.
        Ok(splits.split(&rows.layout(), self.seed)?)
    }

    /// Evaluates one learner. A failed fit is an error.
    pub fn run(&self, learner: &dyn Learner, data: &Dataset) -> Result<Evaluation> {
        let evaluation = self.run_on(&[learner], &data.into())?.0.remove(0);
        evaluation.failure().map_or(Ok(evaluation), Err)
    }

    /// Evaluates learners on the same splits, sharing what work they can. A failed fit costs only
    /// its own learner's estimate; see [`Evaluation::failure`].
    pub fn run_all(
        &self,
        learners: impl IntoIterator<Item: IntoLearner>,
        data: &Dataset,
    ) -> Result<Evaluations> {
        let owned: Vec<_> = learners.into_iter().map(|l| l.into_learner()).collect();
        let learners: Vec<&dyn Learner> = owned.iter().map(Arc::as_ref).collect();
        self.run_on(&learners, &data.into())
    }

    /// [`run_all`](Self::run_all) within a training set, for a learner that needs inner folds.
    pub fn run_on(&self, learners: &[&dyn Learner], all: &Training) -> Result<Evaluations> {
        learners.iter().try_for_each(|learner| learner.check())?;
        let splits = self.splits(all)?;
        let ledger = Ledger::begin(self, learners, all, &splits);
        let all = &(all.ordered_as(&splits)).with_journal(ledger.as_ref().map(Ledger::shared));
        let plan = Plan::new(learners);
        let blocks = Blocks::new(all, &splits, plan.reads_moments());
        let (done, total) = (AtomicUsize::new(0), plan.units() * splits.len());
        let finished = |units: usize| {
            if let Some(report) = &self.progress {
                report(done.fetch_add(units, Ordering::Relaxed) + units, total);
            }
        };
        finished(0);

        let by_split = schedule::map_bounded(splits.len(), |index| {
            let (job, probed) = self.job(all, &splits, index, blocks.as_ref());
            let opened = ledger.as_ref().map(|ledger| ledger.open(&plan, index));
            let (page, kept) = opened.unwrap_or_default();
            if page.settled() > 0 {
                finished(page.settled());
            }
            let mut folds = unit::run(&plan, job, &page, &finished);
            folds.extend(kept);
            folds.sort_unstable_by_key(|&(learner, _)| learner);
            (folds, probed)
        });
        ledger.iter().try_for_each(Ledger::check)?;

        let mut by_learner: Vec<Vec<Result<Fold>>> = (learners.iter())
            .map(|_| Vec::with_capacity(splits.len()))
            .collect();
        let mut probed_rows = Vec::with_capacity(splits.len());
        for (folds, probed) in by_split {
            folds.into_iter().for_each(|(l, f)| by_learner[l].push(f));
            probed_rows.push(probed);
        }
        let mut apparent = apparent::predict(&plan, all, &splits, self.seed).into_iter();
        ledger
            .into_iter()
            .for_each(|ledger| ledger.close(&by_learner));
        let setting = Arc::new(Setting::new(all.facts(), splits, &probed_rows, self.seed));
        let evaluations = learners.iter().zip(by_learner);
        Ok(Evaluations(
            evaluations
                .map(|(learner, folds)| {
                    Evaluation::new(learner.name(), setting.clone(), folds)
                        .with_apparent(apparent.next())
                })
                .collect(),
        ))
    }

    /// The views for one split, and the training rows that will be predicted too.
    fn job(
        &self,
        all: &Training,
        splits: &Splits,
        index: usize,
        blocks: Option<&Arc<Blocks>>,
    ) -> (Result<Job>, Vec<usize>) {
        let seed = fit_seed(self.seed, index);
        let probed = match self.training_scores {
            true => probe::rows(splits, index, seed),
            false => Vec::new(),
        };
        let job = all.fold(splits, index, seed, blocks).map(|train| Job {
            train,
            test: all.x().pick(splits.test(index).to_vec()),
            probe: self.training_scores.then(|| all.x().pick(probed.clone())),
        });
        (job, probed)
    }
}

/// The seed of every fit on one split. Candidates share it, so they differ by settings and not luck.
pub(crate) fn fit_seed(root: u64, split: usize) -> u64 {
    const FITS: u64 = u64::MAX;
    derive_seed(derive_seed(root, FITS), split as u64)
}
