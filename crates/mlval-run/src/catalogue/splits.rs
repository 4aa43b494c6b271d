use std::sync::Arc;

use mlval_data::Loaded;
use mlval_search::Params;
use mlval_split::{Backtest, FromColumn, Holdout, KFold, LeaveOneOut, Splitter};

use super::settings::{Given, Settings};
use super::{Entry, Setting, find};
use crate::notation::{Spec, parse_value};
use crate::{Error, Result};

struct Scheme {
    entry: Entry,
    build: fn(&Settings<'_>, &Loaded) -> Result<Arc<dyn Splitter>>,
}

const STRATIFY: Setting = Setting::new("stratify", "keep the classes' shares in each part (true)");
const COLUMN: &str = "column";

static SCHEMES: &[Scheme] = &[
    Scheme {
        entry: Entry {
            name: "kfold",
            summary: "tests each row once, in one of k shuffled folds",
            settings: &[
                Setting::count("k", "the number of folds (10)"),
                Setting::count("repeats", "how often to shuffle and split again (1)"),
                STRATIFY,
            ],
        },
        build: |s, _| {
            let folds = KFold::new(s.count("k")?.unwrap_or(10))
                .given(s.count("repeats")?, KFold::repeats)
                .given(s.flag("stratify")?, KFold::stratify);
            Ok(Arc::new(folds))
        },
    },
    Scheme {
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
        build: |s, _| {
            let holdout = Holdout::new()
                .given(s.number("test")?, Holdout::test)
                .given(s.number("valid")?, Holdout::valid)
                .given(s.flag("coin")?, Holdout::coin)
                .given(s.flag("stratify")?, Holdout::stratify);
            Ok(Arc::new(holdout))
        },
    },
    Scheme {
        entry: Entry {
            name: "loo",
            summary: "leaves out one row at a time, or one group with --group",
            settings: &[],
        },
        build: |_, _| Ok(Arc::new(LeaveOneOut)),
    },
    Scheme {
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
        build: |s, _| {
            let backtest = Backtest::new(s.count("k")?.unwrap_or(10))
                .given(s.count("gap")?, Backtest::gap)
                .given(s.count("window")?, Backtest::window)
                .given(s.count("horizon")?, Backtest::horizon);
            Ok(Arc::new(backtest))
        },
    },
    Scheme {
        entry: Entry {
            name: COLUMN,
            summary: "one fold for each value of a column, in sorted order",
            settings: &[Setting::new("name", "the column")],
        },
        build: |_, loaded| match &loaded.folds {
            Some(codes) => Ok(Arc::new(FromColumn::new(codes.clone()))),
            None => Err(Error::Setting(
                "a split by column needs the column, as in 'column name=fold'".to_owned(),
            )),
        },
    },
];

/// The schemes that `--split` and `--inner` take.
pub fn splits() -> impl Iterator<Item = Entry> {
    SCHEMES.iter().map(|scheme| scheme.entry)
}

/// A split that has been named, before there are rows to split.
pub(crate) struct SplitSpec {
    scheme: &'static Scheme,
    spec: Spec,
}

impl SplitSpec {
    pub fn parse(text: &str) -> Result<Self> {
        let spec = Spec::parse(text)?;
        let scheme = find("split", &spec, SCHEMES, |scheme| scheme.entry)?;
        Ok(Self { scheme, spec })
    }

    pub fn is_by_column(&self) -> bool {
        self.spec.name == COLUMN
    }

    /// The column that holds the folds, which must not become a feature.
    pub fn column(&self) -> Option<String> {
        let name = self.spec.settings.first().filter(|_| self.is_by_column());
        name.map(|(_, column)| column.clone())
    }

    pub fn splitter(&self, loaded: &Loaded) -> Result<Arc<dyn Splitter>> {
        let settings = self.spec.settings.iter();
        let params: Params = settings.map(|(k, v)| (k.clone(), parse_value(v))).collect();
        let (owner, params) = (self.scheme.entry.name, &params);
        (self.scheme.build)(&Settings { owner, params }, loaded)
    }
}
