//! `mlval list`.

use crate::command::Folder;

const TOPICS: [&str; 6] = ["models", "steps", "splits", "searches", "metrics", "demos"];

#[test]
fn all_is_each_topic_in_turn_and_the_text_has_what_the_json_has() {
    let folder = Folder::new();
    let texts = TOPICS.map(|topic| folder.text(&format!("list {topic}")));
    assert_eq!(folder.text("list"), texts.join("\n"));
    let all = folder.json("list");
    for (topic, text) in TOPICS.iter().zip(texts) {
        let own = folder.json(&format!("list {topic}"));
        assert_eq!(own, serde_json::json!({"format": 1, *topic: all[topic]}));
        let text = Vec::from_iter(text.split_whitespace()).join(" ");
        let entries = own[topic].as_array().unwrap();
        assert!(entries.len() > 2, "{topic}");
        for entry in entries {
            let settings = entry["settings"].as_object().unwrap().iter();
            let settings = settings.map(|(key, summary)| (key.as_str(), summary));
            for (name, summary) in
                settings.chain([(entry["name"].as_str().unwrap(), &entry["summary"])])
            {
                let line = format!("{name} {}", summary.as_str().unwrap());
                assert!(text.contains(&line), "{line}");
            }
        }
    }
}

#[test]
fn settings_come_with_their_defaults() {
    let all = Folder::new().json("list");
    for (topic, name, key, default) in [
        ("models", "knn", "k", "(5)"),
        ("steps", "poly", "degree", "(2)"),
        ("splits", "holdout", "test", "(0.2)"),
        ("searches", "tpe", "trials", "(50)"),
        ("metrics", "cost", "fp", "(1)"),
    ] {
        let mut entries = all[topic].as_array().unwrap().iter();
        let summary = &entries.find(|entry| entry["name"] == name).unwrap()["settings"][key];
        assert!(summary.as_str().unwrap().ends_with(default), "{summary}");
    }
}

#[test]
fn every_listed_demo_can_be_read_and_has_its_rows() {
    let folder = Folder::new();
    for demo in folder.json("list demos")["demos"].as_array().unwrap() {
        let [name, summary] = ["name", "summary"].map(|key| demo[key].as_str().unwrap());
        let rows = &folder.json(&format!("split {name} --out folds.csv"))["rows"];
        assert!(
            summary.starts_with(&format!("{rows} rows")),
            "{name}: {summary}"
        );
    }
}
