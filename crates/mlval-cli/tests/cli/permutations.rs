use crate::command::{Folder, number};

#[test]
fn each_model_is_tested_against_chance() {
    let command = "validate demo:iris --model knn --model 'tree depth=2' --permutations 49";
    let result = Folder::new().json(command);
    let tests = result["permutations"]["models"].as_array().unwrap();
    assert_eq!(tests.len(), 2);
    for (test, model) in tests.iter().zip(result["models"].as_array().unwrap()) {
        assert_eq!(test["estimate"], model["scores"]["accuracy"]["estimate"]);
        assert_eq!((number(&test["p"]), number(&test["p_holm"])), (0.02, 0.04));
        assert!((number(&test["chance"]) - 1.0 / 3.0).abs() < 0.05 && test["better"] == true);
    }
    let text = Folder::new().text(command);
    assert!(
        text.contains("shuffled 49 times") && text.contains("0.0200"),
        "{text}"
    );
}

#[test]
fn too_few_shuffles_are_pointed_out() {
    let text = Folder::new().text("validate demo:iris --model knn --permutations 5");
    assert!(
        text.contains("not shown") && text.contains("raise --permutations"),
        "{text}"
    );
}
