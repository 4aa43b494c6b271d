use std::ops::Range;
use std::sync::Arc;

use mlval_registry::{Entry, Given, Setting};

use super::word_if;
use crate::codes::Codes;
use crate::error::at_least;
use crate::lists::Lists;
use crate::splits::{Plan, Training, rows_where};
use crate::{Error, Result, Rows, Splits, Splitter, SplitterEntry, limits};

/// Tests on the last `k` windows of time, each after training only on what came before it.
///
/// The gap, window and horizon count distinct times. Rows with equal times stay together, and the
/// order of the rows does not matter. Without times, row order is time.
///
/// Where the rows have groups, a split does not train on any group that it tests. It is an error
/// if that leaves a split nothing to train on, as it does when every group spans the whole period.
///
/// ```
/// use mlval_split::{Backtest, Rows, Splitter};
///
/// let splits = Backtest::new(2).window(3).gap(1).horizon(2).split(&Rows::new(10), 0)?;
/// let last = splits.get(1).unwrap();
/// assert_eq!((last.train, last.test), (vec![4, 5, 6], vec![8, 9]));
/// # Ok::<(), mlval_split::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Backtest {
    k: usize,
    gap: usize,
    window: Option<usize>,
    horizon: Option<usize>,
}

impl Backtest {
    /// `k` splits, each of which trains on all earlier times. `k` must be at least 1.
    pub fn new(k: usize) -> Self {
        Self {
            k,
            gap: 0,
            window: None,
            horizon: None,
        }
    }

    /// How many times to skip between training and testing; 0 by default.
    pub fn gap(self, gap: usize) -> Self {
        Self { gap, ..self }
    }

    /// Trains on at most this many of the latest times, so that the training window slides.
    pub fn window(self, window: usize) -> Self {
        Self {
            window: Some(window),
            ..self
        }
    }

    /// How many times each split tests; by default the number of times over `k + 1`, rounded down.
    pub fn horizon(self, horizon: usize) -> Self {
        Self {
            horizon: Some(horizon),
            ..self
        }
    }

    /// Splits checked rows whose times, if they have any, are already ranked.
    pub(super) fn split_ranked(&self, rows: &Rows<'_>, times: Option<Codes>) -> Result<Splits> {
        let horizon =
            self.checked_horizon(times.as_ref().map_or(rows.count, |times| times.distinct))?;
        limits::check_splits(self.k, 1, "lower k")?;
        let times = times.unwrap_or_else(|| Codes::each_row(rows.count));
        let groups = Codes::groups(rows)?;
        let rows_by_time = times.members();
        let mut tests = Lists::new();
        let mut windows = Vec::with_capacity(self.k);
        for start in (times.distinct - self.k * horizon..times.distinct).step_by(horizon) {
            let mut test = rows_by_time.span(start..start + horizon).to_vec();
            test.sort_unstable();
            tests.push(&test);
            let end = start - self.gap;
            let times = self.window.map_or(0, |window| end.saturating_sub(window))..end;
            windows.push(Window {
                rows: rows_by_time.span(times.clone()).len(),
                times,
            });
        }
        if let Some(groups) = &groups {
            discount_tested_groups(&mut windows, &tests, &rows_by_time, groups)?;
        }
        let plan = Plan {
            rows: rows.count,
            tests,
            description: self.describe(groups.is_some()),
            training: Box::new(Past {
                time_of_row: times.of_row,
                groups,
                windows,
            }),
            repeats: 1,
            is_partition: false,
        };
        Ok(plan.into_splits().into_backtest())
    }

    /// The horizon, once the settings are known to fit this many distinct times.
    fn checked_horizon(&self, times: usize) -> Result<usize> {
        let Self { k, gap, .. } = *self;
        at_least("k", 1, k)?;
        at_least("window", 1, self.window.unwrap_or(1))?;
        let horizon = self.horizon.unwrap_or((times / k.saturating_add(1)).max(1));
        at_least("horizon", 1, horizon)?;
        if times < 2 {
            return Err(Error::new(
                "a backtest needs at least 2 distinct times, but all rows have the same one",
                "use finer times, or none",
            ));
        }
        let needed = k as u128 * horizon as u128 + gap as u128 + 1;
        if needed > times as u128 {
            return Err(Error::new(
                format!(
                    "a backtest with k = {k}, horizon = {horizon} and gap = {gap} needs at least {needed} distinct times, but the data has {times}"
                ),
                match (horizon, gap) {
                    (1, 0) => format!("lower k to {}", times - 1),
                    _ => "lower k, horizon or gap".to_owned(),
                },
            ));
        }
        Ok(horizon)
    }

