use std::iter::repeat_n;
use std::sync::Arc;

use mlval_registry::{Entry, Given, Setting};
use rand::RngExt;

use super::latest::latest;
use super::{STRATIFY, percent, word_if};
use crate::assign::{Groups, Quota, Strata};
use crate::codes::Codes;
use crate::error::{GIVE_A_SHARE, test_share};
use crate::lists::Lists;
use crate::seed::{Generator, generator};
use crate::splits::{Plan, Rest};
use crate::{Error, FromFn, Result, Rows, Splits, Splitter, SplitterEntry};

const TRAIN: u32 = 0;
const TEST: u32 = 1;
const VALID: u32 = 2;
const SIDE_NAMES: [&str; 3] = ["training", "test", "validation"];

/// One random split into training and test rows, and validation rows if you ask for them.
///
/// A share is rounded to the nearest number of rows, and to at least one. Where the rows have
/// groups, each group stays on one side, and the shares are met as far as whole groups allow.
/// Where they have times, the latest rows are tested, unless you ask for a coin toss.
///
/// ```
/// use mlval_split::{Holdout, Rows, Splitter};
///
/// let splits = Holdout::new().test(0.1).valid(0.2).split(&Rows::new(50), 0)?;
/// let split = splits.get(0).unwrap();
/// assert_eq!((split.train.len(), split.valid.len(), split.test.len()), (35, 10, 5));
/// # Ok::<(), mlval_split::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Holdout {
    test: f64,
    valid: f64,
    coin: bool,
    stratify: Option<bool>,
}

impl Default for Holdout {
    fn default() -> Self {
        Self::new()
    }
}

impl Holdout {
    /// A stratified split that tests on 20% of the rows.
    pub fn new() -> Self {
        Self {
            test: 0.2,
            valid: 0.0,
            coin: false,
            stratify: None,
        }
    }

    /// The share of all rows to test on, above 0 and below 1.
    pub fn test(self, test: f64) -> Self {
        Self { test, ..self }
    }

    /// The share of all rows to validate on; 0 by default.
    pub fn valid(self, valid: f64) -> Self {
        Self { valid, ..self }
    }

    /// Whether a coin toss places each row, or each group; false by default. The shares then
    /// hold only on average, and strata play no part.
    pub fn coin(self, coin: bool) -> Self {
        Self { coin, ..self }
    }

    /// Whether to hold out the same share of each stratum; see [`KFold::stratify`](crate::KFold::stratify).
    pub fn stratify(self, stratify: bool) -> Self {
        let stratify = Some(stratify);
        Self { stratify, ..self }
    }

    /// The share of each side in use, by side.
    fn shares(&self) -> Result<Vec<f64>> {
        let Self { test, valid, .. } = *self;
        test_share(test)?;
        if !(0.0..1.0).contains(&valid) {
            let rule = format!("valid must be at least 0 and below 1, but is {valid}");
            return Err(Error::new(rule, GIVE_A_SHARE));
        }
        if test + valid >= 1.0 {
            return Err(Error::new(
                format!("test = {test} and valid = {valid} leave no share to train on"),
                "lower them until they add up to less than 1",
            ));
        }
        Ok([1.0 - (test + valid), test, valid]
            .into_iter()
            .filter(|&share| share > 0.0)
            .collect())
    }

    fn toss(&self, units: &Codes, generator: &mut Generator) -> Vec<u32> {
        let toss = |_| match generator.random::<f64>() {
            draw if draw < self.test => TEST,
            draw if draw < self.test + self.valid => VALID,
            _ => TRAIN,
        };
        let sides: Vec<u32> = (0..units.distinct).map(toss).collect();
        units
            .of_row
            .iter()
            .map(|&unit| sides[unit as usize])
            .collect()
    }

