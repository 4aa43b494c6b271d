use std::sync::{Arc, OnceLock};

use mlval_data::{Classes, Dataset, RowFacts, Target};
use mlval_split::{Rows, Split, Splits};

use super::deferred::{Deferred, deferred};
use super::{Blocks, ColumnSummary, Features};
use crate::{Error, Journal, Result};

/// All that a fit may see: training rows with their targets, weights, groups and times, and a seed.
///
/// It always has at least one row of positive weight. Cloning is cheap.
///
/// ```
/// use mlval_core::Training;
///
/// let all = Training::from(&mlval_data::demo::iris());
/// let setosa = all.select(&[0, 1, 2])?;
/// let (codes, classes) = setosa.classes()?;
/// assert_eq!((codes, classes.len()), (&[0, 0, 0][..], 3));
/// assert_eq!(setosa.summary()[3].variance, 0.0);
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Training {
    x: Features,
    facts: Deferred<Arc<RowFacts>>,
    /// Of these rows or of more. It tells which facts there are, without gathering them.
    origin: Arc<RowFacts>,
    seed: u64,
    /// Marks the rows that a train/validation/test split set aside for choosing between candidates.
    validation: Option<Arc<[bool]>>,
    /// Shared statistics, and the split whose training rows these are.
    pub(super) blocks: Option<(Arc<Blocks>, usize)>,
    /// Of the cells before scaling.
    pub(super) summary: Arc<OnceLock<Vec<ColumnSummary>>>,
    /// Of the unit of work that fits on these rows, for its inner loops.
    journal: Option<Journal>,
}

impl From<&Dataset> for Training {
    /// All rows, with seed 0.
    fn from(data: &Dataset) -> Self {
        Self::of(data.into(), data.facts().clone(), 0)
    }
}

impl Training {
    fn of(x: Features, facts: Arc<RowFacts>, seed: u64) -> Self {
        Self {
            x,
            origin: facts.clone(),
            facts: deferred(move || facts),
            seed,
            validation: None,
            blocks: None,
            summary: Arc::default(),
            journal: None,
        }
    }

    /// Other rows or columns for the same fit.
    fn derived(&self, x: Features, facts: Arc<RowFacts>) -> Self {
        Self {
            journal: self.journal.clone(),
            ..Self::of(x, facts, self.seed)
        }
    }

    /// The features.
    pub fn x(&self) -> &Features {
        &self.x
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.x.rows()
    }

    /// The target, weights, groups and times.
    pub fn facts(&self) -> &Arc<RowFacts> {
        &self.facts
    }

    /// What is to be predicted.
    pub fn target(&self) -> &Target {
        &self.facts.target
    }

    /// Each row's class, and all classes of the data set; an error for a numeric target.
    pub fn classes(&self) -> Result<(&[u32], &Classes)> {
        match (!self.has_numeric_target()).then(|| self.target()) {
            Some(Target::Classes { codes, classes }) => Ok((codes, classes)),
            _ => Err(Error::Unsupported(
                "it needs classes, but the target holds numbers".to_owned(),
            )),
        }
    }

    /// Each row's number; an error for a target of classes.
    pub fn values(&self) -> Result<&[f64]> {
        match self.target() {
            Target::Values(values) => Ok(values),
            Target::Classes { .. } => Err(Error::Unsupported(
                "it needs a numeric target, but the target holds classes".to_owned(),
            )),
        }
    }

    /// Each row's weight. A learner must use them or refuse them.
    pub fn weights(&self) -> Option<&[f64]> {
        self.origin.weights.as_ref()?;
        self.facts.weights.as_deref()
    }

    /// A target of the same kind and classes, but of other rows.
    pub(crate) fn kind_of_target(&self) -> &Target {
        &self.origin.target
    }

    /// Whether the target holds numbers and not classes. It reads no row.
    pub fn has_numeric_target(&self) -> bool {
        matches!(self.kind_of_target(), Target::Values(_))
    }

    /// The seed for this fit. It depends on the run's seed and the fold, never on other candidates.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The same rows with another seed.
    #[must_use]
    pub fn with_seed(&self, seed: u64) -> Self {
        Self {
            seed,
            ..self.clone()
        }
    }

    /// The same rows with other columns.
    pub fn with_features(&self, x: Features) -> Result<Self> {
        if x.rows() != self.rows() {
            return Err(Error::fit(format!(
                "a step turned {} rows into {}; only a resampler may change the rows",
                self.rows(),
                x.rows()
            )));
        }
        if x.has_cells_of(&self.x) {
            return Ok(Self { x, ..self.clone() });
        }
        Ok(Self {
            validation: self.validation.clone(),
            ..self.derived(x, self.facts().clone())
        })
    }

    /// The same rows with other weights.
    pub fn with_weights(&self, weights: Vec<f64>) -> Result<Self> {
        self.with_facts(RowFacts {
            weights: Some(weights),
            ..RowFacts::clone(self.facts())
        })
    }

    /// The same rows with other targets or weights.
    pub(crate) fn with_facts(&self, facts: RowFacts) -> Result<Self> {
        facts.check()?;
        Ok(Self {
            validation: self.validation.clone(),
            ..self.derived(self.x.clone(), Arc::new(facts))
        })
    }

