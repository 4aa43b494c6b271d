//! The `command` model, with shell scripts as the outside programs.
#![cfg(unix)]

use serde_json::json;

use crate::command::{Folder, csv, number};

/// Answers with the first feature, times the setting `factor`.
const SCALES: &str = r#"factor=$(sed -n 's/.*"factor": \([0-9.]*\).*/\1/p' "$1/job.json")
awk -F, -v f="$factor" 'NR == 1 { print "prediction"; next } { print $1 * f }' "$1/test_x.csv" > "$1/predictions.csv""#;

fn with_program(script: &str) -> Folder {
    let line = |row: usize| format!("{row},{},{}", 3000 + 3 * row, row % 2);
    Folder::new()
        .with("data.csv", csv("x,y,odd", 40, line))
        .with("my model.sh", script)
}

fn arguments(command: &str, settings: &str) -> String {
    format!(
        r#"{command} --split 'kfold k=2' --model "command run=\"sh 'my model.sh'\" {settings}""#
    )
}

#[test]
fn its_settings_are_searched() {
    let folder = with_program(SCALES).with(
        "data.csv",
        csv("x,y", 40, |row| format!("{row},{}", 3 * row)),
    );
    let result = folder.json(&arguments("tune data.csv --target y", "factor=1..4"));
    assert_eq!(
        (
            &result["best"]["params"]["factor"],
            number(&result["best"]["estimate"])
        ),
        (&json!(3), 0.0)
    );
}

#[test]
fn it_runs_once_per_fold_and_never_sees_a_held_out_target() {
    let folder = with_program(&format!("cat \"$1\"/*.csv > \"seen.$$\"\n{SCALES}"));
    folder.json(&arguments("validate data.csv --target y", "factor=1"));
    let files = std::fs::read_dir(folder.0.path())
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let seen = files.filter(|path| path.file_stem().unwrap() == "seen");
    let targets = |path| {
        let text = std::fs::read_to_string(path).unwrap();
        text.split([',', '\n'])
            .filter(|cell| cell.parse().is_ok_and(|v: f64| v >= 3000.0))
            .count()
    };
    assert_eq!(seen.map(targets).collect::<Vec<_>>(), [20, 20]);
}

#[test]
fn probabilities_are_matched_to_classes_by_name() {
    let script = r#"awk -F, 'NR == 1 { print "p1,p0"; next } { print $1 % 2 ? "0.9,0.1" : "0.1,0.9" }' "$1/test_x.csv" > "$1/predictions.csv""#;
    let result = with_program(script).json(&arguments(
        "validate data.csv --target odd --metric brier",
        "",
    ));
    assert!((number(&result["models"][0]["scores"]["brier"]["estimate"]) - 0.01).abs() < 1e-12);
}

#[test]
fn each_fault_is_a_failed_fit_with_the_end_of_standard_error() {
    let every_row = |header: &str, row: &str| {
        format!(r#"sed '1s/.*/{header}/; 2,$s/.*/{row}/' "$1/test_x.csv" > "$1/predictions.csv""#)
    };
    for (script, expected) in [
        ("exit 3".to_owned(), "exit status: 3"),
        ("kill -9 $$".to_owned(), "signal: 9"),
        ("exec sleep 600".to_owned(), "timeout of 2s"),
        ("true".to_owned(), "did not write it"),
        (
            r#"printf 'prediction\n1\n' > "$1/predictions.csv""#.to_owned(),
            "has 1 rows",
        ),
        (every_row("prediction", "NaN"), "not a number"),
        (every_row("prediction", "2"), "the classes are 0 to 1"),
        (every_row("p1", "0.7"), "adding up to 1"),
        (every_row("answer", "1"), "a column `answer`"),
    ] {
        let folder = with_program(&format!("seq 100000 >&2; echo last words >&2\n{script}"));
        let result = folder.json(&arguments(
            "validate data.csv --target odd --model tree",
            "timeout=2",
        ));
        let failure = result["models"][1]["failure"].as_str().unwrap();
        assert!(
            failure.contains(expected) && failure.ends_with("100000 | last words"),
            "{failure}"
        );
        assert!(result["models"][0]["scores"]["accuracy"]["estimate"].is_number());
    }
}

#[test]
fn no_shell_reads_the_command() {
    let folder = Folder::new();
    let text = folder.text(r#"validate demo:iris --model "command run='true; touch made'""#);
    assert!(
        text.contains("cannot start `true;`") && !folder.0.path().join("made").exists(),
        "{text}"
    );
    folder.refuses("validate demo:iris --model command", "needs a program");
    folder.refuses(
        "validate demo:iris --model 'command run=true timeout=-1'",
        "above 0",
    );
}
