use crate::command::{Folder, csv};

#[test]
fn arff_and_libsvm_are_validated_split_and_scored_as_csv_is() {
    let row = |row: usize| format!("{},{}", row % 2, row % 4 / 3);
    let head = "@relation r\n@attribute label {0,1}\n@attribute x1 real\n@data";
    let folder = Folder::new()
        .with("csv", csv("label,x1", 40, row))
        .with("arff", csv(head, 40, row))
        .with("libsvm", csv("", 40, |at| row(at).replace(',', " 1:")));
    let results = |file: &str| {
        folder.text(&format!("split {file} --target label --out folds.csv"));
        (
            folder.json(&format!("validate {file} --target label --model tree"))["models"][0]["scores"].take(),
            folder.json(&format!("score {file} --truth label --pred x1"))["scores"].take(),
            std::fs::read_to_string(folder.0.path().join("folds.csv")).unwrap(),
        )
    };
    let expected = results("csv");
    assert_eq!(expected.1["accuracy"]["estimate"], 0.75);
    assert_eq!(results("arff"), expected);
    assert_eq!(results("libsvm"), expected);
}

#[test]
fn the_command_has_the_readers_of_the_heavy_formats() {
    let folder = Folder::new().with("text", "a,b\n1,2\n3,4\n");
    folder.refuses(
        "validate text --format parquet",
        "cannot read it as Parquet",
    );
    folder.refuses(
        "validate text --format xlsx --sheet 2",
        "cannot read it as an xlsx",
    );
}
