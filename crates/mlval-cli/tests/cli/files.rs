//! `mlval split`, `--test`, `--predictions` and `--population`.

use serde_json::Value;

use crate::command::{Folder, csv, number};

const HEADER: &str = "code,x,patient,day,w,two,three,amount";
const TREE: &str = "--model 'tree depth=2' --drop code";

/// Row 5 has no targets.
fn visits(rows: usize, first: usize) -> String {
    csv(HEADER, rows, |row| {
        let row = row + first;
        let x = row * 37 % 50;
        let noisy = x + row * 11 % 19;
        let (two, three) = (["-no", "=yes"][noisy / 45], ["a", "a_b", "@c"][noisy / 23]);
        let targets = if row == 4 {
            ",,".to_owned()
        } else {
            format!("{two},{three},{noisy}.5")
        };
        format!(
            "{row:04},{x}.50,p{},{},{},{targets}",
            row / 3,
            row / 2,
            1 + row % 3
        )
    })
}

fn folder() -> Folder {
    Folder::new()
        .with("in.csv", visits(90, 0))
        .with("test.csv", visits(40, 90))
}

fn lines(folder: &Folder, name: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(folder.0.path().join(name)).unwrap();
    text.lines()
        .map(|line| line.split(',').map(str::to_owned).collect())
        .collect()
}

fn estimate(score: &Value) -> f64 {
    number(&score["estimate"])
}

#[test]
fn a_written_fold_column_gives_the_same_result() {
    let folder = folder();
    for (roles, split) in [
        ("--target two --group patient", "kfold k=4"),
        ("--target amount --drop patient", "kfold k=3 stratify=true"),
        ("--target three --group patient", "loo"),
    ] {
        folder.text(&format!(
            "split in.csv --out out.csv {roles} --split '{split}' --seed 3"
        ));
        let run = |file, split| {
            folder.json(&format!(
                "validate {file} {roles} {TREE} --split '{split}' --seed 3"
            ))
        };
        let (direct, again) = (run("in.csv", split), run("out.csv", "column name=fold"));
        assert_eq!(direct["models"], again["models"]);
        assert_eq!(direct["features"], again["features"]);
    }
    let out = lines(&folder, "out.csv");
    assert_eq!(out[1].join(","), "0000,0.50,p0,0,1,'-no',a,0.5,1");
    assert_eq!((out.len(), &*out[0][8], &*out[5][8]), (91, "fold", ""));
}

#[test]
fn other_schemes_list_the_role_of_each_row() {
    let folder = folder();
    for (split, counts) in [
        ("holdout test=0.2 valid=0.1", [63, 9, 18]),
        ("kfold k=3 repeats=2", [360, 0, 180]),
        ("subsample repeats=3 test=0.1", [243, 0, 27]),
        ("time k=2 horizon=10 window=5", [10, 0, 20]),
    ] {
        folder.text(&format!("split in.csv --out out.csv --split '{split}'"));
        let out = lines(&folder, "out.csv");
        assert_eq!(out[0], ["split", "row", "role"]);
        let count = |role| out.iter().filter(|line| line[2] == role).count();
        assert_eq!(["train", "valid", "test"].map(count), counts, "{split}");
    }
    assert_eq!(
        lines(&folder, "out.csv").pop().unwrap(),
        ["2", "90", "test"]
    );
    folder.text("split in.csv --out out.csv --target two --split 'bootstrap repeats=3'");
    let out = lines(&folder, "out.csv");
    assert_eq!(out.iter().filter(|line| line[2] == "train").count(), 3 * 89);
    assert!(out.iter().all(|line| line[1] != "5"));
}

