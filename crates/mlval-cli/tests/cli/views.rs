use crate::command::{Folder, csv, number};

/// `y` follows `colour` at site `a`, and is noise at site `b`. The first row has no target.
fn sites() -> Folder {
    let line = |row: usize| {
        let (site, colour) = (["a", "b"][row % 2], row / 2 % 3);
        let y = match (row, site) {
            (0, _) => "",
            (_, "a") => ["yes", "no", "no"][colour],
            _ => ["yes", "no"][row / 6 % 2],
        };
        format!("{site},{},1,{y}", ["red", "green", "blue"][colour])
    };
    Folder::new().with("d.csv", csv("site,colour,constant,y", 241, line))
}

#[test]
fn views_come_only_when_asked_for_and_change_no_score() {
    let (folder, run) = (sites(), "validate d.csv --target y --model tree");
    let flags = "--by site --importance --learning-curve";
    let (plain, full) = (folder.json(run), folder.json(&format!("{run} {flags}")));
    for key in ["viewed_model", "groups", "importance", "learning_curve"] {
        assert!(plain.get(key).is_none() && full.get(key).is_some(), "{key}");
    }
    assert_eq!(plain["models"], full["models"]);

    let groups = &full["groups"];
    assert_eq!(
        (&groups[0]["value"], &groups[0]["rows"]),
        (&"b".into(), &120.into())
    );
    assert_eq!(groups[1]["scores"]["accuracy"]["estimate"], 1.0);
    // The categories are encoded as three columns, but shuffled and reported as one.
    let columns = full["importance"]["columns"].as_array().unwrap();
    assert_eq!(
        (columns.len(), &columns[0]["column"]),
        (3, &"colour".into())
    );
    assert_eq!(
        (&columns[2]["column"], number(&columns[2]["loss"])),
        (&"constant".into(), 0.0)
    );
    let last = full["learning_curve"]["points"]
        .as_array()
        .unwrap()
        .last()
        .unwrap();
    assert_eq!(
        last["estimate"],
        full["models"][0]["scores"]["accuracy"]["estimate"]
    );

    let text = folder.text(&format!("{run} {flags}"));
    for heading in [
        "By site, worst accuracy first",
        "Learning curve",
        "Importance",
    ] {
        assert!(text.contains(heading), "{text}");
    }
    folder.refuses(&format!("{run} --by sight"), "site");
}

#[test]
fn a_validation_curve_passes_through_the_candidates_beside_the_winner() {
    let run = "tune demo:diabetes --model 'tree depth=1..30 min-leaf=1,20' --validation-curve";
    let result = Folder::new().json(&format!("{run} --learning-curve"));
    let curve = &result["validation_curves"][0];
    assert_eq!(
        (&curve["setting"], &curve["others_fixed"]),
        (&"depth".into(), &true.into())
    );
    let points = curve["points"].as_array().unwrap();
    assert!((20..=21).contains(&points.len()) && points.iter().any(|p| p["at"] == curve["best"]));
    for point in points {
        let mut params = result["best"]["params"].clone();
        params["depth"] = point["at"].clone();
        let mut candidates = result["candidates"].as_array().unwrap().iter();
        let same = candidates.find(|candidate| candidate["params"] == params);
        assert_eq!(point["estimate"], same.unwrap()["estimate"]);
    }
    assert!(number(&points[0]["train"]) > number(&points[19]["train"]));
    let sizes = result["learning_curve"]["points"].as_array().unwrap();
    assert!(sizes.iter().all(|point| point["train"].is_number()));
}

#[test]
fn a_view_that_cannot_be_made_says_why() {
    let folder = Folder::new();
    let failed = folder.text("validate demo:iris --model 'knn k=500' --importance");
    assert!(failed.contains("There are no views, because knn k=500 failed"));
    let fixed = folder.text("validate demo:iris --model knn --validation-curve");
    assert!(fixed.contains("needs a range"));
}
