use mlval_core::conformance::Suite;
use mlval_run::catalogue;

/// The grid that tests a model's shared work. A new model fails here until it has one.
fn suite(name: &str) -> Suite {
    let grid = |settings: &str| {
        let candidates = catalogue::model(&format!("{name} {settings}"))
            .unwrap()
            .grid()
            .unwrap();
        Suite::new(candidates.into_iter().map(|candidate| candidate.learner))
    };
    match name {
        "baseline" => grid("").weights_are_counts(),
        "tree" => grid("depth=1,3,none min-leaf=1,4"),
        "knn" => grid("k=1,4,9 weights=uniform,distance"),
        "linear" => grid("alpha=0.1,1,10 l1=0,0.5,1")
            .shortcut_tolerance(1e-5)
            .weights_are_counts(),
        "forest" => grid("trees=3,10 depth=2,none"),
        "boost" => grid("rounds=3,12 depth=2,4"),
        "svm" => grid("c=0.5,4 gamma=scale,0.05 kernel=rbf,linear").shortcut_tolerance(2e-2),
        "mlp" => grid("hidden=12,8x5 epochs=2,9 rate=0.02"),
        "command" => grid("run='sh tests/run/baseline.sh'"),
        "linfa-tree" => grid("depth=1,2").not_repeatable(),
        "linfa-svm" => grid("c=1,10"),
        "linfa-knn" => grid("k=1,5"),
        _ => panic!("{name} has no conformance grid"),
    }
}

#[test]
fn every_model_keeps_the_laws_behind_its_steps() {
    for entry in catalogue::models().filter(|entry| cfg!(unix) || entry.name != "command") {
        let verdict = suite(entry.name).run();
        assert_eq!(verdict, Ok(()), "{}", entry.name);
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