    fn deal(&self, strata: &Codes, generator: &mut Generator) -> Result<Vec<u32>> {
        let rows = strata.of_row.len();
        let count =
            |share: f64| ((share * rows as f64).round() as usize).max(usize::from(share > 0.0));
        let (test, valid) = (count(self.test), count(self.valid));
        if test + valid >= rows {
            return Err(Error::new(
                format!(
                    "holding out {} of {rows} rows leaves none to train on",
                    test + valid
                ),
                "hold out a smaller share",
            ));
        }
        let (mut test, mut valid) = (Quota::new(test, rows), Quota::new(valid, rows - test));
        Ok(Strata::new(strata).assign(Some(generator), |size, sides| {
            let tested = test.take(size);
            sides.extend(repeat_n(TEST, tested));
            sides.extend(repeat_n(VALID, valid.take(size - tested)));
            sides.resize(size, TRAIN);
        }))
    }

    fn describe(&self, stratified: bool, grouped: bool) -> String {
        format!(
            "{}{}{}holdout, {}% test{}",
            word_if(stratified, "stratified "),
            word_if(grouped, "grouped "),
            word_if(self.coin, "coin-toss "),
            percent(self.test),
            word_if(
                self.valid > 0.0,
                &format!(", {}% validation", percent(self.valid))
            ),
        )
    }
}

impl Splitter for Holdout {
    fn split(&self, rows: &Rows<'_>, seed: u64) -> Result<Splits> {
        let shares = self.shares()?;
        rows.check()?;
        let groups = Codes::groups(rows)?;
        let (count, unit) = groups
            .as_ref()
            .map_or((rows.count, "rows"), |groups| (groups.distinct, "groups"));
        if count < shares.len() {
            return Err(Error::new(
                format!(
                    "training, validation and test need at least 3 {unit}, but the data has {count}"
                ),
                "set valid to 0",
            ));
        }
        if let Some(times) = rows.times.filter(|_| !self.coin) {
            let split = latest(rows, times, self.test, self.valid)?;
            let name = format!("latest-rows {}", self.describe(false, groups.is_some()));
            return FromFn::new(name, |_: &Rows<'_>, _| Ok(vec![split.clone()])).split(rows, seed);
        }
        let strata = Codes::strata(
            rows,
            if self.coin {
                Some(false)
            } else {
                self.stratify
            },
        );
        let generator = &mut generator(seed, 0);
        let side_of_row = match (&groups, self.coin) {
            (Some(groups), true) => self.toss(groups, generator),
            (None, true) => self.toss(&Codes::each_row(rows.count), generator),
            (Some(groups), false) => Groups::new(groups, &strata).sides(&shares, generator),
            (None, false) => self.deal(&strata, generator)?,
        };
        let sides = Codes {
            of_row: side_of_row,
            distinct: SIDE_NAMES.len(),
        }
        .members();
        if let Some(side) = (0..shares.len()).find(|&side| sides.get(side).is_empty()) {
            return Err(Error::new(
                format!(
                    "the coin tosses for {count} {unit} left the {} set empty",
                    SIDE_NAMES[side]
                ),
                "use exact shares (coin = false) or another seed",
            ));
        }
        let mut tests = Lists::new();
        tests.push(sides.get(TEST as usize));
        let plan = Plan {
            rows: rows.count,
            tests,
            training: Box::new(Rest {
                rows: rows.count,
                valid: sides.get(VALID as usize).to_vec(),
            }),
            repeats: 1,
            is_partition: false,
            description: self.describe(strata.distinct > 1, groups.is_some()),
        };
        Ok(plan.into_splits())
    }
}

pub(crate) const ENTRIES: &[SplitterEntry] = &[SplitterEntry {
    entry: Entry {
        name: "holdout",
        summary: "tests one share of the rows",
        settings: &[
            Setting::new("test", "the share to test (0.2)"),
            Setting::new("valid", "a further share, on which a search chooses (0)"),
            Setting::new(
                "coin",
                "toss a coin for each row, not an exact share (false)",
            ),
            STRATIFY,
        ],
    },
    forward_in_time: false,
    build: |s| {
        let holdout = Holdout::new()
            .given(s.number("test")?, Holdout::test)
            .given(s.number("valid")?, Holdout::valid)
            .given(s.flag("coin")?, Holdout::coin)
            .given(s.flag("stratify")?, Holdout::stratify);
        Ok(Arc::new(holdout))
    },
}];
