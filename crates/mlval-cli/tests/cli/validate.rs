use serde_json::json;

use crate::command::{Folder, csv, number};

#[test]
fn the_main_job_prints_one_short_table() {
    let text = Folder::new().text("validate demo:breast-cancer");
    for expected in [
        "569 rows",
        "positive class 'malignant'",
        "95% interval",
        "on training rows",
        "baseline",
    ] {
        assert!(text.contains(expected), "{text}");
    }
    assert!(text.lines().count() <= 24, "{text}");
}

#[test]
fn json_lists_the_models_as_given_with_the_baseline_last() {
    let result = Folder::new()
        .json("validate demo:wine --model baseline --model 'knn k=5' --model tree --metric f1");
    assert_eq!(
        (&result["format"], &result["task"], &result["rows"]),
        (&json!(1), &json!("multiclass"), &json!(178))
    );
    let models = result["models"].as_array().unwrap();
    let names: Vec<_> = models.iter().map(|model| &model["name"]).collect();
    assert_eq!(names, ["knn k=5", "tree", "baseline"]);
    let (knn, tree) = (&models[0]["scores"]["f1"], &models[1]["scores"]["f1"]);
    assert!(
        number(&knn["low"]) < number(&knn["estimate"])
            && number(&knn["estimate"]) < number(&knn["high"])
    );
    assert_eq!(
        (
            knn["folds"].as_array().unwrap().len(),
            number(&tree["train"])
        ),
        (10, 1.0)
    );
    let first = &result["comparisons"][0];
    assert_eq!(
        (&first["a"], &first["b"]),
        (&json!("knn k=5"), &json!("tree"))
    );
    assert_eq!(
        number(&first["difference"]),
        number(&knn["estimate"]) - number(&tree["estimate"])
    );
}

#[test]
fn a_seed_fixes_the_result_on_any_number_of_threads() {
    let run = |flags: &str| {
        let mut result = Folder::new().json(&format!(
            "validate demo:penguins --model 'tree depth=1..4' --model knn {flags}"
        ));
        result["seconds"].take();
        result
    };
    assert_eq!(run("--threads 1"), run("--threads 3"));
    assert_ne!(run("--seed 1")["models"], run("--seed 2")["models"]);
}

#[test]
fn a_failed_fit_is_reported_and_the_others_are_kept() {
    let arguments = "validate demo:iris --model 'knn k=140' --model tree";
    let result = Folder::new().json(arguments);
    assert!(result["models"][0]["scores"]["accuracy"]["estimate"].is_null());
    assert!(number(&result["models"][1]["scores"]["accuracy"]["estimate"]) > 0.9);
    assert!(
        Folder::new()
            .text(arguments)
            .contains("knn k=140 failed on fold 1 of 10")
    );
}

#[test]
fn an_undefined_score_has_a_reason() {
    let result =
        Folder::new().json("validate demo:breast-cancer --model baseline --metric precision");
    let score = &result["models"][0]["scores"]["precision"];
    assert!(score["estimate"].is_null() && score["reason"].is_string());
}

#[test]
fn columns_with_roles_are_not_features_and_weights_reach_the_score() {
    let line = |row: usize| format!("{row},{},{},{}", row % 3 / 2, [1, 1, 8][row % 3], row / 3);
    let folder = Folder::new().with("data.csv", csv("x,y,w,part", 6, line));
    let result = folder.json(
        "validate data.csv --target y --weight w --split 'column name=part' --model baseline",
    );
    assert_eq!(result["features"], json!(["x"]));
    assert_eq!(
        result["models"][0]["scores"]["accuracy"]["folds"],
        json!([0.8, 0.8])
    );
}

#[test]
fn grouping_stops_a_model_from_recognising_subjects() {
    let line = |row: usize| format!("{},s{},{}", row / 5, row / 5, row / 5 % 2);
    let folder = Folder::new().with("visits.csv", csv("height,subject,y", 200, line));
    let accuracy = |flags: &str| {
        let result = folder.json(&format!(
            "validate visits.csv --target y --model 'knn k=1' {flags}"
        ));
        number(&result["models"][0]["scores"]["accuracy"]["estimate"])
    };
    assert!(accuracy("--drop subject") > 0.95 && accuracy("--group subject") < 0.5);
}

#[test]
fn text_from_a_file_cannot_steer_the_terminal() {
    let line = |row: usize| format!("{row},{}", ["\u{1b}[2Jrare", "common", "common"][row % 3]);
    let text = Folder::new()
        .with("data.csv", csv("x,y", 30, line))
        .text("validate data.csv --target y --model tree");
    assert!(
        text.contains("[2Jrare") && !text.contains('\u{1b}'),
        "{text}"
    );
}

#[test]
fn a_small_error_keeps_its_digits_beside_a_large_one() {
    let rows = crate::command::csv("x,y", 100, |row| {
        format!("{row},{}", 70 * row + row * 7 % 20)
    });
    let folder = Folder::new().with("line.csv", rows);
    for command in ["validate", "tune"] {
        let run = format!("{command} line.csv --target y --model 'linear alpha=0'");
        let report = folder.json(&run);
        let score = match command {
            "tune" => &report["honest"],
            _ => &report["models"][0]["scores"]["rmse"],
        };
        let [low, high] = ["low", "high"].map(|end| number(&score[end]));
        let text = folder.text(&run);
        assert!(
            high < 10.0 && text.contains(&format!("{low:.2} to {high:.2}")),
            "{text}"
        );
    }
}
