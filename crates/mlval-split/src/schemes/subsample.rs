use std::iter::repeat_n;
use std::sync::Arc;

use mlval_registry::{Entry, Given, Setting};
use rand::RngExt;

use super::{STRATIFY, percent, word_if};
use crate::assign::{Quota, Strata};
use crate::codes::Codes;
use crate::error::{at_least, test_share};
use crate::lists::Lists;
use crate::seed::generator;
use crate::splits::{Plan, Rest, rows_where};
use crate::{Error, Result, Rows, Splits, Splitter, SplitterEntry, limits};

/// Independent random holdouts, also known as Monte Carlo cross-validation.
///
/// Where the rows have groups, the share counts groups, and every group has the same chance to be
/// tested whatever its size. A group belongs to the stratum of most of its rows.
///
/// ```
/// use mlval_split::{Rows, Splitter, Subsample};
///
/// let splits = Subsample::new(30).test(0.1).split(&Rows::new(50), 0)?;
/// assert_eq!((splits.len(), splits.test(29).len()), (30, 5));
/// # Ok::<(), mlval_split::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Subsample {
    repeats: usize,
    test: f64,
    stratify: Option<bool>,
}

impl Subsample {
    /// `repeats` splits that each test on 20%. More repeats leave the first ones unchanged.
    pub fn new(repeats: usize) -> Self {
        Self {
            repeats,
            test: 0.2,
            stratify: None,
        }
    }

    /// The share to test on, above 0 and below 1.
    pub fn test(self, test: f64) -> Self {
        Self { test, ..self }
    }

    /// Whether to test the same share of each stratum; see [`KFold::stratify`](crate::KFold::stratify).
    pub fn stratify(self, stratify: bool) -> Self {
        let stratify = Some(stratify);
        Self { stratify, ..self }
    }

    fn tested_among(&self, count: usize, unit: &str) -> Result<usize> {
        match ((self.test * count as f64).round() as usize).max(1) {
            tested if tested < count => Ok(tested),
            tested => Err(Error::new(
                format!("testing {tested} of {count} {unit} leaves none to train on"),
                "test a smaller share",
            )),
        }
    }
}

impl Splitter for Subsample {
    fn split(&self, rows: &Rows<'_>, seed: u64) -> Result<Splits> {
        at_least("repeats", 1, self.repeats)?;
        test_share(self.test)?;
        rows.check()?;
        limits::check_splits(1, self.repeats, "lower repeats")?;
        limits::check_rows(rows.count, self.repeats)?;
        let groups = Codes::groups(rows)?;
        let grouped = groups.is_some();
        let units = groups.unwrap_or_else(|| Codes::each_row(rows.count));
        let tested = self.tested_among(units.distinct, if grouped { "groups" } else { "rows" })?;
        let strata = Codes::strata(rows, self.stratify);
        let units_by_stratum = Strata::new(&strata.commonest_in(&units));

        let mut tests = Lists::new();
        for repeat in 0..self.repeats {
            let generator = &mut generator(seed, repeat);
            // A random start rounds each stratum's quota up as often as its fraction asks.
            let start = generator.random_range(0..units.distinct as u64);
            let mut quota = Quota::starting_at(tested, units.distinct, start);
            let sides = units_by_stratum.assign(Some(generator), |size, sides| {
                sides.extend(repeat_n(1, quota.take(size)));
                sides.resize(size, 0);
            });
            let is_tested = units.of_row.iter().map(|&unit| sides[unit as usize] == 1);
            let count = is_tested.clone().filter(|&tested| tested).count();
            tests.push(&rows_where(is_tested, count));
        }
        let plan = Plan {
            rows: rows.count,
            tests,
            training: Box::new(Rest {
                rows: rows.count,
                valid: Vec::new(),
            }),
            repeats: self.repeats,
            is_partition: false,
            description: format!(
                "{}{}subsampling, {}% test, {} repeat{}",
                word_if(strata.distinct > 1, "stratified "),
                word_if(grouped, "grouped "),
                percent(self.test),
                self.repeats,
                word_if(self.repeats > 1, "s"),
            ),
        };
        Ok(plan.into_splits())
    }
}

pub(crate) const ENTRIES: &[SplitterEntry] = &[SplitterEntry {
    entry: Entry {
        name: "subsample",
        summary: "tests a fresh random share of the rows, or of the groups, in each repeat",
        settings: &[
            Setting::count("repeats", "the number of splits (25)"),
            Setting::new("test", "the share to test (0.2)"),
            STRATIFY,
        ],
    },
    forward_in_time: false,
    build: |s| {
        let subsample = Subsample::new(s.count("repeats")?.unwrap_or(25))
            .given(s.number("test")?, Subsample::test)
            .given(s.flag("stratify")?, Subsample::stratify);
        Ok(Arc::new(subsample))
    },
}];
