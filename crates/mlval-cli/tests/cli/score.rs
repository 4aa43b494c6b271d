use serde_json::{Value, json};

use crate::command::{Folder, csv, number};

const HOSPITAL: &str = "score demo:hospital --truth truth --positive cancer --score score";

fn fixture() -> Folder {
    Folder::new().with("f.csv", include_str!("../fixtures/score.csv"))
}

/// The exit status and the result.
fn judged(folder: &Folder, arguments: &str) -> (i32, Value) {
    let output = folder.run(&format!("{arguments} --json"));
    (
        output.status.code().unwrap(),
        serde_json::from_slice(&output.stdout).unwrap(),
    )
}

#[test]
fn results_match_scipy_statsmodels_and_scikit_learn() {
    let reference: Value = serde_json::from_str(include_str!("../fixtures/score.json")).unwrap();
    for (flags, values) in reference.as_object().unwrap() {
        let result = fixture().json(&format!("score f.csv {flags}"));
        for (path, expected) in values.as_object().unwrap() {
            let value = number(result.pointer(path).unwrap());
            assert!(
                (value - number(expected)).abs() < 1e-10,
                "{flags}: {path} is {value}"
            );
        }
    }
}

#[test]
fn the_status_is_1_unless_claims_are_supported_overall_and_refuted_nowhere() {
    for (flags, status, verdict) in [
        ("--claim 'accuracy>=0.985'", 0, "supported"),
        ("--claim 'accuracy >= 98.5%' --by subgroup", 1, "supported"),
        ("--claim 'accuracy>0.95' --by subgroup", 0, "supported"),
        ("--claim 'accuracy>=99%'", 1, "inconclusive"),
        ("--claim 'recall>=0.9'", 1, "refuted"),
        ("--claim 'cost fp=1 fn=5<=0.1'", 0, "supported"),
    ] {
        let (code, result) = judged(&Folder::new(), &format!("{HOSPITAL} {flags}"));
        assert_eq!(
            (code, &result["claims"][0]["verdict"]),
            (status, &json!(verdict)),
            "{flags}"
        );
    }
}

#[test]
fn scores_that_are_no_probabilities_get_no_threshold_unless_given_one() {
    let folder = Folder::new().with("f.csv", "y,s\n0,-3\n0,2\n1,2\n1,7\n");
    let ranked = folder.json("score f.csv --truth y --score s");
    assert!(ranked["confusion"].is_null() && ranked["scores"]["accuracy"].is_null());
    assert_eq!(ranked["scores"]["roc-auc"]["estimate"], 0.875);
    assert!(
        folder
            .text("score f.csv --truth y --score s")
            .contains("--threshold")
    );
    folder.refuses(
        "score f.csv --truth y --score s --claim 'f1>0.5'",
        "--threshold",
    );
    let cut = folder.json("score f.csv --truth y --score s --threshold 2");
    assert_eq!(cut["confusion"]["counts"], json!([[1, 1], [0, 2]]));
}

#[test]
fn odd_classes_and_gaps_are_scored_or_refused() {
    let folder = Folder::new().with(
        "f.csv",
        "one,y,s,p,gap,yes\n0,a,0.1,a,a,1\n0,b,0.7,c,,0\n,,,d,,\n0,b,0.2,b,b,1\n",
    );
    let one = folder.json("score f.csv --truth one --score s");
    assert_eq!(
        (&one["rows"], &one["rows_without_target"]),
        (&json!(3), &json!(1))
    );
    assert_eq!(one["confusion"]["counts"], json!([[2, 1], [0, 0]]));
    assert!(one["scores"]["roc-auc"]["estimate"].is_null());
    assert_eq!(
        folder.json("score f.csv --truth y --pred p")["confusion"]["labels"],
        json!(["a", "b", "c"])
    );
    folder.refuses("score f.csv --truth y --pred gap", "line 3");
    folder.refuses("score f.csv --truth y --pred yes", "share no label");
    folder.refuses("score f.csv --truth y --pred p --positive b", "add `c`");
    folder.refuses("score f.csv --truth one --pred s", "--score");
}

#[test]
fn mistakes_name_their_remedy() {
    for (flags, expected) in [
        ("--truth truth", "--pred"),
        ("--truth truth --score risk", "--positive"),
        (
            "--truth kind --score p_ant --score p_bee",
            "`fly` has no column",
        ),
        (
            "--truth kind --score p_ant --score p_bee --score risk",
            "named after no class",
        ),
        ("--truth truth --pred a --claim 'accuracy>=99'", "write 99%"),
        ("--truth truth --pred a --claim accuracy", "in quotes"),
        ("--truth truth --pred a --metric roc-auc", "--score"),
        ("--truth truth --pred a --prevalence 2", "between 0 and 1"),
        (
            "--truth visits --pred forecast --prevalence 0.1",
            "two classes",
        ),
        (
            "--truth truth --pred a --threshold 0.5",
            "--pred gives them",
        ),
    ] {
        fixture().refuses(&format!("score f.csv {flags}"), expected);
    }
}