    /// The given rows, with all that travels with them. Where rows repeat and there are no groups,
    /// the copies of a row become a group, so that no inner split can part them.
    pub fn select(&self, rows: &[usize]) -> Result<Self> {
        let x = self.x.select(rows)?;
        let mut facts = self.facts.select(rows);
        if facts.groups.is_none() && has_repeats(rows) {
            facts.groups = Some(rows.iter().map(|&row| row as u32).collect());
        }
        let weighs = |weights: &Vec<f64>| weights.iter().any(|&weight| weight > 0.0);
        if rows.is_empty() || !facts.weights.as_ref().is_none_or(weighs) {
            return Err(Error::fit("no training row has a weight above 0"));
        }
        let marks = |marks: &Arc<[bool]>| rows.iter().map(|&row| marks[row]).collect();
        Ok(Self {
            validation: self.validation.as_ref().map(marks),
            ..self.derived(x, Arc::new(facts))
        })
    }

    /// The rows whose weight is above 0, in ascending order.
    pub fn counted_rows(&self) -> impl Iterator<Item = usize> {
        let weights = self.weights();
        (0..self.rows()).filter(move |&row| weights.is_none_or(|weights| weights[row] > 0.0))
    }

    /// Only the [`counted_rows`](Self::counted_rows), so that the others cannot affect a fit.
    ///
    /// ```
    /// let iris = mlval_core::Training::from(&mlval_data::demo::iris());
    /// let weighted = iris.select(&[0, 1, 2])?.with_weights(vec![2.0, 0.0, 1.0])?;
    /// assert!(weighted.counted_rows().eq([0, 2]));
    /// assert_eq!(weighted.counted()?.weights(), Some(&[2.0, 1.0][..]));
    /// # Ok::<(), mlval_core::Error>(())
    /// ```
    pub fn counted(&self) -> Result<Self> {
        match self.weights().is_some_and(|weights| weights.contains(&0.0)) {
            true => self.select(&self.counted_rows().collect::<Vec<_>>()),
            false => Ok(self.clone()),
        }
    }

    /// The split that a search should choose on, if the outer split set validation rows aside.
    #[doc(hidden)]
    pub fn validation_split(&self) -> Option<Result<Splits>> {
        let marks = self.validation.as_ref()?;
        let (test, train) = (0..self.rows()).partition(|&row| marks[row]);
        let valid = Vec::new();
        let splits = Splits::new(self.rows(), vec![Split { train, valid, test }]);
        Some(splits.map_err(Error::from))
    }

    /// What a splitter needs to know about these rows.
    pub fn layout(&self) -> Rows<'_> {
        Rows {
            count: self.rows(),
            strata: self.classes().ok().map(|(codes, _)| codes),
            values: match self.target() {
                Target::Values(values) => Some(values),
                Target::Classes { .. } => None,
            },
            groups: self.facts.groups.as_deref(),
            times: self.facts.times.as_deref(),
        }
    }

    /// A backtest of rows without times takes their order for time. This makes it so for inner
    /// splits and intervals too.
    pub(crate) fn ordered_as(&self, splits: &Splits) -> Self {
        if !splits.is_backtest() || self.facts.times.is_some() {
            return self.clone();
        }
        let facts = Arc::new(RowFacts {
            times: Some((0..self.rows()).map(|row| row as f64).collect()),
            ..RowFacts::clone(self.facts())
        });
        Self {
            origin: facts.clone(),
            facts: deferred(move || facts),
            ..self.clone()
        }
    }

    pub(crate) fn journal(&self) -> Option<&Journal> {
        self.journal.as_ref()
    }

    pub(crate) fn with_journal(&self, journal: Option<&Journal>) -> Self {
        Self {
            journal: journal.cloned(),
            ..self.clone()
        }
    }

    /// What the fit of split `index` sees: its training and validation rows.
    pub(crate) fn fold(
        &self,
        splits: &Splits,
        index: usize,
        seed: u64,
        blocks: Option<&Arc<Blocks>>,
    ) -> Result<Self> {
        let blocks = blocks.map(|blocks| (blocks.clone(), index));
        let (count, splits) = (splits.train_len(index), splits.clone());
        let split = move || splits.get(index).expect("the index is below the length");
        // A fit from shared statistics never lists its rows, which would make leave-one-out
        // quadratic. Weights must be read now, since they may all be zero.
        if blocks.is_some() && self.weights().is_none() {
            let (all, again) = (self.facts().clone(), split.clone());
            let x = self.x.pick_later(count, move || split().train);
            return Ok(Self {
                seed,
                blocks,
                facts: deferred(move || Arc::new(all.select(&again().train))),
                ..self.derived(x, self.facts().clone())
            });
        }
        let split = split();
        if split.valid.is_empty() {
            return Ok(Self {
                seed,
                blocks,
                validation: None,
                ..self.select(&split.train)?
            });
        }
        let mut rows = [&split.train[..], &split.valid].concat();
        rows.sort();
        let is_valid = |row| split.valid.binary_search(row).is_ok();
        Ok(Self {
            seed,
            validation: Some(rows.iter().map(is_valid).collect()),
            ..self.select(&rows)?
        })
    }
}

fn has_repeats(rows: &[usize]) -> bool {
    if rows.is_sorted_by(|a, b| a < b) {
        return false;
    }
    let mut sorted = rows.to_vec();
    sorted.sort_unstable();
    sorted.windows(2).any(|pair| pair[0] == pair[1])
}