#[test]
fn a_population_is_matched_by_weights_or_by_a_sample() {
    let folder = folder();
    let shares = "--target three --population 'w 1=0.6 2=0.3 3=0.1'";
    folder.text(&format!("split in.csv --out out.csv {shares} --sample 40"));
    let out = lines(&folder, "out.csv");
    assert_eq!(
        ["1", "2", "3"].map(|w| out.iter().filter(|line| line[4] == w).count()),
        [24, 12, 4]
    );
    let models = |file: &str, flags: &str| {
        folder.json(&format!("validate {file} {TREE} --drop patient {flags}"))["models"].take()
    };
    let written = "--target three --split 'column name=fold'";
    assert_eq!(
        models("in.csv", &format!("{shares} --sample 40")),
        models("out.csv", written)
    );

    folder.text(&format!("split in.csv --out out.csv {shares}"));
    assert!(
        (lines(&folder, "out.csv")[1][9].parse::<f64>().unwrap() - 0.6 * 89.0 / 30.0).abs() < 1e-12
    );
    assert_eq!(
        models("in.csv", shares),
        models("out.csv", &format!("{written} --weight last"))
    );
}

#[test]
fn the_printed_command_scores_the_predictions_as_the_run_did() {
    let folder = folder();
    for (flags, metric) in [
        ("--target two --model knn", "brier"),
        (
            "--target two --model knn --group patient --weight w",
            "accuracy",
        ),
        ("--target three --model knn", "f1"),
        ("--target three", "brier"),
        ("--target amount --model knn --weight w", "rmse"),
    ] {
        let run = format!(
            "validate in.csv {TREE} {flags} --split 'holdout test=0.5' --metric {metric} --predictions 'o o f.csv'"
        );
        let report = folder.json(&run);
        let notes = report["notes"].as_array().unwrap().iter();
        let mut commands =
            notes.filter_map(|note| Some(note.as_str()?.split_once("with: mlval ")?.1));
        let command = if metric == "brier" {
            commands.next_back()
        } else {
            commands.next()
        };
        let audit = folder.json(&format!("{} --metric {metric}", command.unwrap()));
        let own = |model: usize| estimate(&report["models"][model]["scores"][metric]);
        assert!(
            (estimate(&audit["scores"][metric]) - own(0)).abs() < 1e-12,
            "{flags}"
        );
        assert_eq!(audit["task"], report["task"]);
        if flags.contains("knn") {
            assert!(
                (estimate(&audit["models"]["knn"]) - own(1)).abs() < 1e-12,
                "{flags}"
            );
        }
    }
}

#[test]
fn each_model_of_many_classes_gets_a_command_for_its_probabilities() {
    let folder = Folder::new();
    let models = "--model 'tree depth=2' --model knn --model linear";
    let report = folder.json(&format!(
        "validate demo:iris {models} --split holdout --metric brier --predictions p.csv"
    ));
    let notes = report["notes"].as_array().unwrap();
    assert_eq!(notes.len(), 4, "{notes:?}");
    for (note, model) in notes[1..].iter().zip(report["models"].as_array().unwrap()) {
        let (_, command) = note.as_str().unwrap().split_once("with: mlval ").unwrap();
        let audit = folder.json(&format!("{command} --metric brier"));
        let [audited, own] = [&audit, model].map(|of| estimate(&of["scores"]["brier"]));
        assert!((audited - own).abs() < 1e-12, "{command}");
    }
}

#[test]
fn predictions_name_their_source_rows_and_a_winner_is_flattered() {
    let folder = folder();
    let report = folder.json("tune in.csv --target amount --model 'tree depth=1..3' --split 'kfold k=3 repeats=2' --predictions p.csv");
    let notes = report["notes"].to_string();
    assert!(
        notes.contains("flatter") && notes.contains("--group row"),
        "{notes}"
    );
    let (input, out) = (lines(&folder, "in.csv"), lines(&folder, "p.csv"));
    assert_eq!((out.len(), &*out[178][1]), (179, "6"));
    assert!(
        out[1..]
            .iter()
            .all(|line| input[line[0].parse::<usize>().unwrap()][7] == line[2])
    );
}

