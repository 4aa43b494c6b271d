//! What holds for every splitter in the registry.

use std::collections::BTreeSet;

use mlval_registry::{Settings, Value};
use mlval_split::{Rows, SPLITTERS, Splitter, SplitterEntry};

use crate::support::Draws;

/// Runs a law over every splitter with its defaults and with each setting changed, on rows with and
/// without strata, groups and times. A splitter may refuse some of these, but not all.
fn for_all(law: impl Fn(&SplitterEntry, &dyn Splitter, &Rows<'_>, u64)) {
    let values: [Value; 4] = [3.into(), 0.3.into(), "true".into(), "false".into()];
    for scheme in SPLITTERS.iter() {
        let name = scheme.entry.name;
        let changes = (scheme.entry.settings.iter())
            .flat_map(|setting| values.iter().map(|value| Some((setting.name, value))));
        let splitters: Vec<_> = (changes.chain([None]))
            .filter_map(|change| (scheme.build)(&Settings::new(name, change)).ok())
            .collect();
        let mut held = 0;
        for seed in 0..16 {
            let mut draws = Draws(seed);
            let count = 60 + draws.below(60);
            let (strata, groups) = (draws.codes(count, 3), draws.codes(count, 90));
            let times = Vec::from_iter((0..count).map(|_| draws.below(50) as f64));
            let rows = Rows {
                strata: (seed & 1 > 0).then_some(&strata),
                groups: (seed & 2 > 0).then_some(&groups),
                times: (seed & 4 > 0).then_some(&times),
                ..Rows::new(count)
            };
            for splitter in splitters.iter().filter(|s| s.split(&rows, seed).is_ok()) {
                law(scheme, splitter, &rows, seed);
                held += 1;
            }
        }
        assert!(held > 0, "{name} refuses every case");
    }
}

#[test]
fn no_row_or_group_is_on_two_sides() {
    for_all(|scheme, splitter, rows, seed| {
        let name = scheme.entry.name;
        let unit = |&row: &usize| rows.groups.map_or(row, |groups| groups[row] as usize);
        for split in splitter.split(rows, seed).unwrap().iter() {
            assert!(!split.train.is_empty() && !split.test.is_empty(), "{name}");
            let mut seen = BTreeSet::new();
            for side in [&split.train, &split.valid, &split.test] {
                assert!(side.iter().all(|&row| row < rows.count), "{name}");
                let units: BTreeSet<usize> = side.iter().map(unit).collect();
                assert!(seen.is_disjoint(&units), "{name} leaks in {split:?}");
                seen.extend(units);
            }
        }
    });
}

#[test]
fn a_seed_fixes_the_splits_whatever_the_codes() {
    for_all(|scheme, splitter, rows, seed| {
        let rename = |codes: &[u32]| Vec::from_iter(codes.iter().map(|code| !(code * 40_000_003)));
        let (strata, groups) = (rows.strata.map(rename), rows.groups.map(rename));
        let renamed = Rows {
            strata: strata.as_deref(),
            groups: groups.as_deref(),
            ..*rows
        };
        let [first, second] = [rows, &renamed].map(|rows| splitter.split(rows, seed).unwrap());
        assert!(first.iter().eq(second.iter()), "{}", scheme.entry.name);
    });
}

#[test]
fn a_splitter_that_says_so_trains_only_on_the_past() {
    assert!(SPLITTERS.iter().any(|scheme| scheme.forward_in_time));
    for_all(|scheme, splitter, rows, seed| {
        if !scheme.forward_in_time {
            return;
        }
        let time = |&row: &usize| rows.times.map_or(row as f64, |times| times[row]);
        let splits = splitter.split(rows, seed).unwrap();
        assert!(splits.is_backtest(), "{}", scheme.entry.name);
        for split in splits.iter() {
            let start = split.test.iter().map(time).fold(f64::INFINITY, f64::min);
            let mut trained = split.train.iter().chain(&split.valid).map(time);
            assert!(trained.all(|time| time < start), "{}", scheme.entry.name);
        }
    });
}

#[test]
fn rows_that_cannot_be_split_are_an_error() {
    for_all(|scheme, splitter, rows, seed| {
        let short = rows.with_groups(&[0, 1]);
        for rows in [Rows::new(0), Rows::new(1), short] {
            let name = scheme.entry.name;
            assert!(splitter.split(&rows, seed).is_err(), "{name}: {rows:?}");
        }
    });
}

#[test]
fn every_listed_setting_is_read() {
    let nonsense = Value::from("nonsense");
    for SplitterEntry { entry, build, .. } in SPLITTERS.iter() {
        for setting in entry.settings {
            let start = format!("{}: {} must be", entry.name, setting.name);
            let built = build(&Settings::new(entry.name, [(setting.name, &nonsense)]));
            assert!(
                built.is_err_and(|error| error.0.starts_with(&start)),
                "{start}"
            );
        }
    }
}
