//! The parts of `--help` that come from the catalogues, so that they cannot go stale.

use mlval::metrics::registry;
use mlval::run::catalogue::{self, Entry};

const NOTATION: &str = "\
A value may be a list (c=0.1,1,10), a range (k=1..50) or a log range (c=log:0.01..100, or \
c=log:0.01..100/9 for nine points).";

pub fn models() -> String {
    format!(
        "A model, as 'NAME key=value ...'. Repeat the flag for more models. {NOTATION}\n{}",
        describe(catalogue::models())
    )
}

pub fn steps() -> String {
    format!(
        "A step before every model but the baseline, as 'NAME key=value ...'. Repeat the flag for \
         more; they run in order, after imputation. Lists and ranges are tuned like a model's.\n{}",
        describe(catalogue::steps())
    )
}

pub fn splits() -> String {
    format!(
        "How to split the rows, as 'NAME key=value ...'. The default is ten shuffled folds: \
         stratified for classes, grouped with --group, and forward in time with --time.\n{}",
        describe(catalogue::splits())
    )
}

pub fn searches() -> String {
    let entries = describe(catalogue::searches());
    format!("How to search a model's lists and ranges. The default is a grid.\n{entries}")
}

pub fn metrics() -> String {
    let names: Vec<&str> = registry::entries().iter().map(|entry| entry.name).collect();
    format!(
        "A metric, as 'NAME key=value ...'. Repeat the flag for more; the first is the one that \
         is tuned for and compared on.\n\n{}",
        names.join(", ")
    )
}

fn describe(entries: impl Iterator<Item = Entry>) -> String {
    let mut text = String::new();
    for entry in entries {
        text += &format!("\n{}: {}", entry.name, entry.summary);
        for setting in entry.settings {
            text += &format!("\n    {:<13}{}", setting.name, setting.summary);
        }
    }
    text
}
