use std::sync::Arc;

use mlval_search::Params;
use mlval_split::{
    Auto, Backtest, Bootstrap, BootstrapEstimate, FromColumn, Holdout, KFold, LeaveOneOut,
    Splitter, Subsample,
};

use super::settings::{Given, Settings};
use super::{Entry, Setting, find};
use crate::notation::{Spec, parse_value};
use crate::{Error, Result};

struct Scheme {
    entry: Entry,
    build: Build,
}

/// Takes the settings, and each row's fold where a column gives them.
type Build = fn(&Settings<'_>, Option<&[u32]>) -> Result<Arc<dyn Splitter>>;

const STRATIFY: Setting = Setting::new(
    "stratify",
    "spread the classes (true), or the quantiles of a numeric target (false)",
);
const COLUMN: &str = "column";
const TIME: &str = "time";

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
            name: "subsample",
            summary: "tests a fresh random share of the rows, or of the groups, in each repeat",
            settings: &[
                Setting::count("repeats", "the number of splits (25)"),
                Setting::new("test", "the share to test (0.2)"),
                STRATIFY,
            ],
        },
        build: |s, _| {
            let subsample = Subsample::new(s.count("repeats")?.unwrap_or(25))
                .given(s.number("test")?, Subsample::test)
                .given(s.flag("stratify")?, Subsample::stratify);
            Ok(Arc::new(subsample))
        },
    },
    Scheme {
        entry: Entry {
            name: "bootstrap",
            summary: "trains on rows, or groups, drawn with replacement and tests on the rest",
            settings: &[
                Setting::count("repeats", "the number of samples (50)"),
                Setting::new("estimate", "oob, .632 or .632+ (oob)"),
            ],
        },
        build: |s, _| {
            let bootstrap = Bootstrap::new(s.count("repeats")?.unwrap_or(50))
                .given(bootstrap_estimate(s)?, Bootstrap::estimate);
            Ok(Arc::new(bootstrap))
        },
    },
    Scheme {
        entry: Entry {
            name: TIME,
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
        build: |_, folds| match folds {
            Some(codes) => Ok(Arc::new(FromColumn::new(codes.to_vec()))),
            None => Err(Error::Setting(
                "a split by column needs the column, as in 'column name=fold'".to_owned(),
            )),
        },
    },
];

fn bootstrap_estimate(settings: &Settings<'_>) -> Result<Option<BootstrapEstimate>> {
    let Ok(value) = settings.params.value("estimate") else {
        return Ok(None);
    };
    // `.632` arrives as the number 0.632.
    match value.to_string().trim_start_matches(['0', '.']) {
        "oob" => Ok(Some(BootstrapEstimate::OutOfBag)),
        "632" => Ok(Some(BootstrapEstimate::Point632)),
        "632+" => Ok(Some(BootstrapEstimate::Point632Plus)),
        _ => Err(Error::setting(
            settings.owner,
            "estimate",
            "oob, .632 or .632+",
            format!("`{value}`"),
        )),
    }
}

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

    /// An inner split may not shuffle rows that run in time.
    pub fn check_inner(&self, rows_run_in_time: bool) -> Result<()> {
        if !rows_run_in_time || self.spec.name == TIME {
            return Ok(());
        }
        Err(Error::Setting(format!(
            "--inner '{}' would train on the future, because the rows run in time; leave --inner out, or use --inner 'time k=5'",
            self.spec.text
        )))
    }

    pub fn splitter_or_default(
        spec: Option<&Self>,
        folds: Option<&[u32]>,
    ) -> Result<Arc<dyn Splitter>> {
        spec.map_or(Ok(Arc::new(Auto::default())), |spec| spec.splitter(folds))
    }

    pub fn splitter(&self, folds: Option<&[u32]>) -> Result<Arc<dyn Splitter>> {
        let settings = self.spec.settings.iter();
        let params: Params = settings.map(|(k, v)| (k.clone(), parse_value(v))).collect();
        let (owner, params) = (self.scheme.entry.name, &params);
        (self.scheme.build)(&Settings { owner, params }, folds)
    }
}
