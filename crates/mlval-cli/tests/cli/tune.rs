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
