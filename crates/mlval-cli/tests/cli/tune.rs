use serde_json::json;

use crate::command::{Folder, number};

#[test]
fn the_winner_comes_with_an_honest_score() {
    let result =
        Folder::new().json("tune demo:diabetes --model 'knn k=1..20' --model 'tree depth=2,3'");
    let candidates = result["candidates"].as_array().unwrap();
    assert_eq!(candidates.len(), 22);
    assert_eq!(
        (&candidates[4]["model"], &candidates[4]["params"]),
        (&json!("knn"), &json!({"k": 5}))
    );
    let lowest = candidates
        .iter()
        .map(|c| number(&c["estimate"]))
        .fold(f64::MAX, f64::min);
    assert_eq!(number(&result["best"]["estimate"]), lowest);
    let honest = &result["honest"];
    assert!(number(&honest["low"]) < number(&honest["estimate"]));
    assert!(number(&honest["high"]) < number(&result["baseline"]["estimate"]));
}

#[test]
fn only_a_search_with_no_scores_is_an_error() {
    let folder = Folder::new();
    assert_eq!(
        folder.json("tune demo:iris --model 'knn k=3,900'")["best"]["params"],
        json!({"k": 3})
    );
    assert!(
        folder
            .text("tune demo:iris --model 'knn k=3'")
            .contains("Winner: knn k=3")
    );
    folder.refuses(
        "tune demo:iris --model 'knn k=800,900'",
        "no candidate has a score",
    );
    folder.refuses("tune demo:iris --model baseline", "nothing to tune");
}

#[test]
fn each_search_gets_the_honest_score_that_suits_it() {
    let tune = |flags: &str| {
        Folder::new().json(&format!(
            "tune demo:wine --model 'knn k=1..60' --model 'tree depth=1..4' {flags}"
        ))
    };
    for (flags, candidates, method) in [
        ("--search 'random trials=7'", 7, "resampled rows"),
        (
            "--search 'tpe trials=12' --split 'kfold k=3'",
            12,
            "inside each fold",
        ),
        ("--inner 'kfold k=2'", 64, "inside each fold"),
        ("--split 'holdout valid=0.2'", 64, "never saw"),
    ] {
        let result = tune(flags);
        assert_eq!(result["candidates"].as_array().unwrap().len(), candidates);
        assert!(
            result["honest_method"].as_str().unwrap().contains(method),
            "{flags}"
        );
        assert!(number(&result["honest"]["estimate"]) > 0.85);
    }
    let k = |flags| number(&tune(flags)["best"]["params"]["k"]);
    assert!(k("--choose one-se") > k("--choose best"));
}

#[test]
fn a_space_too_large_for_a_grid_can_be_sampled() {
    let arguments = "tune demo:iris --model 'tree depth=1..1000 min-leaf=1..1000'";
    Folder::new().refuses(arguments, "search at random");
    assert!(
        Folder::new()
            .text(&format!("{arguments} --search random"))
            .contains("and 42 more")
    );
    Folder::new().refuses("validate demo:iris --search tep", "`tpe`");
}