#[test]
fn training_rows_are_matched_on_what_identifies_them() {
    let test = csv("n,id,ward,y,p", 40, |row| {
        format!(
            "{row},{},{},{},{}",
            100 + row,
            row % 3,
            row % 2,
            row % 2 * usize::from(row < 10)
        )
    });
    let train = csv("y,n,id,p", 10, |row| {
        format!("{},{row},{}.0,9", (9 - row) % 2, 109 - row)
    });
    let folder = Folder::new()
        .with("f.csv", test)
        .with("t.csv", train)
        .with("vague.csv", "y,ward\n1,2\n");
    let overlap = &folder.json("score f.csv --truth y --pred p --train t.csv")["overlap"];
    assert_eq!(
        (&overlap["rows"], &overlap["columns"]),
        (&json!(10), &json!(["id", "y"]))
    );
    assert_eq!(overlap["scores"]["accuracy"]["estimate"], 0.5);
    folder.refuses(
        "score f.csv --truth y --pred p --train vague.csv",
        "cannot identify a row",
    );
}

#[test]
fn groups_widen_the_interval_and_many_subgroups_keep_the_text_short() {
    let rows = csv("id,who,y,p", 1500, |row| {
        format!(
            "{row},{},{},{}",
            row / 50,
            row % 2,
            (row + usize::from(row < 300)) % 2
        )
    });
    let folder = Folder::new().with("f.csv", rows);
    let command = "score f.csv --truth y --pred p --metric accuracy";
    let low =
        |flags| number(&folder.json(&format!("{command} {flags}"))["scores"]["accuracy"]["low"]);
    assert!(low("--group who") < low("") - 0.1);
    assert!(
        folder
            .text(&format!("{command} --by id --claim 'accuracy>0.5'"))
            .lines()
            .count()
            < 50
    );
}

#[test]
fn the_seed_fixes_the_result_on_any_number_of_threads() {
    let scores = |flags| {
        fixture().json(&format!(
            "score f.csv --truth visits --pred forecast --by kind {flags}"
        ))["groups"]
            .take()
    };
    assert_eq!(scores("--threads 1"), scores("--threads 3"));
    assert_ne!(scores("--seed 1"), scores("--seed 2"));
}

#[test]
fn a_class_with_scores_but_no_row_keeps_its_column() {
    let probabilities = "a,.7,.2,.1\nb,.2,.7,.1\na,.2,.2,.6\nb,.1,.8,.1\n";
    let margins = "a,7,2,1\nb,2,7,1\na,2,2,6\nb,1,8,1\n";
    for (prefix, rows) in [
        ("", probabilities),
        ("p_", probabilities),
        ("net_", probabilities),
        ("p_", margins),
        ("svm c=1 score:", margins),
    ] {
        let names = ["a", "b", "c"].map(|class| format!("{prefix}{class}"));
        let folder = Folder::new().with("f.csv", format!("t,{}\n{rows}", names.join(",")));
        let flags = names.map(|name| format!("--score '{name}'")).join(" ");
        let result = folder.json(&format!("score f.csv --truth t {flags}"));
        assert_eq!(
            result["confusion"]["labels"],
            json!(["a", "b", "c"]),
            "{prefix}"
        );
        assert_eq!(number(&result["confusion"]["counts"][0][2]), 1.0);
    }
}

#[test]
fn numbered_models_are_not_taken_for_classes() {
    let text = "t,m_0,m_1,m_2\n0,.1,.2,.3\n1,.9,.8,.7\n0,.2,.6,.1\n1,.7,.4,.9\n";
    let flags = "score f.csv --truth t --score m_0 --score m_1 --score m_2";
    let result = Folder::new().with("f.csv", text).json(flags);
    assert_eq!(result["comparisons"].as_array().unwrap().len(), 3);
}

#[test]
fn errors_that_overflow_leave_scores_undefined_with_a_remedy() {
    let folder = Folder::new().with("f.csv", "t,p\n1.7e308,-1.7e308\n3,4.5\n5.5,1\n");
    let result = folder.json("score f.csv --truth t --pred p");
    assert!(
        result["scores"]["mae"]["reason"]
            .as_str()
            .unwrap()
            .contains("rescale")
    );
}

#[test]
fn row_numbers_are_no_id_even_where_rows_lack_a_truth() {
    let folder = Folder::new()
        .with(
            "f.csv",
            "n,x,t,p\n1,1.5,a,a\n2,2.5,,a\n3,3.5,b,b\n4,4.5,a,b\n",
        )
        .with("train.csv", "n,x,t\n1,3.5,b\n2,9.5,a\n");
    let result = folder.json("score f.csv --truth t --pred p --train train.csv");
    assert_eq!(result["overlap"]["columns"], json!(["x", "t"]));
    assert_eq!(result["overlap"]["rows"], json!(1));
}