    fn describe(&self, grouped: bool) -> String {
        let motion = if self.window.is_some() {
            "sliding"
        } else {
            "expanding"
        };
        let mut words = format!(
            "{}{motion} {}-fold backtest",
            word_if(grouped, "grouped "),
            self.k
        );
        let gap = (self.gap > 0).then_some(self.gap);
        for (name, value) in [
            ("window", self.window),
            ("gap", gap),
            ("horizon", self.horizon),
        ] {
            words.extend(value.map(|value| format!(", {name} {value}")));
        }
        words
    }
}

impl Splitter for Backtest {
    fn split(&self, rows: &Rows<'_>, _seed: u64) -> Result<Splits> {
        rows.check()?;
        self.split_ranked(rows, rows.times.map(Codes::by_rank))
    }
}

/// The ranks of the times that a split trains on, and how many training rows that makes.
struct Window {
    times: Range<usize>,
    rows: usize,
}

/// Takes the rows of each split's tested groups off its count of training rows.
///
/// Both ends of the window only move forward, so one running count per group serves all splits.
fn discount_tested_groups(
    windows: &mut [Window],
    tests: &Lists,
    rows_by_time: &Lists,
    groups: &Codes,
) -> Result<()> {
    let group_of = |&row: &usize| groups.of_row[row] as usize;
    let mut in_window = vec![0; groups.distinct];
    let mut last_tested_in = vec![usize::MAX; groups.distinct];
    let mut previous = 0..0;
    for (index, window) in windows.iter_mut().enumerate() {
        for group in rows_by_time
            .span(previous.end..window.times.end)
            .iter()
            .map(group_of)
        {
            in_window[group] += 1;
        }
        for group in rows_by_time
            .span(previous.start..window.times.start)
            .iter()
            .map(group_of)
        {
            in_window[group] -= 1;
        }
        previous = window.times.clone();
        for group in tests.get(index).iter().map(group_of) {
            if std::mem::replace(&mut last_tested_in[group], index) != index {
                window.rows -= in_window[group];
            }
        }
        if window.rows == 0 {
            return Err(Error::new(
                format!(
                    "backtest split {} of {} has nothing to train on: every row of its training window is in a group that it tests",
                    index + 1,
                    tests.len()
                ),
                "to forecast known groups, leave out the groups (--time without --group); to score new groups, leave out the times and use k-fold (--group without --time or --split time); or try a shorter horizon or a longer window (--split 'time horizon=1')",
            ));
        }
    }
    Ok(())
}

/// Trains on a window of time, without the groups under test.
struct Past {
    time_of_row: Vec<u32>,
    groups: Option<Codes>,
    windows: Vec<Window>,
}

impl Training for Past {
    fn train(&self, index: usize, test: &[usize]) -> Vec<usize> {
        let Window { times, rows } = &self.windows[index];
        let in_window = self
            .time_of_row
            .iter()
            .map(|&time| (time as usize).wrapping_sub(times.start) < times.len());
        let Some(groups) = &self.groups else {
            return rows_where(in_window, *rows);
        };
        let mut untested = vec![true; groups.distinct];
        test.iter()
            .for_each(|&row| untested[groups.of_row[row] as usize] = false);
        let keep = in_window
            .zip(&groups.of_row)
            .map(|(in_window, &group)| in_window & untested[group as usize]);
        rows_where(keep, *rows)
    }

    fn len(&self, index: usize, _test: &[usize]) -> usize {
        self.windows[index].rows
    }
}

pub(crate) const ENTRIES: &[SplitterEntry] = &[SplitterEntry {
    entry: Entry {
        name: "time",
        summary: "trains on the past and tests on what follows, by --time or by row order",
        settings: &[
            Setting::count("k", "the number of test windows (10)"),
            Setting::count("gap", "distinct times to skip before each test window (0)"),
            Setting::count("window", "distinct times to train on (all earlier ones)"),
            Setting::count(
                "horizon",
                "distinct times in a test window (an equal share)",
            ),
        ],
    },
    forward_in_time: true,
    build: |s| {
        let backtest = Backtest::new(s.count("k")?.unwrap_or(10))
            .given(s.count("gap")?, Backtest::gap)
            .given(s.count("window")?, Backtest::window)
            .given(s.count("horizon")?, Backtest::horizon);
        Ok(Arc::new(backtest))
    },
}];
