//! The one type that every splitter returns.

mod fingerprint;
mod listed;
mod training;

use std::fmt;
use std::sync::{Arc, OnceLock};

use crate::lists::Lists;
use crate::{BootstrapEstimate, Result};
pub(crate) use training::{Rest, Training, rows_where};

/// The rows of one split, each list ascending. No row is in two of the lists.
///
/// ```
/// let split = mlval_split::Split { train: vec![0, 1, 3], test: vec![2], ..Default::default() };
/// assert!(split.valid.is_empty());
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Split {
    /// The rows to fit on. A row may repeat, as in a bootstrap sample.
    pub train: Vec<usize>,
    /// The rows to choose settings on; empty in most schemes.
    pub valid: Vec<usize>,
    /// The rows to score on.
    pub test: Vec<usize>,
}

/// One or more checked splits of the same rows. Cloning is cheap.
///
/// ```
/// use mlval_split::{KFold, Rows, Splitter};
///
/// let splits = KFold::new(3).shuffle(false).split(&Rows::new(6), 0)?;
/// assert_eq!((splits.len(), splits.rows(), splits.repeats()), (3, 6, 1));
/// assert_eq!(splits.test(1), [2, 3]);
/// assert_eq!(splits.train_len(1), 4);
/// assert_eq!(splits.get(1).unwrap().train, [0, 1, 4, 5]);
/// assert!(splits.is_partition());
/// # Ok::<(), mlval_split::Error>(())
/// ```
#[derive(Clone)]
pub struct Splits {
    plan: Arc<Plan>,
    fingerprint: OnceLock<u64>,
    bootstrap: Option<BootstrapEstimate>,
    is_backtest: bool,
}

/// What a scheme decides: the test rows, and a rule that gives the other rows on demand.
pub(crate) struct Plan {
    pub(crate) rows: usize,
    pub(crate) tests: Lists,
    pub(crate) training: Box<dyn Training>,
    pub(crate) repeats: usize,
    pub(crate) is_partition: bool,
    pub(crate) description: String,
}

impl Plan {
    /// Folds that test every row once in each repeat.
    pub(crate) fn partition(
        rows: usize,
        tests: Lists,
        repeats: usize,
        description: String,
    ) -> Self {
        let training = Box::new(Rest {
            rows,
            valid: Vec::new(),
        });
        Self {
            rows,
            tests,
            training,
            repeats,
            is_partition: true,
            description,
        }
    }

    pub(crate) fn into_splits(self) -> Splits {
        Splits {
            plan: Arc::new(self),
            fingerprint: OnceLock::new(),
            bootstrap: None,
            is_backtest: false,
        }
    }
}

#[expect(
    clippy::len_without_is_empty,
    reason = "there is always at least one split"
)]
impl Splits {
    /// Checks and sorts splits of your own.
    ///
    /// Each needs training and test rows below `rows`, with no row in two roles. Only training
    /// rows may repeat. Splits that form one or more k-folds are recognised as such.
    ///
    /// ```
    /// use mlval_split::{Split, Splits};
    ///
    /// let split = |train, test| Split { train, valid: vec![], test };
    /// assert!(Splits::new(3, vec![split(vec![0, 1], vec![2])]).is_ok());
    /// assert!(Splits::new(3, vec![split(vec![0, 1], vec![1])]).is_err());
    /// ```
    pub fn new(rows: usize, splits: Vec<Split>) -> Result<Self> {
        Self::named(rows, splits, "custom splits")
    }

    pub(crate) fn named(rows: usize, splits: Vec<Split>, name: &str) -> Result<Self> {
        listed::plan(rows, splits, name).map(Plan::into_splits)
    }

    /// Listed bootstrap samples, each a repeat of its own.
    pub(crate) fn resampled(
        rows: usize,
        splits: Vec<Split>,
        name: &str,
        estimate: BootstrapEstimate,
    ) -> Result<Self> {
        let (repeats, plan) = (splits.len(), listed::plan(rows, splits, name)?);
        let plan = Plan {
            repeats,
            is_partition: false,
            ..plan
        };
        Ok(plan.into_splits().with_bootstrap(estimate))
    }

    pub(crate) fn with_bootstrap(self, estimate: BootstrapEstimate) -> Self {
        let bootstrap = Some(estimate);
        Self { bootstrap, ..self }
    }

    pub(crate) fn into_backtest(self) -> Self {
        let is_backtest = true;
        Self {
            is_backtest,
            ..self
        }
    }

    /// The number of splits, over all repeats.
    pub fn len(&self) -> usize {
        self.plan.tests.len()
    }

    /// The number of rows that were split.
    pub fn rows(&self) -> usize {
        self.plan.rows
    }

    /// The number of repeats. Each has as many splits as the others, and they are adjacent.
    pub fn repeats(&self) -> usize {
        self.plan.repeats
    }

    /// Builds one split, in O(rows). `None` when `index` is out of range.
    pub fn get(&self, index: usize) -> Option<Split> {
        (index < self.len()).then(|| self.build(index))
    }

    /// Builds the splits one at a time.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Split> + '_ {
        (0..self.len()).map(|index| self.build(index))
    }

    /// A split's test rows, without allocating. Empty when `index` is out of range.
    pub fn test(&self, index: usize) -> &[usize] {
        if index < self.len() {
            self.plan.tests.get(index)
        } else {
            &[]
        }
    }

    /// A split's number of training and validation rows, in O(1). 0 when `index` is out of range.
    pub fn train_len(&self, index: usize) -> usize {
        if index < self.len() {
            self.plan.training.len(index, self.test(index))
        } else {
            0
        }
    }

    /// Whether each repeat tests every row once, and each split trains on all rows it does not test.
    pub fn is_partition(&self) -> bool {
        self.plan.is_partition
    }

    /// Whether each split tests on what follows its training rows, in time or else in row order.
    pub fn is_backtest(&self) -> bool {
        self.is_backtest
    }

    /// The estimate to report, if the splits are bootstrap samples.
    pub fn bootstrap_estimate(&self) -> Option<BootstrapEstimate> {
        self.bootstrap
    }

    /// A hash that is equal for equal splits, whichever scheme or machine made them.
    ///
    /// ```
    /// use mlval_split::{FromColumn, KFold, Rows, Splitter};
    ///
    /// let a = KFold::new(2).shuffle(false).split(&Rows::new(4), 0)?;
    /// let b = FromColumn::new(vec![1, 1, 2, 2]).split(&Rows::new(4), 0)?;
    /// assert_eq!(a.fingerprint(), b.fingerprint());
    /// # Ok::<(), mlval_split::Error>(())
    /// ```
    pub fn fingerprint(&self) -> u64 {
        *self.fingerprint.get_or_init(|| fingerprint::of(&self.plan))
    }

    /// The scheme in words, such as "stratified 10-fold" or "grouped 5-fold, 3 repeats".
    pub fn description(&self) -> &str {
        &self.plan.description
    }

    fn build(&self, index: usize) -> Split {
        let (training, test) = (&self.plan.training, self.test(index));
        Split {
            train: training.train(index, test),
            valid: training.valid(index).to_vec(),
            test: test.to_vec(),
        }
    }
}

impl fmt::Debug for Splits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Splits")
            .field("description", &self.description())
            .field("len", &self.len())
            .field("rows", &self.rows())
            .finish_non_exhaustive()
    }
}
