use mlval_data::{Dataset, Roles, Task, demo};

use crate::{assert_refused, class_names, contents, feature};

fn public_sets() -> impl Iterator<Item = &'static demo::Demo> {
    demo::all()
        .iter()
        .filter(|demo| !demo.credit.starts_with("Generated"))
}

#[test]
fn the_generated_sets_are_usable_and_the_same_each_time() {
    for (name, rows) in [("hospital", 6000), ("hospital-training", 3417)] {
        let demo = demo::find(name).unwrap();
        assert_eq!(demo.dataset().rows(), rows);
        let truth = || demo.table().column("truth").unwrap().labels();
        assert_eq!(truth(), truth());
    }
}

#[test]
fn each_set_sums_to_what_its_source_package_gives() {
    let lines: Vec<&str> = include_str!("../fixtures/demo_sums.txt").lines().collect();
    assert_eq!(lines.len(), public_sets().count());
    for line in lines {
        let (name, expected) = line.split_once(' ').unwrap();
        let data = demo::find(name).unwrap().dataset();
        let numeric =
            (0..data.columns().len()).filter(|&column| !data.columns()[column].is_categorical());
        let sum: f64 = numeric
            .flat_map(|column| feature(&data, column))
            .filter(|cell| !cell.is_nan())
            .sum();
        assert!(
            (sum / expected.parse::<f64>().unwrap() - 1.0).abs() < 1e-12,
            "{name}: {sum}"
        );
    }
}

#[test]
fn shapes_and_tasks_are_as_documented_and_need_no_note() {
    for (data, shape, task) in [
        (demo::iris(), (150, 4), Task::Multiclass),
        (demo::wine(), (178, 13), Task::Multiclass),
        (demo::breast_cancer(), (569, 30), Task::Binary),
        (demo::diabetes(), (442, 10), Task::Regression),
        (demo::penguins(), (344, 7), Task::Multiclass),
    ] {
        assert_eq!((data.features().dim(), data.task()), (shape, task));
    }
    for demo in public_sets() {
        assert_eq!(
            demo.table().dataset(&Roles::default()).unwrap().notes,
            [""; 0]
        );
    }
    let cancer = demo::breast_cancer();
    assert_eq!(
        class_names(&cancer)[cancer.target().as_classes().unwrap().positive()],
        "malignant"
    );
    assert_refused(
        demo::find("breast_cancer"),
        &["did you mean `breast-cancer`?"],
    );
}

#[test]
fn a_path_reads_as_the_embedded_copy_does() {
    let data = Dataset::read(
        concat!(env!("CARGO_MANIFEST_DIR"), "/data/penguins.csv"),
        "1",
    )
    .unwrap();
    assert_eq!(contents(&data), contents(&demo::penguins()));
}
