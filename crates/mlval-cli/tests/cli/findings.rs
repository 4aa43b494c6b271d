use serde_json::{Value, json};

use crate::command::{Folder, csv, number};

fn kinds(report: &Value) -> Vec<&str> {
    let findings = report["findings"].as_array().unwrap();
    findings
        .iter()
        .map(|f| f["kind"].as_str().unwrap())
        .collect()
}

/// A fair coin for each row.
fn coin(row: usize) -> u64 {
    (row as u64 + 1).pow(3).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 63
}

#[test]
fn applicants_names_are_memorised_and_the_findings_say_why() {
    let applicants = csv("name,hired", 500, |row| {
        format!("Applicant {row},{}", coin(row))
    });
    let folder = Folder::new().with("a.csv", applicants);
    folder.refuses("validate a.csv --target hired", "pass --keep name");

    let report = folder.json("validate a.csv --target hired --keep name --model tree");
    let accuracy = &report["models"][0]["scores"]["accuracy"];
    assert_eq!(number(&accuracy["train"]), 1.0);
    assert!(number(&accuracy["estimate"]) < 0.65);
    assert_eq!(
        kinds(&report),
        ["id-column", "no-better-than-baseline", "overfit"]
    );
    assert_eq!(report["findings"][2]["columns"], json!(["name"]));
}

#[test]
fn ids_are_left_out_but_dates_and_measurements_stay() {
    let line = |row: usize| {
        let size = (row as f64).sin();
        format!(
            "{row},P{row},2024-01-{:02},{}/01/2024,{size},{}",
            row + 1,
            row + 1,
            coin(row)
        )
    };
    let folder = Folder::new().with("a.csv", csv(",it's $id,iso,day,size,y", 30, line));
    let run = "validate a.csv --target y --model tree";
    let report = folder.json(run);
    assert_eq!(report["features"], json!(["iso", "day", "size"]));
    let finding = &report["findings"][0];
    assert_eq!(
        (&finding["kind"], &finding["columns"][1]),
        (&json!("id-column"), &json!("it's $id"))
    );

    let message = finding["message"].as_str().unwrap();
    let flags = &message[message.find("--keep").unwrap()..message.find(" brings").unwrap()];
    let kept = folder.json(&format!("{run} {flags}"));
    assert_eq!(kept["features"].as_array().unwrap().len(), 5);
    folder.refuses(
        &format!("{run} --keep size --drop size"),
        "name it only once",
    );
}

#[test]
fn a_clean_default_run_is_quiet() {
    assert!(
        !Folder::new()
            .text("validate demo:iris")
            .contains("Findings")
    );
}

#[test]
fn tune_and_score_have_findings_too() {
    let folder = Folder::new().with(
        "p.csv",
        csv("truth,said", 200, |row| format!("{},0", u8::from(row < 6))),
    );
    let tuned = folder.json("tune demo:diabetes --model 'knn k=1..3'");
    assert!(kinds(&tuned).contains(&"grid-edge"));
    let scored = folder.json("score p.csv --truth truth --pred said");
    assert_eq!(kinds(&scored), ["imbalance", "no-better-than-baseline"]);
}

#[test]
fn a_test_file_in_other_units_is_a_shift() {
    let file = |unit| {
        csv("size,y", 100, |row| {
            format!("{},{}", unit * (2.0 + (row as f64).sin()), coin(row))
        })
    };
    let folder = Folder::new()
        .with("m.csv", file(1.0))
        .with("cm.csv", file(100.0))
        .with("same.csv", file(1.0));
    let run = |test| {
        folder.json(&format!(
            "validate m.csv --target y --model tree --test {test}"
        ))
    };
    assert!(kinds(&run("cm.csv")).contains(&"shift"));
    assert!(!kinds(&run("same.csv")).contains(&"shift"));
}

#[test]
fn named_times_are_never_shuffled_in_silence() {
    let line = |row: usize| format!("{},{},{}.5", row * 7 % 50 / 2, row % 3, row * 7 % 50 / 2);
    let folder = Folder::new().with("a.csv", csv("day,x,y", 50, line));
    let run = |split: &str| {
        format!("validate a.csv --target y --time day --model tree --split '{split}'")
    };
    let has_finding = |split| kinds(&folder.json(&run(split))).contains(&"time-order");
    assert!(has_finding("kfold") && has_finding("holdout coin=true"));
    assert!(!has_finding("time") && !has_finding("holdout") && !has_finding("holdout valid=0.2"));
    // Days 0 to 19 have a mean of 10, which misses days 20 to 24 by 12.5 on average.
    let report = folder.json(&(run("holdout") + " --metric mae"));
    assert_eq!(
        number(&report["models"][1]["scores"]["mae"]["estimate"]),
        12.5
    );
}

#[test]
fn an_underfit_model_is_shown_a_better_one_from_its_table() {
    let text = Folder::new().json("validate demo:diabetes --model linear --model svm")["findings"]
        .to_string();
    assert!(text.contains("There is more to learn: linear"), "{text}");
}
