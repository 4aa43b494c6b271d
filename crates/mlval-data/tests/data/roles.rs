use mlval_data::{Roles, Task, TaskKind};

use crate::{assert_refused, class_names, feature, load, names, table};

fn with_target(values: impl Iterator<Item = String>) -> String {
    format!(
        "x,y\n{}",
        values
            .map(|value| format!("0,{value}\n"))
            .collect::<String>()
    )
}

#[test]
fn a_column_is_a_name_a_number_or_last() {
    let table = table("Age,1,dose,dose,y\n1,2,3,4,5\n");
    for (column, index) in [
        ("Age", 0),
        ("age", 0),
        ("1", 1),
        ("3", 2),
        ("dose_2", 3),
        ("last", 4),
    ] {
        assert_eq!(table.column(column).unwrap().index(), index);
    }
    assert_refused(table.column("aeg"), &["did you mean `Age`?"]);
    assert_refused(table.column("0"), &["from 1 to 5"]);
    assert_refused(table.column("dose"), &["column 3 and column 4"]);
    assert_refused(table.dataset(&Roles::default()), &["--target", "`Age`"]);
}

#[test]
fn fractions_or_more_than_twenty_values_mean_regression() {
    let whole =
        |count: u64, from: u64| with_target((from..from + count).map(|value| value.to_string()));
    let task = |text: &str, task| {
        table(text)
            .dataset(&Roles {
                task,
                ..Roles::target("y")
            })
            .map(|loaded| loaded.dataset.task())
    };
    assert_eq!(task(&whole(20, 0), None), Ok(Task::Multiclass));
    assert_eq!(task(&whole(21, 0), None), Ok(Task::Regression));
    assert_eq!(task(&whole(21, 1 << 60), None), Ok(Task::Regression));
    assert_eq!(task(&whole(2, 1 << 60), None), Ok(Task::Binary));
    assert_eq!(task("x,y\n0,1\n0,1.5\n", None), Ok(Task::Regression));
    assert_eq!(
        task(&whole(21, 0), Some(TaskKind::Classification)),
        Ok(Task::Multiclass)
    );
    assert_eq!(
        task(&whole(2, 0), Some(TaskKind::Regression)),
        Ok(Task::Regression)
    );
    assert_refused(
        task("x,y\n0,a\n0,b\n", Some(TaskKind::Regression)),
        &["line 2", "`a`"],
    );
    assert_eq!(
        class_names(&load("x,y\n0,1\n0,1.0\n0,-0\n0,0\n").unwrap().dataset),
        ["0", "1"]
    );
}

const TRIAL: &str = "id,day,w,fold,x,y
9007199254740993,2024-01-02,1,10,0.1,a
,,,,0.2,
9007199254740992,2024-01-01 12:00,2,9,0.3,b
9007199254740993,2024-02,0,10,0.4,b
";

fn all_roles() -> Roles {
    let [group, time, weight, fold, positive] =
        ["id", "day", "w", "fold", "b"].map(|name| Some(name.into()));
    Roles {
        group,
        time,
        weight,
        fold,
        positive,
        ..Roles::target("y")
    }
}

#[test]
fn roles_stay_with_their_rows_and_are_not_features() {
    let loaded = table(TRIAL).dataset(&all_roles()).unwrap();
    let (data, facts) = (&loaded.dataset, loaded.dataset.facts());
    assert_eq!(
        (names(data), feature(data, 0)),
        (vec!["x"], vec![0.1, 0.3, 0.4])
    );
    assert_eq!(
        (&loaded.source_rows, loaded.rows_without_target),
        (&vec![0, 2, 3], 1)
    );
    assert_eq!(facts.groups, Some(vec![1, 0, 1]));
    assert_eq!(
        facts.times,
        Some(vec![1_704_153_600.0, 1_704_110_400.0, 1_706_745_600.0])
    );
    assert_eq!(facts.weights, Some(vec![1.0, 2.0, 0.0]));
    assert_eq!(loaded.folds, Some(vec![1, 0, 1]));
    assert_eq!(data.target().as_classes().unwrap().positive(), 1);
}

#[test]
fn a_bad_role_cell_is_refused_with_its_line() {
    for (good, bad, cause) in [
        ("9007199254740992", "", "needs a group"),
        ("2024-01-01 12:00", "", "needs a time"),
        (",2,", ",NA,", "needs a weight"),
        (",9,", ",,", "needs a fold"),
        (",2,", ",-2,", "at least 0"),
        ("2024-01-01 12:00", "01/02/2024", "--date-order"),
        ("2024-01-01 12:00", "2024-02-30", "not a date"),
        ("2024-01-01 12:00", "7", "not a date"),
        ("2024-01-01 12:00", "2024-01-01T12:00Z", "offset"),
    ] {
        assert_refused(
            table(&TRIAL.replace(good, bad)).dataset(&all_roles()),
            &["line 4", cause],
        );
    }
    let roles = Roles {
        weight: Some("last".into()),
        ..Roles::target("y")
    };
    assert_refused(table(TRIAL).dataset(&roles), &["weight", "is the target"]);
}

#[test]
fn offsets_order_times_by_instant() {
    let table = table("t,n\n1970-01-01T02:00:00+02:00,3\n1970-01-01T00:00:01.5Z,1.5\n");
    assert_eq!(table.column("t").unwrap().times().unwrap(), [0.0, 1.5]);
    assert_eq!(table.column("n").unwrap().times().unwrap(), [3.0, 1.5]);
}
