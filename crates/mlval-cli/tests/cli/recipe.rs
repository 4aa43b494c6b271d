use serde_json::json;

use crate::command::{Folder, csv, number};

const RARE: &str = "rare.csv --target y --split 'kfold k=4'";

/// One row in ten is positive, and they lie among the highest quarter of `x`.
fn folder() -> Folder {
    let line = |row: usize| {
        let positive = row >= 300 && row % 5 < 2;
        format!("{row},{},{}", ["a", "b", ""][row % 3], u8::from(positive))
    };
    Folder::new().with("rare.csv", csv("x,kind,y", 400, line))
}

#[test]
fn each_remedy_for_imbalance_raises_recall_and_spares_the_baseline() {
    let folder = folder();
    let recall = |settings: &str, flags: &str| {
        let result = folder.json(&format!(
            "validate {RARE} --metric f1 --metric recall --model 'tree depth=1 {settings}' {flags}"
        ));
        assert_eq!(result["models"][1]["scores"]["recall"]["estimate"], 0.0);
        number(&result["models"][0]["scores"]["recall"]["estimate"])
    };
    assert!(recall("", "") < 0.1);
    assert!(recall("class-weight=balanced", "") > 0.9);
    assert!(recall("class-weight=none,balanced", "") > 0.9);
    for flags in [
        "--step oversample",
        "--step undersample",
        "--step smote",
        "--tune-threshold",
    ] {
        assert!(recall("", flags) > 0.9, "{flags}");
    }
}

#[test]
fn the_output_says_what_ran() {
    let folder = folder();
    let flags =
        "--model knn --metric f1 --step 'smote k=3' --step poly --calibrate --tune-threshold";
    let result = folder.json(&format!("validate {RARE} {flags}"));
    assert_eq!(result["steps"], json!(["smote k=3", "poly"]));
    assert_eq!(result["calibration"], "sigmoid");
    assert_eq!(result["threshold_tuned_for"], "f1");
    assert_eq!(
        result["models"][0]["thresholds"].as_array().unwrap().len(),
        4
    );
    let text = folder.text(&format!("validate {RARE} {flags}"));
    assert!(
        text.contains("Steps:  smote k=3, then poly, then the model, then sigmoid"),
        "{text}"
    );
    assert!(text.contains("knn: the threshold was 0."), "{text}");
}

#[test]
fn a_step_is_tuned_like_any_setting() {
    // The class is the sign of a product, which one split can only find among the products.
    let line = |row: usize| {
        let (a, b) = ((row % 10) as f64 - 4.5, (row / 10) as f64 - 4.5);
        format!("{a},{b},{}", a * b > 0.0)
    };
    let folder = Folder::new().with("xor.csv", csv("a,b,y", 100, line));
    let tune = "tune xor.csv --target y --model 'tree depth=1' --step 'poly degree=1..3'";
    let result = folder.json(&format!("{tune} --tune-threshold"));
    assert_eq!(
        result["best"]["params"],
        json!({"depth": 1, "poly.degree": 2})
    );
    assert_eq!(result["honest"]["estimate"], 1.0);
    assert_eq!(result["threshold"], 0.5);
}

#[test]
fn too_few_rows_for_smote_names_the_fold() {
    let result = folder().json(&format!("validate {RARE} --model tree --step 'smote k=30'"));
    let failure = result["models"][0]["failure"].as_str().unwrap();
    for part in ["fold 1 of 4", "class `1`", "the largest usable k is 29"] {
        assert!(failure.contains(part), "{failure}");
    }
}

#[test]
fn what_cannot_work_is_refused() {
    let folder = Folder::new();
    for (arguments, expected) in [
        ("demo:diabetes --step smote", "the step smote needs classes"),
        (
            "demo:diabetes --step poly --step undersample",
            "the step undersample needs classes",
        ),
        (
            "demo:diabetes --model 'tree class-weight=none,balanced'",
            "balanced needs classes",
        ),
        (
            "demo:diabetes --calibrate isotonic",
            "--calibrate needs classes",
        ),
        (
            "demo:iris --tune-threshold",
            "needs two classes, but the task is multiclass",
        ),
        (
            "demo:breast-cancer --tune-threshold --metric roc-auc",
            "no threshold changes",
        ),
        ("demo:iris --step smot", "Did you mean `smote`?"),
        (
            "demo:iris --step 'poly degree=0'",
            "degree must be at least 1",
        ),
        (
            "demo:iris --model 'knn class_weight=balanced'",
            "Did you mean `class-weight`?",
        ),
        (
            "demo:breast-cancer --step 'poly degree=8'",
            "GiB; lower the degree",
        ),
        (
            "demo:breast-cancer --step 'poly degree=8,9' --calibrate",
            "GiB; lower the degree",
        ),
    ] {
        folder.refuses(&format!("validate {arguments}"), expected);
        folder.refuses(&format!("tune {arguments}"), expected);
    }
}