#[test]
fn a_test_file_is_scored_after_a_fit_on_all_rows() {
    let folder = folder()
        .with("a.csv", "x,y\n1,1.5\n2,2.5\n3,3.5\n4,8.5\n")
        .with("b.csv", "y,x\n14,1\n24,1\n9,4\n");
    let flags = "a.csv --target y --test b.csv --metric mae --split loo";
    let report = folder.json(&format!("validate {flags} --model 'knn k=1'"));
    let test = |model: usize| &report["models"][model]["scores"]["mae"]["test"];
    assert_eq!(
        [estimate(test(0)), estimate(test(1))],
        [35.5 / 3.0, 35.0 / 3.0]
    );
    assert_eq!(
        &folder.json(&format!("tune {flags} --model 'knn k=1'"))["test"],
        test(0)
    );
    assert!(
        folder
            .text(&format!("validate {flags} --model tree"))
            .contains("on the test set")
    );

    let overlap = folder.json(&format!(
        "validate in.csv --target two --group patient {TREE} --test ./in.csv"
    ));
    assert!(
        overlap["notes"]
            .to_string()
            .contains("89 of 89 rows are in a group")
    );
}

#[test]
fn the_bootstrap_estimate_reaches_validate_and_searches() {
    let folder = folder();
    let flags = |estimate| {
        format!(
            "in.csv --target amount --model 'knn k=1' --split 'bootstrap repeats=10 estimate={estimate}'"
        )
    };
    let score = |name| {
        estimate(&folder.json(&format!("validate {}", flags(name)))["models"][0]["scores"]["rmse"])
    };
    let [out_of_bag, blend, plus] = ["oob", ".632", ".632+"].map(score);
    assert!((blend - 0.632 * out_of_bag).abs() < 1e-9 && blend < plus && plus < out_of_bag);
    assert_eq!(
        estimate(&folder.json(&format!("tune {}", flags("632+")))["best"]),
        plus
    );
}

#[test]
fn mistakes_are_refused_with_their_remedy() {
    let folder = folder().with("folded.csv", "x,fold\n1,1\n2,2\n");
    for (arguments, expected) in [
        ("split in.csv --out ./in.csv", "is the input"),
        (
            "split folded.csv --out o.csv",
            "has a column `fold` already",
        ),
        (
            "split in.csv --out o.csv --time day --group w",
            "--group without --time",
        ),
        (
            "split in.csv --out o.csv --population 'w 1=0.5 2=0.4'",
            "add up to 0.9",
        ),
        (
            "split in.csv --out o.csv --population 'w 1=0.5 2=0.5'",
            "`3` on line 4",
        ),
        (
            "split in.csv --out o.csv --population 'w 1=0.5 2=0 3=0 4=0.5'",
            "`4` has a share of 0.5 but no rows",
        ),
        ("split in.csv --out o.csv --sample 5", "needs the shares"),
        (
            "validate in.csv --target two --test test.csv --predictions test.csv",
            "is the input",
        ),
        (
            "validate absent.csv --predictions none/o.csv",
            "cannot write it",
        ),
        (
            "validate in.csv --target two --test folded.csv",
            "lacks the column `two`",
        ),
        (
            "tune in.csv --target two --time day --split kfold --inner kfold",
            "--inner 'time k=5'",
        ),
        (
            "tune in.csv --target two --split time --inner loo",
            "--inner 'time k=5'",
        ),
    ] {
        folder.refuses(arguments, expected);
    }
    assert!(!folder.0.path().join("o.csv").exists());
}

#[test]
fn codes_that_are_equal_as_numbers_stay_apart_from_the_file_to_its_audit() {
    let row = |row: usize| format!("{row},{}", ["01", "1.1", "1.10"][row * 7 % 11 % 3]);
    let folder = Folder::new().with("f.csv", csv("x,y", 60, row));
    let flags = "--target y --categorical y --model tree --predictions p.csv";
    let notes = folder.json(&format!("validate f.csv {flags}"))["notes"].clone();
    let mut notes = notes
        .as_array()
        .unwrap()
        .iter()
        .filter_map(|note| note.as_str());
    let (_, command) = notes
        .rfind(|note| note.contains("--score"))
        .unwrap()
        .split_once(": mlval ")
        .unwrap();
    assert_eq!(
        folder.json(command)["confusion"]["labels"],
        serde_json::json!(["01", "1.1", "1.10"])
    );
}
