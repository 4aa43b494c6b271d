use std::fmt;
use std::iter::repeat_n;
use std::sync::Arc;

use mlval_registry::{Entry, Given, Setting, Value};
use rand::RngExt;

use super::word_if;
use crate::codes::Codes;
use crate::error::at_least;
use crate::lists::Lists;
use crate::seed::generator;
use crate::splits::{Plan, Training, rows_where};
use crate::{Result, Rows, Split, Splits, Splitter, SplitterEntry, limits};

/// Trains on as many rows as there are, drawn with replacement, and tests on those never drawn.
///
/// Where the rows have groups, whole groups are drawn. A draw that leaves nothing out is made
/// again. Only the test rows are stored; a sample is drawn anew when it is asked for.
///
/// ```
/// use mlval_split::{Bootstrap, BootstrapEstimate, Rows, Splitter};
///
/// let bootstrap = Bootstrap::new(50).estimate(BootstrapEstimate::Point632Plus);
/// let splits = bootstrap.split(&Rows::new(20), 0)?;
/// assert_eq!(splits.get(0).unwrap().train.len(), 20);
/// assert_eq!(splits.description(), "bootstrap, 50 repeats, .632+ estimate");
/// # Ok::<(), mlval_split::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Bootstrap {
    repeats: usize,
    estimate: BootstrapEstimate,
}

/// How the scores of bootstrap samples become one estimate (Efron and Tibshirani, 1997).
///
/// ```
/// assert_eq!(mlval_split::BootstrapEstimate::default().to_string(), "out-of-bag");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BootstrapEstimate {
    /// The score on the rows that each sample left out. It is pessimistic, because a sample holds
    /// only about 63.2% of the rows.
    #[default]
    OutOfBag,
    /// 0.632 of the out-of-bag score and 0.368 of the training score of a fit on all rows. It is
    /// far too good for a model that memorises its rows.
    Point632,
    /// As [`Point632`](Self::Point632), but the more the model overfits, the less its training
    /// score counts.
    Point632Plus,
}

impl fmt::Display for BootstrapEstimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::OutOfBag => "out-of-bag",
            Self::Point632 => ".632",
            Self::Point632Plus => ".632+",
        })
    }
}

impl Bootstrap {
    /// `repeats` samples. More repeats leave the first ones unchanged.
    pub fn new(repeats: usize) -> Self {
        let estimate = BootstrapEstimate::default();
        Self { repeats, estimate }
    }

    /// The estimate that an evaluation on these splits reports; out-of-bag by default.
    pub fn estimate(self, estimate: BootstrapEstimate) -> Self {
        Self { estimate, ..self }
    }

    /// The splits for samples of `rows` rows that were drawn elsewhere.
    ///
    /// ```
    /// let splits = mlval_split::Bootstrap::of_samples(3, vec![vec![2, 0, 2]], Default::default())?;
    /// assert_eq!(splits.test(0), [1]);
    /// # Ok::<(), mlval_split::Error>(())
    /// ```
    pub fn of_samples(
        rows: usize,
        samples: Vec<Vec<usize>>,
        estimate: BootstrapEstimate,
    ) -> Result<Splits> {
        limits::check_rows(rows, samples.len().max(1))?;
        let description = Self::new(samples.len()).estimate(estimate).describe(false);
        let split = |mut train: Vec<usize>| {
            train.sort_unstable();
            let left_out = (0..rows).filter(|row| train.binary_search(row).is_err());
            let (test, valid) = (left_out.collect(), Vec::new());
            Split { train, valid, test }
        };
        let splits = samples.into_iter().map(split).collect();
        Splits::resampled(rows, splits, &description, estimate)
    }

    fn describe(&self, grouped: bool) -> String {
        format!(
            "{}bootstrap, {} repeat{}, {} estimate",
            word_if(grouped, "grouped "),
            self.repeats,
            word_if(self.repeats > 1, "s"),
            self.estimate
        )
    }
}

impl Splitter for Bootstrap {
    fn split(&self, rows: &Rows<'_>, seed: u64) -> Result<Splits> {
        at_least("repeats", 1, self.repeats)?;
        rows.check()?;
        limits::check_splits(1, self.repeats, "lower repeats")?;
        limits::check_rows(rows.count, self.repeats)?;
        let groups = Codes::groups(rows)?;
        let description = self.describe(groups.is_some());
        let mut draws = Draws {
            units: groups.unwrap_or_else(|| Codes::each_row(rows.count)),
            seed,
            sizes: Vec::with_capacity(self.repeats),
        };
        let mut tests = Lists::new();
        for repeat in 0..self.repeats {
            let copies = draws.copies_of_rows(repeat);
            let left_out = copies.iter().map(|&copies| copies == 0);
            let count = left_out.clone().filter(|&out| out).count();
            tests.push(&rows_where(left_out, count));
            draws.sizes.push(copies.iter().map(|&c| c as usize).sum());
        }
        let plan = Plan {
            rows: rows.count,
            tests,
            training: Box::new(draws),
            repeats: self.repeats,
            is_partition: false,
            description,
        };
        Ok(plan.into_splits().with_bootstrap(self.estimate))
    }
}

/// What it takes to draw any of the samples again.
struct Draws {
    /// At least two.
    units: Codes,
    seed: u64,
    sizes: Vec<usize>,
}

impl Draws {
    fn copies_of_rows(&self, repeat: usize) -> Vec<u32> {
        let (mut generator, units) = (generator(self.seed, repeat), self.units.distinct);
        loop {
            let mut copies = vec![0; units];
            for _ in 0..units {
                copies[generator.random_range(0..units as u32) as usize] += 1;
            }
            if copies.contains(&0) {
                let of_row = self.units.of_row.iter();
                return of_row.map(|&unit| copies[unit as usize]).collect();
            }
        }
    }
}

impl Training for Draws {
    fn train(&self, index: usize, _test: &[usize]) -> Vec<usize> {
        let mut rows = Vec::with_capacity(self.sizes[index]);
        for (row, copies) in self.copies_of_rows(index).into_iter().enumerate() {
            rows.extend(repeat_n(row, copies as usize));
        }
        rows
    }

    fn len(&self, index: usize, _test: &[usize]) -> usize {
        self.sizes[index]
    }
}

pub(crate) const ENTRIES: &[SplitterEntry] = &[SplitterEntry {
    entry: Entry {
        name: "bootstrap",
        summary: "trains on rows, or groups, drawn with replacement and tests on the rest",
        settings: &[
            Setting::count("repeats", "the number of samples (50)"),
            Setting::new("estimate", "oob, .632 or .632+ (oob)"),
        ],
    },
    forward_in_time: false,
    build: |s| {
        let estimate = s.read("estimate", "oob, .632 or .632+", named_estimate)?;
        let bootstrap =
            Bootstrap::new(s.count("repeats")?.unwrap_or(50)).given(estimate, Bootstrap::estimate);
        Ok(Arc::new(bootstrap))
    },
}];

fn named_estimate(name: &Value) -> Option<BootstrapEstimate> {
    // `.632` arrives as the number 0.632.
    match name.to_string().trim_start_matches(['0', '.']) {
        "oob" => Some(BootstrapEstimate::OutOfBag),
        "632" => Some(BootstrapEstimate::Point632),
        "632+" => Some(BootstrapEstimate::Point632Plus),
        _ => None,
    }
}
