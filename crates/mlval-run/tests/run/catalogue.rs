use std::collections::HashSet;

use mlval_core::conformance::Suite;
use mlval_run::catalogue;

#[test]
fn every_model_keeps_the_laws_behind_its_steps() {
    let runs_here = |name| cfg!(unix) || name != "command";
    for model in catalogue::LEARNERS
        .iter()
        .filter(|m| runs_here(m.entry.name))
    {
        let text = format!("{} {}", model.entry.name, model.test_grid);
        let grid = catalogue::model(&text).unwrap().grid().unwrap();
        assert!(
            grid.len() > 1 || model.entry.settings.len() <= 1 || model.entry.name == "command",
            "`{text}` needs several candidates, or their shared work is not tested"
        );
        let suite = Suite::new(grid.into_iter().map(|candidate| candidate.learner));
        assert_eq!((model.test_laws)(suite).run(), Ok(()), "{text}");
    }
}

#[test]
fn no_name_is_registered_twice() {
    let kinds: [Vec<_>; 5] = [
        catalogue::models().collect(),
        catalogue::steps().collect(),
        catalogue::splits().collect(),
        catalogue::searches().collect(),
        catalogue::metrics().collect(),
    ];
    for entries in kinds {
        let mut seen = HashSet::new();
        for entry in entries {
            assert!(seen.insert(entry.name), "{}", entry.name);
        }
    }
}

#[test]
fn every_listed_setting_is_read() {
    // A program's own settings are not ours to judge.
    for entry in catalogue::models().filter(|entry| entry.name != "command") {
        for setting in entry.settings {
            let text = format!("{} {}=nonsense", entry.name, setting.name);
            let message = catalogue::model(&text)
                .unwrap()
                .grid()
                .err()
                .expect(&text)
                .to_string();
            assert!(
                message.contains(setting.name) && message.contains("nonsense"),
                "{message}"
            );
        }
    }
}
