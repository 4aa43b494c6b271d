use std::sync::Arc;

use mlval_registry::{Entry, Given, Setting};

use super::{STRATIFY, word_if};
use crate::assign::{Groups, Strata};
use crate::codes::Codes;
use crate::error::at_least;
use crate::lists::Lists;
use crate::seed::{Generator, generator};
use crate::splits::Plan;
use crate::{Error, Result, Rows, Splits, Splitter, SplitterEntry, limits};

/// Cuts the rows into `k` folds, and tests on each after training on the others.
///
/// Fold sizes differ by at most one, and so do each stratum's counts. A stratum with fewer than
/// `k` rows is missing from some folds. Where the rows have groups, each group stays in one fold,
/// and sizes and strata are balanced as far as whole groups allow.
///
/// ```
/// use mlval_split::{KFold, Rows, Splitter};
///
/// let rows = Rows::new(6).with_strata(&[0, 0, 0, 1, 1, 1]);
/// let splits = KFold::new(3).repeats(2).split(&rows, 0)?;
/// assert_eq!(splits.len(), 6);
/// assert_eq!(splits.description(), "stratified 3-fold, 2 repeats");
///
/// let plain = KFold::new(3).stratify(false).shuffle(false).split(&rows, 0)?;
/// assert_eq!(plain.test(0), [0, 1]);
/// # Ok::<(), mlval_split::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct KFold {
    k: usize,
    repeats: usize,
    stratify: Option<bool>,
    shuffle: bool,
}

impl KFold {
    /// `k` shuffled, stratified folds. `k` must be at least 2.
    pub fn new(k: usize) -> Self {
        Self {
            k,
            repeats: 1,
            stratify: None,
            shuffle: true,
        }
    }

    /// How many times to shuffle and cut; 1 by default. More repeats leave the first ones unchanged.
    pub fn repeats(self, repeats: usize) -> Self {
        Self { repeats, ..self }
    }

    /// Whether to spread each stratum evenly. By default that is done where the rows have strata.
    ///
    /// With `true`, rows that have [values](Rows::values) instead are stratified by quantiles: ten
    /// bins, or one for every ten rows if that is fewer. Equal values share a bin.
    pub fn stratify(self, stratify: bool) -> Self {
        let stratify = Some(stratify);
        Self { stratify, ..self }
    }

    /// Whether to shuffle; true by default. Unshuffled folds ignore the seed, and without groups
    /// they take each stratum's rows in consecutive runs.
    pub fn shuffle(self, shuffle: bool) -> Self {
        Self { shuffle, ..self }
    }

    fn check(&self, rows: &Rows<'_>) -> Result<()> {
        at_least("k", 2, self.k)?;
        at_least("repeats", 1, self.repeats)?;
        if self.repeats > 1 && !self.shuffle {
            return Err(Error::new(
                format!(
                    "repeats = {} without shuffling would repeat the same folds",
                    self.repeats
                ),
                "shuffle, or use 1 repeat",
            ));
        }
        rows.check()
    }

    fn check_size(&self, rows: usize, groups: Option<&Codes>) -> Result<()> {
        let k = self.k;
        let (count, unit) = groups.map_or((rows, "rows"), |groups| (groups.distinct, "groups"));
        if count < k {
            return Err(Error::new(
                format!("k = {k} folds need at least {k} {unit}, but the data has {count}"),
                format!("lower k to {count}{}", word_if(count > 2, " or less")),
            ));
        }
        limits::check_splits(k, self.repeats, "lower k or repeats")?;
        limits::check_rows(rows, self.repeats)
    }

    /// The test rows of all repeats, given a way to draw each row's fold.
    fn tests(&self, seed: u64, assign: impl Fn(Option<&mut Generator>) -> Vec<u32>) -> Lists {
        let mut tests = Lists::new();
        for repeat in 0..self.repeats {
            let mut generator = self.shuffle.then(|| generator(seed, repeat));
            tests.push_by_code(&assign(generator.as_mut()), self.k);
        }
        tests
    }

    fn describe(&self, stratified: bool, grouped: bool) -> String {
        let words = format!(
            "{}{}{}{}-fold",
            word_if(!self.shuffle, "unshuffled "),
            word_if(stratified, "stratified "),
            word_if(grouped, "grouped "),
            self.k,
        );
        match self.repeats {
            1 => words,
            repeats => format!("{words}, {repeats} repeats"),
        }
    }
}

impl Splitter for KFold {
    fn split(&self, rows: &Rows<'_>, seed: u64) -> Result<Splits> {
        self.check(rows)?;
        let groups = Codes::groups(rows)?;
        self.check_size(rows.count, groups.as_ref())?;
        let strata = Codes::strata(rows, self.stratify);
        let tests = match &groups {
            Some(groups) => {
                let groups = Groups::new(groups, &strata);
                self.tests(seed, |generator| groups.folds(self.k, generator))
            }
            None => {
                let strata = Strata::new(&strata);
                self.tests(seed, |generator| {
                    // The deal carries on from one stratum to the next, which spreads the remainders.
                    let mut folds = (0..self.k as u32).cycle();
                    strata.assign(generator, |size, parts| {
                        parts.extend(folds.by_ref().take(size))
                    })
                })
            }
        };
        let description = self.describe(strata.distinct > 1, groups.is_some());
        Ok(Plan::partition(rows.count, tests, self.repeats, description).into_splits())
    }
}

pub(crate) const ENTRIES: &[SplitterEntry] = &[SplitterEntry {
    entry: Entry {
        name: "kfold",
        summary: "tests each row once, in one of k shuffled folds",
        settings: &[
            Setting::count("k", "the number of folds (10)"),
            Setting::count("repeats", "how often to shuffle and split again (1)"),
            STRATIFY,
        ],
    },
    forward_in_time: false,
    build: |s| {
        let folds = KFold::new(s.count("k")?.unwrap_or(10))
            .given(s.count("repeats")?, KFold::repeats)
            .given(s.flag("stratify")?, KFold::stratify);
        Ok(Arc::new(folds))
    },
}];
