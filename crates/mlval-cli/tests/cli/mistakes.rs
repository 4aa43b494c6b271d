use crate::command::Folder;

#[test]
fn each_mistake_gets_one_message_and_status_2() {
    let folder = Folder::new()
        .with("three.csv", "size,label\n1,a\n2,b\n3,a\n")
        .with("ragged.csv", "size,label\n1,a\n2\n3,b\n")
        .with("same.csv", "size,label\n1,a\n2,a\n");
    for (arguments, expected) in [
        ("absent.csv --target y", "absent.csv"),
        ("demo:irs", "iris"),
        ("three.csv", "--target"),
        ("three.csv --target lable", "`label`"),
        ("ragged.csv --target label", "line 3"),
        (
            "three.csv --target label --split 'kfold k=5'",
            "the data has 3",
        ),
        ("same.csv --target label", "class"),
        ("demo:iris --model tre", "Did you mean `tree`?"),
        ("demo:iris --model 'tree dept=2'", "Did you mean `depth`?"),
        ("demo:iris --model 'knn k=0'", "k must be at least 1"),
        ("demo:iris --model 'knn k=2.5'", "whole number"),
        ("demo:iris --model 'knn k=9..1'", "low to high"),
        ("demo:iris --model 'knn k=1..x'", "cannot read the range"),
        ("demo:iris --model 'knn 5'", "key=value"),
        ("demo:iris --model 'knn k=1 k=2'", "twice"),
        ("demo:iris --split 'holdout test=2'", "test"),
        ("demo:iris --split column", "name="),
        ("demo:iris --inner 'kfold k=1'", "2"),
        ("demo:iris --metric acuracy", "accuracy"),
        ("demo:iris --metric rmse", "the task is multiclass"),
        ("demo:breast-cancer --positive sick", "malignant"),
    ] {
        folder.refuses(&format!("validate {arguments}"), expected);
    }
}
